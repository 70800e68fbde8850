#include "server/game/rules.hpp"

#include "server/game/orbit/orbit.hpp"

namespace perigee {

const Rules& rules_of(Mode /*mode*/) { return orbit::kRules; }

}  // namespace perigee
