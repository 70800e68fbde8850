#include "common/world/avatar.hpp"

#include <algorithm>

#include "common/world/campaign.hpp"

namespace perigee {
namespace {

constexpr Weapon kRockets{
    .shot = Kind::rocket, .size = px(10, 28), .speed = px_per_second(640), .cooldown = ticks_from_ms(300)};
constexpr Units kSpreadDrift = px_per_second(110);

constexpr Weapon kLaser{
    .shot = Kind::laser, .size = px(40, 6), .speed = px_per_second(900), .cooldown = ticks_from_ms(280)};
constexpr Weapon kCannon = cannon(Kind::shell, kTankSpeed, ticks_from_ms(560));

// They get faster and more, to keep up with the rocks.
Weapon bolts(std::int32_t level) {
  return {.shot = Kind::bolt,
          .size = px(12, 12),
          .speed = px_per_second(std::min(210 + 30 * level, 720)),
          .cooldown = ticks_from_ms(240),
          .max_in_flight = std::min(2 + level / 3, 6)};
}

bool armed(const Actor& avatar, std::int32_t boost) {
  return avatar.has(boost & ~(avatar.boost > kBoostTime ? avatar.variant : 0));
}

int shots_in_flight(const World& world, Seat seat) {
  return static_cast<int>(std::ranges::count_if(world.actors, [seat](const Actor& actor) {
    return actor.seat == seat && actor.is(trait::kProjectile);
  }));
}

}  // namespace

Weapon weapon_of(const Actor& avatar, const Status& status) {
  if (avatar.kind == Kind::defender) return bolts(level_in_mode(status));
  if (avatar.kind == Kind::astronaut) return kLaser;
  if (avatar.kind == Kind::tank) return kCannon;
  Weapon weapon = kRockets;
  if (armed(avatar, flag::kFasterShots)) weapon.speed = weapon.speed * 8 / 5;
  if (armed(avatar, flag::kRapidFire)) weapon.cooldown = weapon.cooldown * 3 / 5;
  return weapon;
}

Actor make_shot(const Actor& shooter, const Weapon& weapon) {
  const Vec2 ahead = unit_vector(shooter.facing);
  const Vec2 apart = (shooter.size + weapon.size) / 2;
  return {.kind = weapon.shot,
          .facing = shooter.facing,
          .pos = shooter.pos + Vec2{ahead.x * apart.x, ahead.y * apart.y},
          .vel = ahead * weapon.speed,
          .size = weapon.size,
          .seat = shooter.seat,
          .damage = weapon.damage};
}

int drive(World& world, const TileMap* map, Seat seat, const Input& input, ActorId& next_id) {
  Actor* avatar = find_avatar(world, seat);
  if (avatar == nullptr) return 0;
  if (avatar->has(flag::kAboard)) {
    avatar->vel = {};
    return 0;
  }
  steer(*avatar, input, {map, world.broken});

  if (!input.held(button::kFire) || avatar->cooldown > 0 || world.status.phase != Phase::playing) return 0;
  const Weapon weapon = weapon_of(*avatar, world.status);
  if (shots_in_flight(world, seat) >= weapon.max_in_flight) return 0;
  avatar->cooldown = weapon.cooldown;

  const Actor straight = make_shot(*avatar, weapon);
  const int fan = armed(*avatar, flag::kSpreadShot) ? 1 : 0;
  for (int lane = -fan; lane <= fan; ++lane) {
    Actor& shot = world.actors.emplace_back(straight);
    shot.id = next_id++;
    shot.vel.x += lane * kSpreadDrift;
  }
  return 2 * fan + 1;
}

}  // namespace perigee
