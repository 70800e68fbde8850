// How each difficulty scales the rules, whose own figures are those of `normal`.
#pragma once

#include <array>

#include "server/game/game.hpp"

namespace perigee {

struct DifficultyScale {
  std::int32_t lives = 3;
  int speed_percent = 100;
  int pace_percent = 100;  // How fast waves and enemy fire come.
};

inline DifficultyScale scale_of(const Game& game) {
  constexpr std::array<DifficultyScale, 4> kScales{{{}, {5, 80, 80}, {}, {3, 120, 125}}};
  return kScales[static_cast<std::size_t>(game.settings.difficulty)];
}

// One of the aliens' speeds, given in px/s at `normal`.
inline Units alien_speed(const Game& game, int speed) {
  return px_per_second(speed * scale_of(game).speed_percent / 100);
}

// One of the aliens' waits between attacks, given at `normal`.
inline Tick alien_wait(const Game& game, int milliseconds) {
  return ticks_from_ms(milliseconds * 100 / scale_of(game).pace_percent);
}

}  // namespace perigee
