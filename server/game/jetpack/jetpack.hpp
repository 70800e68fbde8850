// `jetpack`: astronauts build and fuel a rocket under attack, then board it.
#pragma once

#include "server/game/rules.hpp"

namespace perigee::jetpack {

extern const Rules kRules;

}  // namespace perigee::jetpack
