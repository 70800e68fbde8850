#include "server/game/stage.hpp"

#include <algorithm>

#include "server/game/rules.hpp"

namespace perigee {
namespace {

// Divisible by every size of team.
constexpr std::int64_t kWholeGoal = 720720;
constexpr std::int32_t kMaxScore = 999'999'999;
// Leaves room for the avatars and their shots, which do not come through `spawn`.
constexpr std::size_t kMaxSpawned = kMaxActors / 2;

void begin_ending(Game& game, Ending ending) {
  if (game.ending == Ending::none) game.ending_tick = game.world.tick;
  game.ending = std::max(game.ending, ending);
}

}  // namespace

const TileMap* map_of(const Game& game) {
  const auto index = game.world.status.map;
  return index >= 0 ? &game.maps->at(static_cast<std::size_t>(index)) : nullptr;
}

Terrain terrain_of(const Game& game) { return {map_of(game), game.world.broken}; }

int active_players(const Game& game) {
  const auto active = [](const Player& player) { return player.ready && player.connected; };
  return std::max(1, static_cast<int>(std::ranges::count_if(game.world.players, active)));
}

int count_of(const Game& game, Kind kind) {
  const auto matches = [kind](const Actor& actor) { return actor.kind == kind && actor.health > 0; };
  return static_cast<int>(std::ranges::count_if(game.world.actors, matches) +
                          std::ranges::count_if(game.newborn, matches));
}

void spawn(Game& game, Actor actor) {
  if (game.world.actors.size() + game.newborn.size() >= kMaxSpawned && !actor.is(trait::kAvatar)) return;
  actor.id = game.next_actor++;
  actor.max_health = actor.health;
  game.newborn.push_back(actor);
}

void depart(Game& game, Actor& actor) {
  game.departed.push_back({actor, game.world.tick});
  remove(actor);
}

void escape(Game& game, Actor& actor) {
  depart(game, actor);
  game.departed.back().escaped = true;
}

Actor* find_in_play(Game& game, ActorId id) {
  if (Actor* live = find_by_id(game.world.actors, id); live != nullptr && live->health > 0) return live;
  for (Departed& gone : game.departed) {
    if (gone.actor.id == id && gone.actor.health > 0) return &gone.actor;
  }
  return nullptr;
}

void emit(Game& game, EventKind kind, const Actor& subject, Seat seat, std::int32_t value) {
  if (game.world.events.size() == kMaxEvents) return;
  game.world.events.push_back({.id = game.next_event++,
                               .kind = kind,
                               .subject = subject.kind,
                               .pos_px = subject.pos / kUnitsPerPixel,
                               .actor = subject.id,
                               .seat = seat,
                               .value = value});
}

void add_score(Game& game, Seat seat, std::int32_t points) {
  const auto add = [points](std::int32_t& score) { score = std::min(score + points, kMaxScore); };
  add(game.world.status.score);
  if (Player* player = find_player(game.world, seat)) add(player->score);
}

void lose_life(Game& game) {
  Status& status = game.world.status;
  if (status.difficulty == Difficulty::practice) return;
  status.lives = std::max(status.lives - 1, 0);
  if (status.lives == 0) begin_ending(game, Ending::defeat);
}

void gain_life(Game& game) {
  if (game.ending != Ending::defeat)
    game.world.status.lives = std::min(game.world.status.lives + 1, kMaxLives);
}

void respawn(Game& game, Seat seat) {
  if (Actor* old = find_avatar(game.world, seat)) remove(*old);
  Actor avatar = rules_of(game.world.status.mode).make_avatar(game, seat);
  avatar.seat = seat;
  avatar.shield = kShieldTime;
  spawn(game, avatar);
}

void score_goal(Game& game) { game.progress += kWholeGoal / active_players(game); }

std::int32_t goal_remaining(const Game& game, std::int32_t per_player) {
  const std::int64_t left = std::max<std::int64_t>(per_player * kWholeGoal - game.progress, 0);
  return static_cast<std::int32_t>((left * active_players(game) + kWholeGoal - 1) / kWholeGoal);
}

void clear_level(Game& game) {
  if (game.settings.hold_level) {
    game.progress = 0;
  } else {
    begin_ending(game, Ending::level_cleared);
  }
}

bool due(std::int32_t& timer, int pace, Tick first, Tick interval) {
  constexpr int kRealTime = 100;
  if (timer == 0) timer = first * kRealTime;
  timer -= pace;
  if (timer > 0) return false;
  timer = std::max(timer + interval * kRealTime, 1);
  return true;
}

void settle(Game& game) {
  auto& actors = game.world.actors;
  std::erase_if(actors, [](const Actor& actor) { return actor.health <= 0; });
  actors.insert(actors.end(), game.newborn.begin(), game.newborn.end());
  game.newborn.clear();
}

}  // namespace perigee
