// Sends a server on loopback junk and half-finished handshakes at a steady rate, for a limited time or until
// it is destroyed.
#pragma once

#include <atomic>
#include <thread>

#include "common/core/units.hpp"

namespace perigee {

class Flood {
 public:
  Flood(std::uint16_t port, int per_second, Duration longest);

  [[nodiscard]] std::int64_t sent() const { return sent_; }

 private:
  std::atomic<std::int64_t> sent_ = 0;
  std::jthread thread_;
};

}  // namespace perigee
