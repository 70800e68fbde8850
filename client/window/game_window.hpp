// The real window, and the loop that runs an App in it.
#pragma once

#include "client/screens/app.hpp"
#include "client/window/desktop.hpp"

namespace perigee {

[[nodiscard]] Clipboard system_clipboard();

// Returns when the player quits, or on SIGINT or SIGTERM.
void run_in_window(App& app, const Desktop& desktop);

}  // namespace perigee
