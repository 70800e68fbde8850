// How a player's avatar moves and fires in one tick. The server and the client's prediction both call
// `drive`, and nothing else moves an avatar.
#pragma once

#include <optional>

#include "common/world/input.hpp"
#include "common/world/tile_map.hpp"

namespace perigee {

constexpr Units kShipSpeed = px_per_second(480);
constexpr Units kMouseSpeed = px_per_second(2400);  // The most at which a defender follows the mouse.

struct Weapon {
  Kind shot = Kind::rocket;
  Vec2 size;
  Units speed = 0;
  Tick cooldown = 0;
  std::int32_t damage = 1;
  int max_in_flight = 16;
};

// With the avatar's boosts applied.
[[nodiscard]] Weapon weapon_of(const Actor& avatar, const Status& status);

// A shot that starts next to the shooter, on the side that it faces.
[[nodiscard]] Actor make_shot(const Actor& shooter, const Weapon& weapon);

// Moves the avatar alone, which lets a pilot try a move out.
void steer(Actor& avatar, const Input& input, const Terrain& terrain);

// Steers the seat's avatar, if it has one, and fires. New shots go at the end of the world's actors, with
// ids from `next_id`. Returns how many there are.
int drive(World& world, const TileMap* map, Seat seat, const Input& input, ActorId& next_id);

}  // namespace perigee
