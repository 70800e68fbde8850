// The release that this program was built from.
#pragma once

#include <string_view>

namespace perigee {

[[nodiscard]] std::string_view version();

}  // namespace perigee
