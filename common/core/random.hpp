// Seeded random numbers that come out the same under every compiler, which the standard
// distributions do not. The generator is SplitMix64. Not for secrets.
#pragma once

#include <cstdint>

namespace perigee {

// A bijection in which every bit of the input reaches every bit of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// The order in which a call's arguments are evaluated differs between compilers: draw at most once in
// an expression, or inside braces.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() { return scramble(state += 0x9e3779b97f4a7c15U); }

  // Both ends are included.
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<std::int32_t>(low + static_cast<std::int64_t>(next() % count));
  }

  constexpr bool percent(int chance) { return between(0, 99) < chance; }

  friend bool operator==(Random, Random) = default;
};

}  // namespace perigee
