// `orbit`: ships along the bottom hold the line against waves from above.
#pragma once

#include "server/game/rules.hpp"

namespace perigee::orbit {

extern const Rules kRules;

}  // namespace perigee::orbit
