// What a match is created with.
#pragma once

#include <string>

#include "common/world/world.hpp"

namespace perigee {

struct GameSettings {
  Mode mode = Mode::orbit;
  Difficulty difficulty = Difficulty::normal;
  std::int32_t level = 1;
  bool hold_level = false;  // Practice only: the level never ends.
  bool lobby = false;       // Wait until the players are ready, instead of starting at once.
  std::string map;          // Empty for the mode's built-in maps in turn.

  friend bool operator==(const GameSettings&, const GameSettings&) = default;
};

}  // namespace perigee
