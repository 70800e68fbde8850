#include "server/game/orbit/orbit.hpp"

#include <algorithm>

#include "server/game/difficulty.hpp"
#include "server/game/stage.hpp"

namespace perigee::orbit {
namespace {

constexpr Vec2 kShipSize = px(60, 60);
constexpr Units kShipLine = kViewSize.y - px(50);
constexpr Units kFighterSpeed = px_per_second(350);
constexpr Tick kPlasmaInterval = ticks_from_seconds(2);
constexpr Tick kBoostTime = ticks_from_seconds(15);

struct Wave {
  Kind kind;
  int from_level;
  int first_ms;
  int interval_ms;  // Less `sooner_ms` for each level, down to `shortest_ms`.
  int sooner_ms;
  int shortest_ms;
  int share_percent;  // How much of one player's wave each further player adds.
  int most_alive;
  int size_px;
  std::int32_t health;
  std::int32_t points;
};

constexpr std::array kWaves{
    Wave{Kind::drone, 1, 600, 2000, 200, 400, 100, 96, 44, 1, 5},
    Wave{Kind::bomber, 3, 2300, 5000, 100, 1500, 50, 24, 60, 1, 12},
    Wave{Kind::fighter, 5, 1500, 4000, 100, 1500, 50, 16, 48, 1, 20},
    Wave{Kind::meteor, 2, 5000, 9000, 200, 4000, 30, 8, 56, 3, 8},
    Wave{Kind::faster_shots, 1, 9000, 20000, 0, 20000, 50, 6, 32, 1, 0},
};

std::int32_t kills_for(std::int32_t level) { return std::min(5 + 5 * level, 300); }

Units drone_speed(const Game& game) {
  const int speed = std::min(92 + 8 * game.world.status.level, 320);
  return px_per_second(speed * scale_of(game).speed_percent / 100);
}

Vec2 entry_velocity(const Game& game, Kind kind) {
  switch (kind) {
    case Kind::drone: return {0, drone_speed(game)};
    case Kind::bomber: return {0, drone_speed(game) * 8 / 10};
    case Kind::fighter: return Vec2{kFighterSpeed, kFighterSpeed} * scale_of(game).speed_percent / 100;
    default: return {0, px_per_second(140)};
  }
}

void send_waves(Game& game) {
  const int level = game.world.status.level;
  const int others = active_players(game) - 1;
  for (std::size_t index = 0; index < kWaves.size(); ++index) {
    const Wave& wave = kWaves[index];
    if (level < wave.from_level) continue;
    const int pace = (100 + others * wave.share_percent) * scale_of(game).pace_percent / 100;
    const Tick interval =
        ticks_from_ms(std::max(wave.interval_ms - wave.sooner_ms * level, wave.shortest_ms));
    if (!due(game.counters[index], pace, ticks_from_ms(wave.first_ms), interval)) continue;
    if (count_of(game, wave.kind) >= wave.most_alive) continue;
    const int half = wave.size_px / 2;
    const int x = game.random.between(half + 10, kViewSize.x / kUnitsPerPixel - half - 10);
    spawn(game, {.kind = wave.kind,
                 .pos = px(x, -half),
                 .vel = entry_velocity(game, wave.kind),
                 .size = px(wave.size_px, wave.size_px),
                 .health = wave.health});
  }
}

void turn_between(Units& velocity, Units position, Units low, Units high) {
  if ((position <= low && velocity < 0) || (position >= high && velocity > 0)) velocity = -velocity;
}

void drop_plasma(Game& game, const Actor& alien) {
  if (alien.age % kPlasmaInterval != 0) return;
  spawn(game, {.kind = Kind::plasma,
               .pos = {alien.pos.x, alien.bottom_right().y},
               .vel = {0, px_per_second(300) * scale_of(game).speed_percent / 100},
               .size = px(16, 16)});
}

void move(Game& game, Actor& actor) {
  const Vec2 corner = actor.top_left();
  if (actor.kind == Kind::bomber) turn_between(actor.vel.y, corner.y, 0, kViewSize.y - actor.size.y);
  if (actor.kind == Kind::fighter) {
    turn_between(actor.vel.x, corner.x, px(10), kViewSize.x - px(50));
    turn_between(actor.vel.y, corner.y, px(10), kViewSize.y - px(100));
  }
  actor.pos += actor.vel;
  if (actor.kind == Kind::bomber || actor.kind == Kind::fighter) drop_plasma(game, actor);
  if (actor.top_left().y < kViewSize.y) return;
  if (actor.kind == Kind::drone) {
    escape(game, actor);
  } else {
    depart(game, actor);
  }
}

void count_remaining(Game& game) {
  Status& status = game.world.status;
  status.objective = Objective::aliens;
  status.remaining = goal_remaining(game, kills_for(status.level));
  if (status.remaining == 0) clear_level(game);
}

void advance(Game& game) {
  for (Actor& actor : game.world.actors) {
    if (!actor.is(trait::kAvatar | trait::kProjectile)) move(game, actor);
  }
  send_waves(game);
  count_remaining(game);
}

// The first seat starts in the middle, and the others fan out to either side.
Actor make_avatar(Game& /*game*/, Seat seat) {
  const int places_out = (seat + 1) / 2 * (seat % 2 == 0 ? -1 : 1);
  return {.kind = Kind::ship, .pos = {kViewSize.x / 2 + places_out * px(75), kShipLine}, .size = kShipSize};
}

std::int32_t destroyed(Game& game, const Actor& target, Seat by) {
  if (target.kind != Kind::meteor) {
    ++find_player(game.world, by)->kills;
    score_goal(game);
    count_remaining(game);
  }
  return std::ranges::find(kWaves, target.kind, &Wave::kind)->points;
}

bool hurt(Game& /*game*/, Actor& /*avatar*/, Actor& hazard) {
  remove(hazard);
  return true;
}

void touched(Game& game, Actor& avatar, Actor& item) {
  avatar.flags |= flag::kFasterShots;
  avatar.boost = kBoostTime;
  emit(game, EventKind::collected, item, avatar.seat);
  remove(item);
}

}  // namespace

const Rules kRules{make_avatar, count_remaining, advance, destroyed, hurt, touched};

}  // namespace perigee::orbit
