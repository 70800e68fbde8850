// The words for modes, difficulties and phases in flags, JSON and logs.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/core/text.hpp"
#include "common/world/world.hpp"

namespace perigee {

template <class Enum>
using Names = std::array<std::string_view, static_cast<std::size_t>(Enum::count)>;

constexpr Names<Mode> names(Mode /*tag*/) { return {"orbit", "asteroids", "jetpack", "tanks", "campaign"}; }
constexpr Names<Difficulty> names(Difficulty /*tag*/) { return {"practice", "easy", "normal", "hard"}; }
constexpr Names<Phase> names(Phase /*tag*/) {
  return {"lobby", "story", "announcement", "playing", "game_over", "victory"};
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names(value).at(static_cast<std::size_t>(value));
}

// Nothing for a number that no enumerator has.
template <class Enum>
constexpr std::optional<Enum> from_number(std::int64_t number) {
  if (number < 0 || number >= static_cast<std::int64_t>(Enum::count)) return std::nullopt;
  return static_cast<Enum>(number);
}

// In any letter case, and with any space around it.
template <class Enum>
std::optional<Enum> from_name(std::string_view name) {
  const auto all = names(Enum{});
  const auto folded = fold_text(clean_text(name, kMaxNameLength).value_or(""));
  return from_number<Enum>(std::ranges::find(all, folded) - all.begin());
}

}  // namespace perigee
