// Words and numbers as a host types them.
#pragma once

#include <charconv>
#include <optional>
#include <string>

namespace perigee {

[[nodiscard]] inline std::string trimmed(std::string_view text, std::string_view unwanted = " \t\r\n") {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return std::string{text.substr(0, text.find_last_not_of(unwanted) + 1)};
}

[[nodiscard]] inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
  return error == std::errc{} && end == last ? std::optional{number} : std::nullopt;
}

}  // namespace perigee
