// Prints how each mode feels on each link, from simulated time, so the figures are the same on any machine.
// Usage: link-report [feel|score] [MODE] [SEEDS]

#include <spdlog/fmt/fmt.h>

#include <iostream>

#include "common/world/names.hpp"
#include "tests/support/trials.hpp"

namespace perigee {
namespace {

using namespace std::chrono_literals;

void print_feel(const char* label, const Trial& trial) {
  const Feel feel = measure_feel(trial);
  std::cout
      << fmt::format(
             "| {} | {} | {:.2f}% of {} | {:.2f}% of {} | {:.2f}% | {:.2f}% | {:.2f}% | {:.0f} | {} | {} |\n",
             name_of(trial.mode), label, 100 * feel.unseen_share(), feel.hits_taken,
             100 * feel.not_counted_share(), feel.shots_shown_hitting, 100 * feel.late_share(),
             100 * feel.correction_share(), 100 * feel.smooth_share(), feel.mean_delay_ms(), feel.disconnects,
             feel.worlds_differing + feel.stream.mismatches)
      << std::flush;
}

void print_feels(const std::vector<Mode>& modes, int seeds) {
  std::cout << "| Mode | Link | Unseen | Not counted | Late | Corrections | "
               "Smooth | Delay, ms | Drops | Wrong worlds |\n"
               "| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |\n";
  for (const Mode mode : modes) {
    print_feel("bad", {.mode = mode, .seeds = seeds, .duration = 120s});
    print_feel("bad, 144 frames/s", {.mode = mode, .frames_per_second = 144, .seeds = seeds});
    print_feel("bad, no compensation", {.mode = mode, .compensation = false, .seeds = seeds});
    print_feel("300 ms", {.mode = mode, .link = kFarLink, .seeds = seeds});
    // Nothing in `asteroids` hits a player.
    if (mode != Mode::asteroids) {
      print_feel("bad, busy pilots",
                 {.mode = mode, .pilot = PilotKind::busy, .seeds = seeds, .duration = 120s});
      print_feel("300 ms, busy pilots",
                 {.mode = mode, .link = kFarLink, .pilot = PilotKind::busy, .seeds = seeds});
    }
    if (mode != Mode::orbit) continue;
    print_feel("perfect", {.link = kPerfectLink, .seeds = seeds});
    print_feel("150 ms, clean", {.link = {150ms}, .seeds = seeds});
    print_feel("bad, clock 1% fast", {.clock_rate = 1.01, .seeds = seeds});
    print_feel("bad, clock 1% slow", {.clock_rate = 0.99, .seeds = seeds});
    print_feel("400 ms, 25% loss in bursts", {.link = kAwfulLink, .seeds = seeds});
  }
}

void print_scores(const std::vector<Mode>& modes, int seeds) {
  std::cout << "\n| Mode | Longest response, ms | At 300 ms | Score, perfect link | Bad link | Share |\n| "
               "--- | --- | --- | --- | --- | --- |\n";
  for (const Mode mode : modes) {
    const auto response = [mode](LinkProfile link) {
      return 1000 * to_seconds(measure_response(
                        {.mode = mode, .link = link, .frames_per_second = 1000, .seeds = 4}));
    };
    const double perfect =
        measure_score({.mode = mode, .link = kPerfectLink, .seeds = seeds, .duration = 30min});
    const double bad = measure_score({.mode = mode, .seeds = seeds, .duration = 30min});
    std::cout << fmt::format("| {} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | {:.1f}% |\n", name_of(mode),
                             response(kBadLink), response(kFarLink), perfect, bad, 100 * bad / perfect)
              << std::flush;
  }
}

}  // namespace
}  // namespace perigee

int main(int argc, char** argv) try {
  using namespace perigee;
  std::vector modes{Mode::orbit, Mode::asteroids, Mode::jetpack, Mode::tanks};
  std::string only;
  int seeds = 20;
  for (const std::string word : std::span{argv + 1, argv + argc}) {
    if (word == "feel" || word == "score") {
      only = word;
    } else if (const auto mode = from_name<Mode>(word)) {
      modes = {*mode};
    } else {
      seeds = std::stoi(word);
    }
  }
  if (only != "score") print_feels(modes, seeds);
  if (only != "feel") print_scores(modes, seeds);
} catch (const std::exception& error) {
  std::cerr << "link-report [feel|score] [MODE] [SEEDS]: " << error.what() << '\n';
  return 1;
}
