// The measurements of how a link feels, on simulated time. The tests run short ones, and the link report
// long ones.
#pragma once

#include "tests/support/screen_audit.hpp"

namespace perigee {

struct Trial {
  Mode mode = Mode::orbit;
  LinkProfile link = kBadLink;
  PilotKind pilot = PilotKind::skilled;  // Busy ones do not dodge, so they take far more hits.
  int frames_per_second = 60;
  double clock_rate = 1;
  bool compensation = true;
  int seeds = 20;
  Duration duration = std::chrono::seconds{60};
};

struct Feel : Audit {
  StreamStats stream;
  std::uint64_t disconnects = 0;
  std::uint64_t worlds_checked = 0;
  std::uint64_t worlds_differing = 0;  // From the server's at that tick.

  [[nodiscard]] double unseen_share() const;
  [[nodiscard]] double not_counted_share() const;
  [[nodiscard]] double late_share() const;
  [[nodiscard]] double correction_share() const;
  [[nodiscard]] double smooth_share() const;
  [[nodiscard]] double mean_delay_ms() const;
};

// Four bots, in practice and from a level hard enough that they take hits.
[[nodiscard]] Feel measure_feel(const Trial& trial);

// The mean final score of four skilled bots at normal from level 1, in games cut off at the duration.
[[nodiscard]] double measure_score(const Trial& trial);

// The longest that a key took to move the avatar on screen, or to show its shot.
[[nodiscard]] Duration measure_response(const Trial& trial);

}  // namespace perigee
