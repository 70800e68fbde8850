// How each kind of avatar moves in one tick. Only the terrain ever stops one, so a client that knows the map
// predicts its own exactly.
#pragma once

#include <array>

#include "common/world/input.hpp"
#include "common/world/tile_map.hpp"

namespace perigee {

constexpr Units kShipSpeed = px_per_second(480);
constexpr Units kDefenderSpeed = px_per_second(600);
constexpr Units kMouseSpeed = px_per_second(3000);  // The most at which a defender follows the mouse.

constexpr Units kGravity = px_per_second(210);
constexpr Units kMaxPower = px_per_second(450);
constexpr Units kPowerGain = px_per_second(30);  // In each tick.
constexpr Units kPowerDecay = px_per_second(25);
constexpr Units kFlyingSpeed = px_per_second(250);
constexpr Units kWalkingSpeed = px_per_second(150);

constexpr Units kTankSpeed = px_per_second(120);

// As much of `step` as a box can take before a solid tile or the field's edge. The step is along one axis
// and no longer than a tile.
[[nodiscard]] Vec2 free_step(const Terrain& terrain, Vec2 centre, Vec2 box, Vec2 step);

// Moves the avatar alone, which lets a pilot try a move out.
void steer(Actor& avatar, const Input& input, const Terrain& terrain);

// The key that drives a tank that way.
constexpr std::int32_t button_for(Direction direction) {
  constexpr std::array kButtons{button::kUp, button::kRight, button::kDown, button::kLeft};
  return kButtons[static_cast<std::size_t>(direction)];
}

}  // namespace perigee
