// Totals of what a client has received, drawn and predicted.
#pragma once

#include <cstdint>

namespace perigee {

struct StreamStats {
  std::uint64_t snapshots = 0;
  std::uint64_t actors = 0;  // Summed over the snapshots.
  std::uint64_t mismatches = 0;
  std::uint64_t frames = 0;
  std::uint64_t smooth_frames = 0;  // Between two snapshots, and with the clock within 10% of real time.
  double delay_ms_sum = 0;          // Over the frames.
  std::uint64_t predicted_ticks = 0;
  std::uint64_t corrections = 0;
};

}  // namespace perigee
