// The cost of one tick of the simulation with 16 players at level 50, each half a second behind.
#include <benchmark/benchmark.h>

#include "server/maps/maps.hpp"
#include "tests/server/game/bot_game.hpp"
#include "tests/server/game/random_arena.hpp"

namespace perigee {
namespace {

// The `busy` pilots, which look at nothing, are a small part of the time.
void tick(benchmark::State& state, Mode mode, const Maps& maps) {
  BotGame bots{{.mode = mode, .difficulty = Difficulty::practice, .level = 50, .hold_level = true}, maps, 1};
  bots.seat(kMaxSeats, PilotKind::busy).finish_within(ticks_from_seconds(30));
  double actors = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    Inputs inputs = bots.decide();
    for (Input& input : inputs) input.lag = ticks_from_ms(500) * kLagPerTick;
    step(bots.game, inputs);
    actors += static_cast<double>(bots.game.world.actors.size());
  }
  state.counters["actors"] = {actors, benchmark::Counter::kAvgIterations};
}

Maps largest_map(Mode mode) {
  Random random{3};
  return {random_arena(random, mode, {kMaxMapTiles, kMaxMapTiles}, 12)};
}

BENCHMARK_CAPTURE(tick, orbit, Mode::orbit, {})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tick, asteroids, Mode::asteroids, {})->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tick, jetpack, Mode::jetpack, built_in_maps())->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tick, tanks, Mode::tanks, built_in_maps())->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tick, jetpack_128x128, Mode::jetpack, largest_map(Mode::jetpack))
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(tick, tanks_128x128, Mode::tanks, largest_map(Mode::tanks))->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace perigee
