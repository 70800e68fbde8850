// The world at any moment between snapshots, for live play and recordings alike.
#pragma once

#include <optional>
#include <span>

#include "common/world/world.hpp"

namespace perigee {

// Past the newest snapshot actors fly on for this long, and then stand.
constexpr double kLongestExtrapolation = ticks_from_ms(120);

// `worlds` is in tick order and not empty. The result's actors are in id order, and its events are those
// that have happened by `time`.
void interpolate(std::span<const World> worlds, double time, World& out);

// Lets each event through once. Whatever had happened before its first call is old news.
class EventCursor {
 public:
  void keep_new(std::vector<Event>& events);

 private:
  std::optional<std::int32_t> last_id_;
};

// `distance` times a fraction.
[[nodiscard]] Vec2 times(Vec2 distance, double factor);

}  // namespace perigee
