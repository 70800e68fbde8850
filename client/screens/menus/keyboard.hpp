// Keys on the screen, for typing with a pad.
#pragma once

#include "client/screens/screen.hpp"

namespace perigee {

// When done, it types the result into the field that has the focus beneath, and presses Enter there.
[[nodiscard]] ScreenPtr make_keyboard(App& app, const std::string& text, bool secret);

}  // namespace perigee
