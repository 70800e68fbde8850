// The last half minute of a connection, as figures and small charts.
#pragma once

#include <deque>

#include "client/core/client.hpp"
#include "client/ui/ui.hpp"

namespace perigee {

class NetGraph {
 public:
  bool shown = false;

  void update(const Client& client, float seconds);
  void show(Ui& ui) const;

 private:
  static constexpr std::size_t kMeasures = 7;

  std::deque<std::array<float, kMeasures>> samples_;
  LinkStats link_;  // These two as of the last sample.
  std::uint64_t corrections_ = 0;
  float since_sample_ = 0;
};

}  // namespace perigee
