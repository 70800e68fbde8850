// `orbit`'s pick-ups: which one comes, and what each does for the ship that catches it.
#pragma once

#include "common/world/avatar.hpp"
#include "server/game/game.hpp"

namespace perigee::orbit {

constexpr Tick kShieldCellTime = ticks_from_seconds(8);

[[nodiscard]] Kind choose_pickup(Game& game);
void drop_pickup(Game& game, Kind kind, Vec2 place);
void collect(Game& game, Actor& ship, Actor& pickup);

}  // namespace perigee::orbit
