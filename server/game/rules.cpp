#include "server/game/rules.hpp"

#include "server/game/asteroids/asteroids.hpp"
#include "server/game/jetpack/jetpack.hpp"
#include "server/game/orbit/orbit.hpp"
#include "server/game/tanks/tanks.hpp"

namespace perigee {

const Rules& rules_of(const Game& game) {
  // In the order of Mode.
  constexpr std::array kModes{&orbit::kRules, &asteroids::kRules, &jetpack::kRules, &tanks::kRules};
  return *kModes.at(static_cast<std::size_t>(game.world.status.mode));
}

}  // namespace perigee
