// The recent past of everything that a player can shoot, collect or be hit by, so that each player is
// judged against what their own screen showed.
#pragma once

#include <array>
#include <vector>

#include "common/world/collision.hpp"

namespace perigee {

class History {
 public:
  // Call once for every tick.
  void record(const World& world);

  // The moment `lag` before the last recorded tick. Good until the next `record`.
  [[nodiscard]] Scene scene(Lag lag) const;

 private:
  static constexpr std::size_t kFrames = kMaxLag / kLagPerTick + 1;

  std::array<std::vector<Actor>, kFrames> frames_;
  std::size_t newest_ = 0;
};

}  // namespace perigee
