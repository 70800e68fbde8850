// What a mode supplies. The engine drives avatars, flies projectiles, judges every contact at the right
// player's view, and runs the phases; a mode says what appears, how it moves and what a contact means.
#pragma once

#include "server/game/game.hpp"

namespace perigee {

struct Rules {
  // Each level starts with new avatars at the map's marks. Otherwise they stay where they are.
  bool has_arena = false;

  // A new avatar for the seat. The engine gives it its id, seat and shield.
  Actor (*make_avatar)(Game&, Seat) = nullptr;

  // On a clear field, before the announcement.
  void (*begin_level)(Game&) = nullptr;

  // Once in each tick of play: spawn, move all but avatars and projectiles, and see whether the level is won.
  void (*advance)(Game&) = nullptr;

  // A shot took the target's last health. Returns the points.
  std::int32_t (*destroyed)(Game&, const Actor& target, Seat by) = nullptr;

  // A shot hit the target and left it some health.
  void (*damaged)(Game&, Actor& target, Seat by) = [](Game&, Actor&, Seat) {};

  // A hazard touched an unshielded avatar. Returns whether that costs a life.
  bool (*hurt)(Game&, Actor& avatar, Actor& hazard) = [](Game&, Actor&, Actor&) { return true; };

  // In every tick in which an avatar touches an item.
  void (*touched)(Game&, Actor& avatar, Actor& item) = [](Game&, Actor&, Actor&) {};

  // Between ticks: the avatar's player is about to leave the match.
  void (*leaving)(Game&, const Actor& avatar) = [](Game&, const Actor&) {};
};

// Those of the mode that is being played.
[[nodiscard]] const Rules& rules_of(const Game& game);

}  // namespace perigee
