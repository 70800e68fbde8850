// Patches and tables, as proto/world.proto describes them, for any row that has a field table.
#pragma once

#include <google/protobuf/repeated_field.h>

#include <array>
#include <span>
#include <utility>

#include "common/world/columns.hpp"

namespace perigee {

using Numbers = google::protobuf::RepeatedField<std::uint32_t>;

// Differences wrap, so any two values have one.
constexpr std::uint32_t zigzag_difference(std::int32_t from, std::int32_t to) {
  const std::uint32_t difference = static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
  return (difference << 1U) ^ (0U - (difference >> 31U));
}

constexpr std::int32_t add_zigzag(std::int32_t from, std::uint32_t zigzag) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(from) +
                                   ((zigzag >> 1U) ^ (0U - (zigzag & 1U))));
}

// Reading past the end gives zeros and fails the reader, so callers check once.
class NumberReader {
 public:
  explicit NumberReader(const Numbers& numbers)
      : left_{numbers.data(), static_cast<std::size_t>(numbers.size())} {}

  std::uint32_t next() {
    if (!require(!left_.empty())) return 0;
    const std::uint32_t number = left_.front();
    left_ = left_.subspan(1);
    return number;
  }

  bool require(bool condition) { return ok_ = ok_ && condition; }
  [[nodiscard]] bool more() const { return ok_ && !left_.empty(); }
  [[nodiscard]] bool ok() const { return ok_; }

 private:
  std::span<const std::uint32_t> left_;
  bool ok_ = true;
};

template <class Row>
void write_patch(const Row& from, const Row& to, Numbers& out) {
  std::array<std::int32_t, 32> before{};  // As many as a mask has bits.
  unsigned column = 0;
  for_each_column(from, [&](auto value, Range) { before[column++] = static_cast<std::int32_t>(value); });
  const int mask_at = out.size();
  out.Add(0);
  std::uint32_t mask = 0;
  column = 0;
  for_each_column(to, [&](auto value, Range) {
    if (const auto difference = zigzag_difference(before[column], static_cast<std::int32_t>(value))) {
      mask |= 1U << column;
      out.Add(difference);
    }
    ++column;
  });
  out.Set(mask_at, mask);
}

template <class Row>
void apply_patch(Row& row, std::uint32_t mask, NumberReader& in) {
  for_each_column(row, [&]<class Value>(Value& value, Range range) {
    auto number = static_cast<std::int32_t>(value);
    if ((mask & 1U) != 0) number = add_zigzag(number, in.next());
    mask >>= 1U;
    if (in.require(number >= range.min && number <= range.max)) value = static_cast<Value>(number);
  });
  in.require(mask == 0);
}

enum class Edit : std::uint8_t { change, remove, add };
constexpr unsigned kEditBits = 2;

// `alike` says whether an earlier row is a good model for a new one.
template <class Row>
void write_table(const std::vector<Row>& from, const std::vector<Row>& to, const auto& alike, Numbers& out) {
  // Further back, the distance would cost a second byte.
  constexpr std::size_t kFurthestModel = 127;
  std::uint32_t kept = 0;
  const auto begin = [&](Edit edit) {
    out.Add(std::exchange(kept, 0) << kEditBits | static_cast<unsigned>(edit));
  };
  auto old = from.begin();
  for (std::size_t index = 0; index < to.size(); ++index) {
    const Row& row = to[index];
    for (; old != from.end() && key_of(*old) < key_of(row); ++old) begin(Edit::remove);
    if (old != from.end() && key_of(*old) == key_of(row)) {
      if (*old == row) {
        ++kept;
      } else {
        begin(Edit::change);
        write_patch(*old, row, out);
      }
      ++old;
      continue;
    }
    std::size_t back = 1;
    const std::size_t furthest = std::min(index, kFurthestModel);
    while (back <= furthest && !alike(to[index - back], row)) ++back;
    if (back > furthest) back = 0;
    begin(Edit::add);
    out.Add(static_cast<std::uint32_t>(key_of(row) - (index > 0 ? key_of(to[index - 1]) + 1 : 0)));
    out.Add(static_cast<std::uint32_t>(back));
    write_patch(back > 0 ? to[index - back] : Row{}, row, out);
  }
  for (; old != from.end(); ++old) begin(Edit::remove);
}

struct TableLimits {
  std::size_t rows = 0;
  std::int32_t highest_key = range::kCount.max;
};

// True only if the result is in key order, within its limits and within its columns' ranges.
template <class Row>
bool read_table(const std::vector<Row>& from, const Numbers& edits, TableLimits limits,
                std::vector<Row>& to) {
  NumberReader in{edits};
  to.clear();
  auto old = from.begin();
  const auto append = [&](Row row, std::uint32_t mask) {
    apply_patch(row, mask, in);
    if (in.require(to.size() < limits.rows && (to.empty() || key_of(to.back()) < key_of(row)))) {
      to.push_back(std::move(row));
    }
  };
  while (in.more()) {
    const std::uint32_t head = in.next();
    const auto edit = static_cast<Edit>(head & ((1U << kEditBits) - 1));
    const std::ptrdiff_t kept = head >> kEditBits;
    if (edit > Edit::add || kept + (edit == Edit::add ? 0 : 1) > from.end() - old) return false;
    for (const auto end = old + kept; old != end; ++old) append(*old, 0);
    if (edit == Edit::change) append(*old, in.next());
    if (edit != Edit::add) {
      ++old;
      continue;
    }
    const std::int64_t key = std::int64_t{in.next()} + (to.empty() ? 0 : key_of(to.back()) + 1);
    const std::size_t back = in.next();
    if (key > limits.highest_key || back > to.size()) return false;
    Row row = back > 0 ? to[to.size() - back] : Row{};
    key_of(row) = static_cast<std::int32_t>(key);
    append(std::move(row), in.next());
  }
  for (; old != from.end(); ++old) append(*old, 0);
  return in.ok();
}

}  // namespace perigee
