#include "common/pilot/pilot.hpp"

#include <cstdlib>

#include "common/world/avatar.hpp"

namespace perigee {
namespace {

// Long enough for a person who is watching to read the result.
constexpr Tick kRestBeforeRematch = ticks_from_seconds(3);
constexpr int kTurnsPerSecond = 3;

Input hunt(const World& world, const Actor& ship) {
  const Actor* lowest = nullptr;
  for (const Actor& actor : world.actors) {
    if (actor.is(trait::kTarget) && actor.pos.y < ship.pos.y &&
        (lowest == nullptr || actor.pos.y > lowest->pos.y)) {
      lowest = &actor;
    }
  }
  if (lowest == nullptr) return {};
  const Units off = lowest->pos.x - ship.pos.x;
  if (std::abs(off) < lowest->size.x / 2) return {.buttons = button::kFire};
  return {.buttons = off < 0 ? button::kLeft : button::kRight};
}

}  // namespace

Input Pilot::decide(const World& world, const TileMap* /*map*/, Seat seat) {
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
  return avatar != nullptr ? hunt(world, *avatar) : Input{};
}

}  // namespace perigee
