// Prints the table of docs/balance.md. The one argument is the number of seeds for each cell.
#include "tests/server/game/balance.hpp"

#include <charconv>
#include <cstdio>

#include "common/world/names.hpp"

namespace perigee {
namespace {

void print_row(Mode mode, int team, int seeds) {
  const auto at = [&](Difficulty difficulty) { return measure_balance({mode, difficulty}, team, seeds); };
  const Balance normal = at(Difficulty::normal);
  std::printf("| %s | %d | %.1f s | %d |", std::string{name_of(mode)}.c_str(), team,
              static_cast<double>(normal.slowest_first_score) / kTicksPerSecond, normal.cleared_level_one);
  for (const Balance& balance : {at(Difficulty::easy), normal, at(Difficulty::hard)}) {
    const int seconds = balance.median_length / kTicksPerSecond;
    std::printf(" %d in %d:%02d", balance.median_level, seconds / 60, seconds % 60);
    if (mode == Mode::campaign) std::printf(", %d won", balance.won);
    if (balance.lost + balance.won < seeds)
      std::printf(", %d unfinished", seeds - balance.lost - balance.won);
    std::printf(" |");
  }
  std::puts("");
  std::fflush(stdout);
}

}  // namespace
}  // namespace perigee

int main(int argc, char** argv) {
  using namespace perigee;
  const std::string_view argument = argc > 1 ? argv[1] : "21";
  int seeds = 0;
  std::from_chars(argument.data(), argument.data() + argument.size(), seeds);
  if (seeds < 1) {
    std::fputs("Give the number of seeds for each cell, such as 21.\n", stderr);
    return 2;
  }
  std::puts("| Mode | Bots | Slowest first score | Cleared level 1 | Easy | Normal | Hard |");
  std::puts("| --- | --- | --- | --- | --- | --- | --- |");
  for (int mode = 0; mode < static_cast<int>(Mode::count); ++mode) {
    for (const int team : {1, 2, 4, 8}) print_row(static_cast<Mode>(mode), team, seeds);
  }
}
