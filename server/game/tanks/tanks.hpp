// `tanks`: tanks in a maze of walls and bricks fight waves of their own kind.
#pragma once

#include "server/game/rules.hpp"

namespace perigee::tanks {

extern const Rules kRules;

}  // namespace perigee::tanks
