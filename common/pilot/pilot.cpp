#include "common/pilot/pilot.hpp"

#include "common/pilot/gunner.hpp"

namespace perigee {
namespace {

// Long enough for a person who is watching to read the result.
constexpr Tick kRestBeforeRematch = ticks_from_seconds(3);
constexpr int kTurnsPerSecond = 3;

}  // namespace

Input Pilot::decide(const World& world, const TileMap* map, Seat seat) {
  ++ticks_;
  const Player* player = find_player(world, seat);
  if (kind_ == PilotKind::idle || player == nullptr) return {};
  if (!player->ready) {
    const bool rested = !world.status.over() || world.status.phase_age >= kRestBeforeRematch;
    return {.buttons = rested && ticks_ % kTicksPerSecond == 0 ? button::kFire : 0};
  }
  if (!world.status.on_field()) return {};
  if (kind_ == PilotKind::busy) {
    if (random_.between(1, kTicksPerSecond) <= kTurnsPerSecond) heading_ ^= button::kLeft | button::kRight;
    return {.buttons = heading_ | button::kFire};
  }
  const Actor* avatar = find_avatar(world, seat);
  if (avatar == nullptr) return {};
  pilot::look(outlook_, world, map, *avatar);
  return pilot::hold_the_line(outlook_);
}

}  // namespace perigee
