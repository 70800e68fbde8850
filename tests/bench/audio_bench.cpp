// The cost of one second of sound.
#include <benchmark/benchmark.h>

#include "client/audio/mixer.hpp"

namespace perigee {
namespace {

constexpr int kChunksPerSecond = 50;

// With the argument 1, every effect voice is busy too.
void second_of_boss_music(benchmark::State& state) {
  Mixer mixer;
  mixer.set_music(Music::boss);
  std::vector<std::int16_t> chunk(2 * kBlockFrames * (kSampleRate / kChunksPerSecond / kBlockFrames + 1));
  while (state.KeepRunning()) {
    for (int i = 0; i < kChunksPerSecond; ++i) {
      if (state.range(0) != 0) {
        for (const Cue cue : {Cue::rocket, Cue::laser, Cue::explosion}) mixer.play({cue});
      }
      mixer.render(chunk);
    }
  }
}
BENCHMARK(second_of_boss_music)->ArgName("fight")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace perigee
