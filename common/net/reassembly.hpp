// Puts a payload that was too large for one datagram back together. Only the newest is worked on: a later
// snapshot makes an unfinished one worthless.
//
//   fragment:  payload_number:2 index:1 count:1 bytes
#pragma once

#include <bitset>
#include <optional>

#include "common/net/wire.hpp"

namespace perigee {

// Of every fragment but the last.
constexpr std::size_t kFragmentSize = 1150;
constexpr std::size_t kMaxFragments = 64;
constexpr std::size_t kMaxPayload = kFragmentSize * kMaxFragments;

class Reassembly {
 public:
  // The whole payload when this fragment completes it, good until the next call.
  std::optional<ByteView> add(PacketReader& in) {
    const std::int64_t number = widen(in.get<std::uint16_t>(), number_);
    const std::size_t index = in.get<std::uint8_t>();
    const std::size_t count = in.get<std::uint8_t>();
    const ByteView bytes = in.rest();
    const bool last = index + 1 == count;
    if (!in.ok() || number < number_ || index >= count || count > kMaxFragments) return std::nullopt;
    if (last ? bytes.size() > kFragmentSize : bytes.size() != kFragmentSize) return std::nullopt;
    if (number > number_ || count_ == 0) {
      number_ = number;
      count_ = count;
      have_.reset();
      bytes_.resize(count * kFragmentSize);
    }
    if (count != count_ || have_[index]) return std::nullopt;
    have_.set(index);
    std::ranges::copy(bytes, std::span{bytes_}.subspan(index * kFragmentSize).begin());
    if (last) bytes_.resize(index * kFragmentSize + bytes.size());
    return have_.count() == count_ ? std::optional<ByteView>{bytes_} : std::nullopt;
  }

 private:
  std::int64_t number_ = 0;
  std::size_t count_ = 0;
  std::bitset<kMaxFragments> have_;
  Bytes bytes_;
};

}  // namespace perigee
