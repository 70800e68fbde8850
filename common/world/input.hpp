// What one player does in one tick.
#pragma once

#include <cstdint>

#include "common/core/units.hpp"

namespace perigee {

// Bits of Input::buttons.
namespace button {
constexpr std::int32_t kLeft = 1 << 0;
constexpr std::int32_t kRight = 1 << 1;
constexpr std::int32_t kFire = 1 << 2;
constexpr std::int32_t kUp = 1 << 3;  // Also thrust.
constexpr std::int32_t kDown = 1 << 4;
constexpr std::int32_t kAll = (1 << 5) - 1;
}  // namespace button

constexpr std::int32_t kNoAim = -1;

// How far a player's view of the others trails their own avatar, in sixteenths of a tick.
using Lag = std::int32_t;
constexpr Lag kLagPerTick = 16;
constexpr Lag kMaxLag = 750 * kTicksPerSecond * kLagPerTick / 1000;

struct Input {
  std::int32_t buttons = 0;
  std::int32_t aim_px = kNoAim;  // The mouse's x on the field, while the mouse is steering.
  Lag lag = 0;

  [[nodiscard]] constexpr bool held(std::int32_t any_button) const { return (buttons & any_button) != 0; }
  [[nodiscard]] constexpr int horizontal() const {
    return int{held(button::kRight)} - int{held(button::kLeft)};
  }

  friend bool operator==(const Input&, const Input&) = default;
};

}  // namespace perigee
