#include "server/game/phases.hpp"

#include <algorithm>

#include "server/game/difficulty.hpp"
#include "server/game/rules.hpp"
#include "server/game/stage.hpp"

namespace perigee {
namespace {

void enter(Game& game, Phase phase, Tick duration = 0) {
  Status& status = game.world.status;
  status.phase = phase;
  status.phase_age = 0;
  status.phase_left = duration;
}

// Levels take the mode's maps in turn.
std::int32_t choose_map(const Game& game) {
  std::vector<std::int32_t> usable;
  for (std::size_t index = 0; index < game.maps->size(); ++index) {
    if ((*game.maps)[index].mode() == game.world.status.mode)
      usable.push_back(static_cast<std::int32_t>(index));
  }
  return usable.empty() ? -1 : usable[static_cast<std::size_t>(game.world.status.level - 1) % usable.size()];
}

void start_game(Game& game) {
  Status& status = game.world.status;
  status = {.steps = status.steps,
            .mode = game.settings.mode,
            .difficulty = game.settings.difficulty,
            .game = status.game + 1,
            .level = game.settings.level,
            .lives = scale_of(game).lives,
            .team_size = 1};
  for (Player& player : game.world.players) {
    player.score = player.kills = player.shots = player.hits = player.deaths = 0;
  }
  game.world.actors.clear();
  restart_level(game);
}

void end_game(Game& game, Phase phase) {
  game.world.actors.clear();
  game.departed.clear();
  game.ending = Ending::none;
  for (Player& player : game.world.players) player.ready = false;
  enter(game, phase);
}

void take_presses(Game& game, const Inputs& inputs) {
  const Status& status = game.world.status;
  if (status.over() && status.phase_age < kRematchDelay) return;
  for (Player& player : game.world.players) {
    const auto seat = static_cast<std::size_t>(player.seat);
    if (!inputs[seat].held(button::kFire) || game.inputs[seat].held(button::kFire)) continue;
    player.ready = status.phase != Phase::lobby || !player.ready;
  }
}

// Bots never start a game for people, but do for themselves when there are none.
void await_players(Game& game, bool time_is_up) {
  const auto& players = game.world.players;
  const bool only_bots = std::ranges::all_of(players, &Player::bot);
  int present = 0;
  int ready = 0;
  for (const Player& player : players) {
    if (!player.connected || (player.bot && !only_bots)) continue;
    ++present;
    ready += player.ready ? 1 : 0;
  }
  Tick& countdown = game.world.status.phase_left;
  if (ready == 0 || 2 * ready < present) {
    countdown = 0;
  } else if (ready == present || time_is_up) {
    start_game(game);
  } else if (countdown == 0) {
    countdown = kStartCountdown;
  }
}

}  // namespace

void restart_level(Game& game) {
  World& world = game.world;
  world.status.map = choose_map(game);
  // On the open field ships stay where they are; a map has its own starting places.
  std::erase_if(world.actors,
                [&](const Actor& actor) { return !actor.is(trait::kAvatar) || world.status.map >= 0; });
  world.broken.clear();
  game.departed.clear();
  game.progress = 0;
  game.counters = {};
  game.ending = Ending::none;
  enter(game, Phase::announcement, kAnnouncementTime);
  rules_of(world.status.mode).begin_level(game);
  settle(game);
}

void advance_phase(Game& game, const Inputs& inputs) {
  Status& status = game.world.status;
  const bool time_is_up = status.phase_left == 1;
  pass_time(status, 1);
  take_presses(game, inputs);
  if (status.phase == Phase::lobby || status.over()) {
    await_players(game, time_is_up);
  } else if (status.phase == Phase::announcement && time_is_up) {
    enter(game, Phase::playing);
  }
}

void finalise_ending(Game& game, Tick seen) {
  if (game.ending == Ending::none) return;
  if (seen < game.ending_tick) {
    for (Actor& actor : game.world.actors) {
      if (actor.is(trait::kTarget | trait::kHazard)) depart(game, actor);
    }
  } else if (game.ending == Ending::defeat) {
    end_game(game, Phase::game_over);
  } else {
    game.world.status.level = std::min(game.world.status.level + 1, kMaxLevel);
    restart_level(game);
  }
}

}  // namespace perigee
