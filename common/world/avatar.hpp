// How a player's avatar moves and fires in one tick. The server and the client's prediction both call
// `drive`, and nothing else moves an avatar.
#pragma once

#include "common/world/motion.hpp"

namespace perigee {

// Until an avatar's `boost` is down to this, the boosts in its `variant` are collected but not yet armed.
constexpr Tick kBoostTime = ticks_from_seconds(15);

struct Weapon {
  Kind shot = Kind::rocket;
  Vec2 size;
  Units speed = 0;
  Tick cooldown = 0;
  std::int32_t damage = 1;
  int max_in_flight = 16;
};

// A tank's shell flies at four times the speed at which the tank drives.
constexpr Weapon cannon(Kind shot, Units tank_speed, Tick reload) {
  return {.shot = shot, .size = px(32, 32), .speed = 4 * tank_speed, .cooldown = reload, .damage = 34};
}

// With the avatar's boosts applied.
[[nodiscard]] Weapon weapon_of(const Actor& avatar, const Status& status);

// A shot that starts next to the shooter, on the side that it faces.
[[nodiscard]] Actor make_shot(const Actor& shooter, const Weapon& weapon);

// Steers the seat's avatar, if it has one, and fires. New shots go at the end of the world's actors, with
// ids from `next_id`. Returns how many there are.
int drive(World& world, const TileMap* map, Seat seat, const Input& input, ActorId& next_id);

}  // namespace perigee
