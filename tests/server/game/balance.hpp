// How far teams of skilled bots get, over many seeds.
#pragma once

#include <algorithm>

#include "server/maps/maps.hpp"
#include "tests/server/game/bot_game.hpp"

namespace perigee {

struct Balance {
  Tick slowest_first_score = 0;
  int cleared_level_one = 0;  // This and the next two count games.
  int lost = 0;
  int won = 0;
  std::int32_t median_level = 0;
  Tick median_length = 0;
};

// Seeds run from 1. A game that is still on after an hour is neither lost nor won.
inline Balance measure_balance(const GameSettings& settings, int team, int seeds, Staleness staleness = {}) {
  constexpr Tick kHour = ticks_from_seconds(3600);
  Balance balance;
  std::vector<std::int32_t> levels;
  std::vector<Tick> lengths;
  for (int seed = 1; seed <= seeds; ++seed) {
    BotGame bots{settings, built_in_maps(), static_cast<std::uint64_t>(seed)};
    bots.seat(team).staleness = staleness;
    bots.play_until(kHour, [&] { return bots.status().score > 0; });
    balance.slowest_first_score = std::max(balance.slowest_first_score, bots.game.world.tick);
    bots.finish_within(kHour);
    balance.cleared_level_one += int{bots.status().level > 1};
    balance.lost += int{bots.status().phase == Phase::game_over};
    balance.won += int{bots.status().phase == Phase::victory};
    levels.push_back(bots.status().level);
    lengths.push_back(bots.game.world.tick);
  }
  std::ranges::sort(levels);
  std::ranges::sort(lengths);
  balance.median_level = levels[levels.size() / 2];
  balance.median_length = lengths[lengths.size() / 2];
  return balance;
}

}  // namespace perigee
