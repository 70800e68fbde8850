// The campaign's plan: a chapter for each mode in turn, with that mode's first few levels.
#pragma once

#include "common/world/world.hpp"

namespace perigee {

constexpr std::int32_t kChapters = static_cast<std::int32_t>(Mode::campaign);
constexpr std::int32_t kLevelsPerChapter = 5;
constexpr std::int32_t kCampaignLevels = kChapters * kLevelsPerChapter;

// The level whose figures are in force. A campaign counts its levels straight through, but each chapter
// starts from its mode's first.
constexpr std::int32_t level_in_mode(const Status& status) {
  return status.chapter > 0 ? (status.level - 1) % kLevelsPerChapter + 1 : status.level;
}

}  // namespace perigee
