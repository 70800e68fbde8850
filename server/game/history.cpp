#include "server/game/history.hpp"

#include <algorithm>

namespace perigee {

void History::record(const World& world) {
  newest_ = (newest_ + 1) % kFrames;
  auto& frame = frames_[newest_];
  frame.clear();
  for (const Actor& actor : world.actors) {
    if (actor.health > 0 && actor.is(trait::kTarget | trait::kHazard | trait::kItem)) frame.push_back(actor);
  }
}

Scene History::scene(Lag lag) const {
  lag = std::clamp(lag, 0, kMaxLag);
  const auto whole_ticks = static_cast<std::size_t>(lag / kLagPerTick);
  return {frames_[(newest_ + kFrames - whole_ticks) % kFrames], lag % kLagPerTick};
}

}  // namespace perigee
