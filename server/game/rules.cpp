#include "server/game/rules.hpp"

#include "server/game/asteroids/asteroids.hpp"
#include "server/game/jetpack/jetpack.hpp"
#include "server/game/orbit/orbit.hpp"
#include "server/game/tanks/tanks.hpp"

namespace perigee {

const Rules& rules_of(const Game& game) {
  switch (game.world.status.mode) {
    case Mode::asteroids: return asteroids::kRules;
    case Mode::jetpack: return jetpack::kRules;
    case Mode::tanks: return tanks::kRules;
    case Mode::orbit:
    case Mode::campaign:  // Never a world's mode.
    case Mode::count: break;
  }
  return orbit::kRules;
}

}  // namespace perigee
