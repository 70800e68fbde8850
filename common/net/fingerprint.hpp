// Recognises what `fingerprint` makes of a key, in links and lists that people pass around.
#pragma once

#include <string_view>

namespace perigee {

constexpr std::size_t kFingerprintLength = 32;

[[nodiscard]] constexpr bool is_fingerprint(std::string_view text) {
  return text.size() == kFingerprintLength &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace perigee
