// A strip that says how a mode is played, with the player's own bindings on one device.
#pragma once

#include "client/ui/ui.hpp"
#include "common/world/world.hpp"

namespace perigee {

void show_controls_hint(Ui& ui, Mode mode, Device device, float opacity);

}  // namespace perigee
