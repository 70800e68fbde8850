#include "common/sync/world_buffer.hpp"

#include <algorithm>

namespace perigee {

World& WorldBuffer::draft() {
  if (size_ == worlds_.size()) worlds_.emplace_back();
  return worlds_[size_];
}

const World& WorldBuffer::commit() {
  const auto drafted = worlds_.begin() + static_cast<std::ptrdiff_t>(size_++);
  const auto place = std::ranges::upper_bound(worlds_.begin(), drafted, drafted->tick, {}, &World::tick);
  std::rotate(place, drafted, drafted + 1);
  return *place;
}

void WorldBuffer::drop_before(Tick tick) {
  const auto dropped = std::ranges::lower_bound(worlds(), tick, {}, &World::tick) - worlds().begin();
  std::rotate(worlds_.begin(), worlds_.begin() + dropped,
              worlds_.begin() + static_cast<std::ptrdiff_t>(size_));
  size_ -= static_cast<std::size_t>(dropped);
}

const World* WorldBuffer::find(Tick tick) const {
  const auto found = std::ranges::lower_bound(worlds(), tick, {}, &World::tick);
  return found != worlds().end() && found->tick == tick ? &*found : nullptr;
}

}  // namespace perigee
