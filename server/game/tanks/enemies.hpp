// `tanks`' enemies. A tank drives from one tile's centre to the next toward the nearest player, and stops and
// flashes before each shot. The fortress stands still and shoots at any angle.
#pragma once

#include "server/game/game.hpp"

namespace perigee::tanks {

constexpr Vec2 kTankSize = px(28, 28);
constexpr std::int32_t kTankHealth = 100;

// The counters from this one on hold the tiles where the players were last spotted.
constexpr std::size_t kSightings = 8;

[[nodiscard]] Actor make_enemy(Game& game, TilePos place);

// With one player's health.
[[nodiscard]] Actor make_fortress(const Game& game);

// Also leaves the game's routes leading to the players.
void command_enemies(Game& game);

[[nodiscard]] std::int32_t points_for(const Actor& enemy);

}  // namespace perigee::tanks
