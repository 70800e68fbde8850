// What the engine and the modes do to a game within a tick. References to actors stay good throughout:
// new ones wait in `newborn`, and removed ones keep their place with no health until the tick ends.
#pragma once

#include "server/game/game.hpp"

namespace perigee {

constexpr Tick kShieldTime = ticks_from_seconds(2);
constexpr std::int32_t kMaxLives = 99;

[[nodiscard]] const TileMap* map_of(const Game& game);
[[nodiscard]] Terrain terrain_of(const Game& game);

// The players that goals and waves are scaled to: those in the game who can be heard, and at least one.
[[nodiscard]] int active_players(const Game& game);

// Live and newborn.
[[nodiscard]] int count_of(const Game& game, Kind kind);

// Gives the actor its id, and its health as its maximum.
void spawn(Game& game, Actor actor);

// Gone for everyone at once: destroyed, spent or used up.
inline void remove(Actor& actor) { actor.health = 0; }

// Gone from the present, but still there for each player until their view reaches this tick.
void depart(Game& game, Actor& actor);

// Departs, and costs a life once every view has seen it go.
void escape(Game& game, Actor& actor);

// The actor if it is live or only departed.
[[nodiscard]] Actor* find_in_play(Game& game, ActorId id);

void emit(Game& game, EventKind kind, const Actor& subject, Seat seat = kNoSeat, std::int32_t value = 0);

void add_score(Game& game, Seat seat, std::int32_t points);
void lose_life(Game& game);
void gain_life(Game& game);

// Replaces the seat's avatar by a new, shielded one.
void respawn(Game& game, Seat seat);

// A goal of so many for each player. Progress is kept as a fraction, so it stays fair as players come and go.
void score_goal(Game& game);
[[nodiscard]] std::int32_t goal_remaining(const Game& game, std::int32_t per_player);

// Takes the hostiles away and, once every view has caught up, goes on to the next level.
void clear_level(Game& game);

// Counts `timer` down at `pace` percent of real time, and says when it fires: `first` ticks after it was
// zero, then at every `interval`.
[[nodiscard]] bool due(std::int32_t& timer, int pace, Tick first, Tick interval);

// Moves the newborn into the world and drops the removed. This ends references to actors.
void settle(Game& game);

}  // namespace perigee
