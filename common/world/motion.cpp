#include "common/world/motion.hpp"

#include <algorithm>

#include "common/world/paths.hpp"

namespace perigee {
namespace {

void set_flag(Actor& actor, std::int32_t bit, bool on) {
  actor.flags = on ? actor.flags | bit : actor.flags & ~bit;
}

// Adds to the tick's motion, and says whether anything was in the way.
bool push(Actor& avatar, Vec2 step, const Terrain& terrain) {
  const Vec2 taken = free_step(terrain, avatar.pos, avatar.size, step);
  avatar.pos += taken;
  avatar.vel += taken;
  return taken != step;
}

Units defender_step(const Actor& defender, const Input& input) {
  if (input.horizontal() != 0 || input.aim_px < 0) return input.horizontal() * kDefenderSpeed;
  const Units aim = px(std::min(input.aim_px, kViewSize.x / kUnitsPerPixel));
  return std::clamp(aim - defender.pos.x, -kMouseSpeed, kMouseSpeed);
}

void steer_astronaut(Actor& astronaut, const Input& input, const Terrain& terrain) {
  const bool thrust = input.held(button::kUp);
  const bool walking = astronaut.has(flag::kOnGround) && !thrust;
  astronaut.power = std::clamp(astronaut.power + (thrust ? kPowerGain : -kPowerDecay), 0, kMaxPower);
  if (input.horizontal() != 0) {
    astronaut.facing = input.horizontal() < 0 ? Direction::left : Direction::right;
    push(astronaut, {input.horizontal() * (walking ? kWalkingSpeed : kFlyingSpeed), 0}, terrain);
  }
  const Units fall = kGravity - astronaut.power;
  const bool stopped = push(astronaut, {0, fall}, terrain);
  set_flag(astronaut, flag::kThrusting, thrust);
  set_flag(astronaut, flag::kOnGround, stopped && fall > 0 && !thrust);
}

// Straight on if the tank can. If only a corner is in the way, sideways toward the middle of its lane.
Vec2 tank_step(const Actor& tank, Direction direction, const Terrain& terrain) {
  const Vec2 ahead = unit_vector(direction);
  const Vec2 straight = free_step(terrain, tank.pos, tank.size, ahead * kTankSpeed);
  const TilePos here = tile_under(tank.pos);
  if (straight != Vec2{} || terrain.map == nullptr || terrain.at(beside(here, direction)) != Tile::empty)
    return straight;
  const Vec2 off_centre = centre_of(here) - tank.pos;
  const auto limit = [](Units step) { return std::clamp(step, -kTankSpeed, kTankSpeed); };
  const Vec2 slip = ahead.x == 0 ? Vec2{limit(off_centre.x), 0} : Vec2{0, limit(off_centre.y)};
  return free_step(terrain, tank.pos, tank.size, slip);
}

// With two keys held a tank keeps its direction until that is blocked, and then takes the other.
void steer_tank(Actor& tank, const Input& input, const Terrain& terrain) {
  const auto wanted = [&input](Direction direction) {
    return input.held(button_for(direction)) && !input.held(button_for(turned(direction, 2)));
  };
  const Direction old = tank.facing;
  for (const int quarters : {0, 1, 3, 2}) {
    const Direction direction = turned(old, quarters);
    if (!wanted(direction)) continue;
    tank.vel = tank_step(tank, direction, terrain);
    if (tank.vel != Vec2{} || !wanted(tank.facing)) tank.facing = direction;
    if (tank.vel != Vec2{}) break;
  }
  tank.pos += tank.vel;
}

}  // namespace

Vec2 free_step(const Terrain& terrain, Vec2 centre, Vec2 box, Vec2 step) {
  const Vec2 half = box / 2;
  const auto along = [&](Units Vec2::* axis) {
    Units goal = std::max(half.*axis, std::min(centre.*axis + step.*axis, terrain.size().*axis - half.*axis));
    Vec2 moved = centre;
    moved.*axis = goal;
    if (const auto tile = terrain.obstacle(moved, box)) {
      const Units clearance = kTileSize / 2 + half.*axis;
      goal = centre_of(*tile).*axis + (step.*axis > 0 ? -clearance : clearance);
    }
    return std::clamp(goal - centre.*axis, std::min(step.*axis, 0), std::max(step.*axis, 0));
  };
  return step.x != 0 ? Vec2{along(&Vec2::x), 0} : Vec2{0, along(&Vec2::y)};
}

void steer(Actor& avatar, const Input& input, const Terrain& terrain) {
  avatar.vel = {};
  switch (avatar.kind) {
    case Kind::astronaut: steer_astronaut(avatar, input, terrain); break;
    case Kind::tank: steer_tank(avatar, input, terrain); break;
    case Kind::defender: push(avatar, {defender_step(avatar, input), 0}, terrain); break;
    default: push(avatar, {input.horizontal() * kShipSpeed, 0}, terrain); break;
  }
}

}  // namespace perigee
