// The Inputs that a player has made lately, one for each tick: to send until they are acknowledged, and to
// replay over each new snapshot.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "common/sync/input_codec.hpp"

namespace perigee {

class InputLog {
 public:
  // After a gap in the ticks the log starts afresh.
  void append(Tick tick, const Input& input, double lead) {
    if (tick != newest_ + 1) {
      inputs_.clear();
      leads_.clear();
    } else if (inputs_.size() == 2 * kMaxInputsPerMessage) {
      inputs_.erase(inputs_.begin(), inputs_.begin() + kMaxInputsPerMessage);
      leads_.erase(leads_.begin(), leads_.begin() + kMaxInputsPerMessage);
    }
    newest_ = tick;
    inputs_.push_back(input);
    leads_.push_back(lead);
  }

  [[nodiscard]] Tick newest() const { return newest_; }
  [[nodiscard]] bool has(Tick tick) const { return tick <= newest_ && newest_ - tick < std::ssize(inputs_); }

  // A tick that the log lacks had no keys down, as far as anyone knows.
  [[nodiscard]] Input at(Tick tick) const { return has(tick) ? inputs_[index(tick)] : Input{}; }

  // The input clock's lead when that tick's Input was made.
  [[nodiscard]] double lead_at(Tick tick) const { return leads_[index(tick)]; }

  // Up to the newest, and no more than a message holds.
  [[nodiscard]] std::span<const Input> after(Tick tick) const {
    const auto wanted = static_cast<std::size_t>(std::max(newest_ - tick, 0));
    return std::span{inputs_}.last(std::min({wanted, inputs_.size(), kMaxInputsPerMessage}));
  }

 private:
  [[nodiscard]] std::size_t index(Tick tick) const {
    return inputs_.size() - 1 - static_cast<std::size_t>(newest_ - tick);
  }

  Tick newest_ = 0;
  std::vector<Input> inputs_;
  std::vector<double> leads_;
};

}  // namespace perigee
