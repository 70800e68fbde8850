#include "common/world/avatar.hpp"

#include <algorithm>

namespace perigee {
namespace {

constexpr Weapon kRockets{
    .shot = Kind::rocket, .size = px(10, 28), .speed = px_per_second(640), .cooldown = ticks_from_ms(300)};
constexpr Units kSpreadDrift = px_per_second(110);

void slide(Actor& avatar, Units step, Units field_width) {
  const Units margin = avatar.size.x / 2;
  avatar.vel = {std::max(margin, std::min(avatar.pos.x + step, field_width - margin)) - avatar.pos.x, 0};
  avatar.pos += avatar.vel;
}

int shots_in_flight(const World& world, Seat seat) {
  return static_cast<int>(std::ranges::count_if(world.actors, [seat](const Actor& actor) {
    return actor.seat == seat && actor.is(trait::kProjectile);
  }));
}

}  // namespace

Weapon weapon_of(const Actor& avatar, const Status& /*status*/) {
  Weapon weapon = kRockets;
  if (avatar.has(flag::kFasterShots)) weapon.speed = weapon.speed * 8 / 5;
  if (avatar.has(flag::kRapidFire)) weapon.cooldown = weapon.cooldown * 3 / 5;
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

void steer(Actor& avatar, const Input& input, const Terrain& terrain) {
  slide(avatar, input.horizontal() * kShipSpeed, terrain.size().x);
}

int drive(World& world, const TileMap* map, Seat seat, const Input& input, ActorId& next_id) {
  Actor* avatar = find_avatar(world, seat);
  if (avatar == nullptr || avatar->has(flag::kAboard)) return 0;
  steer(*avatar, input, {map, world.broken});

  if (!input.held(button::kFire) || avatar->cooldown > 0 || world.status.phase != Phase::playing) return 0;
  const Weapon weapon = weapon_of(*avatar, world.status);
  if (shots_in_flight(world, seat) >= weapon.max_in_flight) return 0;
  avatar->cooldown = weapon.cooldown;

  const Actor straight = make_shot(*avatar, weapon);
  const int fan = avatar->has(flag::kSpreadShot) ? 1 : 0;
  for (int lane = -fan; lane <= fan; ++lane) {
    Actor& shot = world.actors.emplace_back(straight);
    shot.id = next_id++;
    shot.vel.x += lane * kSpreadDrift;
  }
  return 2 * fan + 1;
}

}  // namespace perigee
