// How the menus put numbers, modes and matches into words.
#pragma once

#include "common/world/names.hpp"
#include "common/world/settings.hpp"

namespace perigee {

// "12,340".
[[nodiscard]] std::string with_commas(std::int64_t number);
// "1 player", "2 players".
[[nodiscard]] std::string counted(std::int64_t number, const std::string& noun);
// Rounded up, as a countdown is.
[[nodiscard]] std::string whole_seconds(Tick ticks);

// "Game over" for `game_over`.
[[nodiscard]] std::string as_label(std::string_view name);

template <class Enum>
[[nodiscard]] std::string label_of(Enum value) {
  return as_label(name_of(value));
}

// "Tanks · Hard · Citadel".
[[nodiscard]] std::string summary_of(const GameSettings& settings);
[[nodiscard]] std::string pitch_of(Mode mode);

}  // namespace perigee
