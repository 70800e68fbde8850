#include "server/maps/maps.hpp"
#include "tests/allocation/counter.hpp"
#include "tests/server/game/bot_game.hpp"
#include "tests/server/game/rig.hpp"

namespace perigee {
namespace {

class Storage : public testing::TestWithParam<Mode> {};

TEST_P(Storage, IsReusedSoThatASteadyTickDoesNotAllocate) {
  BotGame bots{{.mode = GetParam(), .difficulty = Difficulty::practice, .level = 6, .hold_level = true},
               built_in_maps(),
               1};
  const std::size_t at_start = allocations();
  // Storage grows at each new peak, so the peak comes first.
  bots.seat(kMaxSeats, PilotKind::busy).finish_within(ticks_from_seconds(60));
  for (Seat seat = 8; seat < kMaxSeats; ++seat) remove_player(bots.game, seat);
  ASSERT_GT(allocations(), at_start);

  const std::size_t warmed_up = allocations();
  const ActorId first_id = bots.game.next_actor;
  bots.finish_within(ticks_from_seconds(60));
  EXPECT_EQ(allocations(), warmed_up);
  EXPECT_GT(bots.game.next_actor, first_id + 500);
}

INSTANTIATE_TEST_SUITE_P(Modes, Storage, testing::ValuesIn(kAllModes), mode_name);

}  // namespace
}  // namespace perigee
