// A quick form of what tests/bench/balance.cpp measures, and how the pilots play.
#include "tests/server/game/balance.hpp"

#include "tests/server/game/rig.hpp"

namespace perigee {
namespace {

constexpr int kSeeds = 7;

class Bots : public testing::TestWithParam<Mode> {};

TEST_P(Bots, ScoreSoonClearLevelOneAndLoseInTheEndAtMuchTheSameLevelInAnyTeam) {
  std::set<std::int32_t> medians;
  for (const int team : {1, 4}) {
    const Balance balance = measure_balance({.mode = GetParam()}, team, kSeeds);
    EXPECT_LT(balance.slowest_first_score, ticks_from_seconds(20));
    EXPECT_EQ(balance.cleared_level_one, kSeeds);
    EXPECT_EQ(balance.lost, kSeeds);
    medians.insert(balance.median_level);
  }
  EXPECT_LT(3 * (*medians.rbegin() - *medians.begin()), *medians.begin());
}

TEST_P(Bots, LastLongerOnEasyThanOnHard) {
  const Balance easy = measure_balance({.mode = GetParam(), .difficulty = Difficulty::easy}, 1, kSeeds);
  const Balance hard = measure_balance({.mode = GetParam(), .difficulty = Difficulty::hard}, 1, kSeeds);
  EXPECT_GT(easy.median_level, hard.median_level);
  EXPECT_GT(easy.median_length, hard.median_length);
}

TEST_P(Bots, PlayNearlyAsWellFromAClientsStaleFrames) {
  const Balance fresh = measure_balance({.mode = GetParam()}, 2, kSeeds);
  const Balance stale = measure_balance({.mode = GetParam()}, 2, kSeeds, {.others = 15, .own = 1});
  EXPECT_GE(4 * stale.median_level, 3 * fresh.median_level);
}

TEST_P(Bots, LoseLevelOneWhenIdle) {
  for (const int team : {1, 4}) {
    BotGame bots{{.mode = GetParam()}, built_in_maps(), 1};
    EXPECT_TRUE(bots.seat(team, PilotKind::idle).finish_within(ticks_from_seconds(180)));
    EXPECT_EQ(bots.status().level, 1);
  }
}

TEST_P(Bots, FireAllTheTimeAndTurnThreeTimesASecondWhenBusy) {
  BotGame bots{practice(GetParam()), built_in_maps(), 1};
  bots.seat(1, PilotKind::busy).finish_within(kAnnouncementTime + 1);
  int turns = 0;
  int moving = 0;
  for (Tick tick = 0; tick < ticks_from_seconds(30); ++tick) {
    const Input last = bots.game.inputs[0];
    bots.tick();
    ASSERT_TRUE(bots.game.inputs[0].held(button::kFire));
    turns += int{bots.game.inputs[0] != last};
    moving += int{find_avatar(bots.game.world, 0)->vel != Vec2{}};
  }
  EXPECT_NEAR(turns, 90, 25);
  EXPECT_GT(moving, ticks_from_seconds(15));
}

INSTANTIATE_TEST_SUITE_P(Modes, Bots, testing::ValuesIn(kAllModes), mode_name);

TEST(OrbitBots, OneClearsLevelOneInUnder40Seconds) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed)
    EXPECT_TRUE(BotGame({}, {}, seed).seat(1).clear_level_within(ticks_from_seconds(40))) << seed;
}

TEST(OrbitBots, TheReferenceLoadHoldsAtLeast40Actors) {
  BotGame bots{{.difficulty = Difficulty::practice, .level = 6, .hold_level = true}, {}, 1};
  bots.seat(8, PilotKind::busy).finish_within(ticks_from_seconds(4));
  constexpr Tick kMeasured = ticks_from_seconds(15);
  std::size_t actors = 0;
  for (Tick tick = 0; tick < kMeasured; ++tick) {
    bots.tick();
    actors += bots.game.world.actors.size();
  }
  EXPECT_GE(actors / kMeasured, 40);
}

}  // namespace
}  // namespace perigee
