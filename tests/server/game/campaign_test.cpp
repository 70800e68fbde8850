#include "common/world/campaign.hpp"

#include "server/maps/maps.hpp"
#include "tests/server/game/bot_game.hpp"
#include "tests/server/game/rig.hpp"

namespace perigee {
namespace {

const GameSettings kCampaign{.mode = Mode::campaign};

TEST(Campaign, AStoryLastsUntilItsTimeIsUp) {
  Rig rig{kCampaign};
  EXPECT_EQ(rig.status().phase, Phase::story);
  rig.hold(button::kFire);
  EXPECT_EQ(rig.run_until([&] { return rig.status().phase == Phase::announcement; }), kStoryTime);
}

TEST(Campaign, AStoryIsSkippedOnceEveryoneWhoCanBeHeardHasPressedFire) {
  Rig rig{kCampaign, 3};
  rig.player(2).connected = false;
  rig.run(kRematchDelay);
  rig.tap(button::kFire, 0);
  rig.run(100);
  EXPECT_EQ(rig.status().phase, Phase::story);
  EXPECT_EQ(rig.status().remaining, 1);
  rig.tap(button::kFire, 1);
  EXPECT_EQ(rig.status().phase, Phase::announcement);
}

TEST(Campaign, MayStartAtAnyLevel) {
  const auto start = [](std::int32_t level) {
    const Status status = Rig{{.mode = Mode::campaign, .level = level}, 1, built_in_maps()}.status();
    return std::tuple{status.level, status.mode, status.phase};
  };
  EXPECT_EQ(start(7), std::tuple(7, Mode::asteroids, Phase::playing));
  EXPECT_EQ(start(11), std::tuple(11, Mode::jetpack, Phase::story));
  EXPECT_EQ(start(500), std::tuple(kCampaignLevels, Mode::tanks, Phase::playing));
  EXPECT_EQ(Rig({.mode = Mode::campaign, .lobby = true}).status().mode, Mode::orbit);
}

TEST(Campaign, BotsFinishItOnEasyWithAStoryBeforeEachChapterAndTheFortressLast) {
  BotGame bots{{.mode = Mode::campaign, .difficulty = Difficulty::easy}, built_in_maps(), 1};
  bots.seat(2);
  for (const Mode mode : kAllModes) {
    Status before;
    ASSERT_TRUE(bots.play_until(ticks_from_seconds(600), [&] {
      if (bots.status().phase != Phase::story) before = bots.status();
      return bots.status().phase == Phase::story && bots.status().mode == mode;
    }));
    EXPECT_EQ(bots.status().chapter, static_cast<int>(mode) + 1);
    EXPECT_GE(bots.status().score, before.score);
    EXPECT_GE(bots.status().lives, before.lives);
    EXPECT_EQ(bots.game.world.players.size(), 2);
  }
  ASSERT_TRUE(bots.finish_within(ticks_from_seconds(600)));
  EXPECT_EQ(bots.status().phase, Phase::victory);
  EXPECT_EQ(bots.game.world.events.back().subject, Kind::fortress);
  EXPECT_GE(bots.game.world.tick, ticks_from_seconds(15 * 60));
  EXPECT_LE(bots.game.world.tick, ticks_from_seconds(25 * 60));

  for (Tick tick = 0; tick < ticks_from_seconds(5); ++tick) bots.tick();
  EXPECT_EQ(bots.status().chapter, 1);
  EXPECT_EQ(bots.status().score, 0);
}

}  // namespace
}  // namespace perigee
