#include "server/match/input_queue.hpp"

#include <algorithm>
#include <utility>

namespace perigee {
namespace {

// An honest client's two clocks part by a tenth of a tick in a tick at most. Held to this, a view can
// neither run backward nor leap over a hazard.
constexpr Lag kFastestLagChange = kLagPerTick / 4;

}  // namespace

void InputQueue::add(Tick first, std::span<const Input> inputs, Tick present, Lag longest) {
  Tick tick = first;
  for (Input input : inputs) {
    input.lag = std::min(input.lag, longest);
    if (tick > newest_ && tick < present + kCapacity) {
      // Until its tick comes, the first Input after a silence is the best word on where the player looks.
      if (silent(present)) latest_ = {.lag = input.lag};
      newest_ = tick;
      heard_ = present;
      if (tick > present) {
        slots_[static_cast<std::size_t>(tick % kCapacity)] = {tick, input};
      } else {
        // Too late for its tick, but a tap of fire should still count, and it is the best guess from now on.
        late_shot_ = late_shot_ || (input.held(button::kFire) && !latest_.held(button::kFire));
        latest_ = input;
      }
    }
    ++tick;
  }
}

Input InputQueue::take(Tick tick) {
  if (const Slot& slot = slots_[static_cast<std::size_t>(tick % kCapacity)]; slot.tick == tick)
    latest_ = slot.input;
  if (silent(tick)) return {};
  Input input = latest_;
  if (std::exchange(late_shot_, false)) input.buttons |= button::kFire;
  const Lag leeway = kFastestLagChange * std::min(tick - std::exchange(last_taken_, tick), kMaxLag);
  if (lag_) input.lag = std::clamp(input.lag, *lag_ - leeway, *lag_ + leeway);
  lag_ = input.lag;
  return input;
}

}  // namespace perigee
