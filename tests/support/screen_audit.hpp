// Compares what one client drew, frame by frame, with what the server decided.
#pragma once

#include <map>
#include <set>

#include "tests/support/simulation.hpp"

namespace perigee {

struct Audit {
  std::uint64_t hits_taken = 0;
  std::uint64_t hits_taken_unseen = 0;    // The player's own screen showed no contact, with 2 px allowed.
  std::uint64_t shots_shown_hitting = 0;  // Leaving out targets that a teammate got first.
  std::uint64_t shots_not_counted = 0;
  std::uint64_t hits_shown_late = 0;  // A shot was drawn inside a live target for more than one frame.

  Audit& operator+=(const Audit& other);
};

class ScreenAudit {
 public:
  void saw(const Frame& frame, double input_clock);

  // Call after every tick of the server.
  void decided(const World& world, Seat seat);

  // Leaves out what came after tick `until`, which the other side may not have had yet.
  [[nodiscard]] Audit result(Tick until) const;

 private:
  struct Target {
    std::vector<double> shown_hit;
    int counted = 0;
    std::optional<Tick> destroyed;
    std::optional<Tick> last_hit_by_teammate;
    std::vector<double> pierced;
  };
  using Overlap = std::pair<ActorId, ActorId>;

  std::multimap<ActorId, double> hazards_touched_;
  std::vector<std::pair<ActorId, Tick>> hurts_;
  std::map<ActorId, Target> targets_;
  std::map<Overlap, int> frames_overlapping_;
};

}  // namespace perigee
