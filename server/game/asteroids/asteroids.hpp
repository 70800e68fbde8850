// `asteroids`: defenders with few shots keep falling rocks off Earth, whose shield is the lives.
#pragma once

#include "server/game/rules.hpp"

namespace perigee::asteroids {

extern const Rules kRules;

}  // namespace perigee::asteroids
