// A position, size or velocity in units. x grows to the right and y downward.
#pragma once

#include <cstdint>

#include "common/core/units.hpp"

namespace perigee {

struct Vec2 {
  Units x = 0;
  Units y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, int factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator/(Vec2 a, int divisor) { return {a.x / divisor, a.y / divisor}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr Vec2 px(int x, int y) { return {px(x), px(y)}; }

constexpr std::int64_t length_squared(Vec2 v) { return std::int64_t{v.x} * v.x + std::int64_t{v.y} * v.y; }

// v x numerator / denominator, with no overflow on the way.
constexpr Vec2 scaled(Vec2 v, std::int64_t numerator, std::int64_t denominator) {
  return {static_cast<Units>(v.x * numerator / denominator),
          static_cast<Units>(v.y * numerator / denominator)};
}

}  // namespace perigee
