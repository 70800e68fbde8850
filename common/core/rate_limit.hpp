// Allows a burst, and after it one event in each interval.
#pragma once

#include <algorithm>

#include "common/core/units.hpp"

namespace perigee {

struct Rate {
  int burst = 1;
  Duration interval{};
};

class RateLimit {
 public:
  [[nodiscard]] bool allows(Rate rate, Time now) const {
    return paid_until_ <= now + rate.interval * (rate.burst - 1);
  }
  void spend(Rate rate, Time now) { paid_until_ = std::max(paid_until_, now) + rate.interval; }

  [[nodiscard]] bool take(Rate rate, Time now) {
    if (!allows(rate, now)) return false;
    spend(rate, now);
    return true;
  }

 private:
  Time paid_until_ = Time::min();
};

}  // namespace perigee
