// The files that the build puts inside the program, so that it needs none beside it.
#pragma once

#include <string_view>

namespace perigee {

[[nodiscard]] std::string_view atlas_png();
[[nodiscard]] std::string_view regular_font();
[[nodiscard]] std::string_view bold_font();

// The font's copyright notice and licence, which must travel with it.
[[nodiscard]] std::string_view font_licence();

}  // namespace perigee
