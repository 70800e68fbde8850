#include "tests/server/game/rig.hpp"

namespace perigee {
namespace {

const GameSettings kAsteroids{.mode = Mode::asteroids};

Actor boulder_at(Vec2 pos) {
  const auto rocks = Rig{practice(Mode::asteroids, 6), 8}.arrivals(Kind::asteroid, 1);
  Actor boulder = std::ranges::max(rocks, {}, &Actor::health);
  boulder.pos = pos;
  return boulder;
}

TEST(Asteroids, TheShipSits10PixelsAboveTheBottomCentredUnderTheMouse) {
  Rig rig{kAsteroids};
  for (const auto& [aim, x] : {std::pair{700, 700}, {100, 100}, {0, 30}, {1279, 1250}, {1 << 30, 1250}}) {
    rig.inputs[0] = {.buttons = button::kUp, .aim_px = aim};
    rig.run(25);
    EXPECT_EQ(rig.avatar().pos.x, px(x));
    EXPECT_EQ(rig.avatar().bottom_right().y, px(710));
  }
}

TEST(Asteroids, TheShipFollowsASmallMoveAtOnceAndALargeOneAtItsTopSpeed) {
  Rig rig{kAsteroids};
  rig.inputs[0].aim_px = 690;
  rig.run(1);
  EXPECT_EQ(rig.avatar().pos.x, px(690));
  rig.inputs[0].aim_px = 0;
  rig.run(1);
  EXPECT_EQ(rig.avatar().vel.x, -px_per_second(3000));
}

TEST(Asteroids, KeysMoveTheShipToo) {
  Rig rig{kAsteroids};
  rig.hold(button::kRight);
  rig.run(25);
  EXPECT_EQ(rig.avatar().pos.x, px(640 + 300));
}

TEST(Asteroids, AClickFiresOneShotAt240) {
  Rig rig{kAsteroids};
  rig.hold(button::kFire);
  const auto bolts = rig.arrivals(Kind::bolt, ticks_from_ms(150));
  ASSERT_EQ(bolts.size(), 1);
  EXPECT_EQ(bolts[0].vel, (Vec2{0, -px_per_second(240)}));
}

TEST(Asteroids, EachPlayerHasTwoShotsInFlightAndOneThatLeavesTheTopFreesItsPlace) {
  Rig rig{kAsteroids, 2};
  rig.hush();
  rig.hold(button::kFire, 0);
  rig.hold(button::kFire, 1);
  const ActorId oldest = rig.await(Kind::bolt).id;
  rig.run_until([&] { return rig.find(oldest)->bottom_right().y < px(4); });
  EXPECT_EQ(rig.player(0).shots, 2);
  EXPECT_EQ(rig.player(1).shots, 2);
  rig.run(2);
  EXPECT_EQ(rig.find(oldest), nullptr);
  EXPECT_EQ(rig.player(0).shots, 3);
}

TEST(Asteroids, TwoFallAtATimeFromAboveAt120) {
  Rig rig{practice(Mode::asteroids)};
  std::set<Units> places;
  for (Tick tick = 0; tick < ticks_from_seconds(40); ++tick) {
    for (const Actor& rock : rig.arrivals(Kind::asteroid, 1)) {
      EXPECT_EQ(rock.vel, (Vec2{0, px_per_second(120)}));
      EXPECT_LE(rock.bottom_right().y, 0);
      places.insert(rock.pos.x);
    }
    ASSERT_EQ(rig.count(Kind::asteroid), 2);
  }
  EXPECT_GE(places.size(), 10);
}

TEST(Asteroids, AShotHitsWithinTheSumOfTheRadiiAndBothGo) {
  // 3-4-5: the centres are 40 px apart, and the boxes overlap in both cases.
  for (const Units extra : {0, 1}) {
    Rig rig{kAsteroids};
    rig.hush();
    rig.put({.kind = Kind::asteroid, .pos = px(300, 300), .size = px(68, 68)});
    rig.put({.kind = Kind::bolt, .pos = px(324, 332) + Vec2{extra, 0}, .size = px(12, 12), .seat = 0});
    rig.run(1);
    EXPECT_EQ(rig.count(Kind::asteroid), extra);
    EXPECT_EQ(rig.count(Kind::bolt), extra);
  }
}

TEST(Asteroids, OneThatIsShotIsReplacedAtOnce) {
  Rig rig{kAsteroids};
  rig.run(100);
  const Actor rock = *rig.first(Kind::asteroid);
  rig.shoot(rock);
  EXPECT_EQ(rig.find(rock.id), nullptr);
  EXPECT_EQ(rig.count(Kind::asteroid), 2);
}

TEST(Asteroids, OneThatGetsThroughDamagesEarthWhoseShieldMendsBetweenLevels) {
  Rig rig{kAsteroids};
  rig.run_until([&] { return rig.count(EventKind::escaped) == 2; });
  EXPECT_EQ(rig.status().lives, 1);
  for (const int lives : {2, 3, 3}) {
    rig.reach_goal();
    rig.run(kAnnouncementTime);
    EXPECT_EQ(rig.status().lives, lives);
  }
}

TEST(Asteroids, LaterLevelsBringMoreFasterSlantedRocksAndFasterShots) {
  Rig rig{{.mode = Mode::asteroids, .level = 10}};
  const auto rocks = rig.arrivals(Kind::asteroid, 1);
  EXPECT_GE(rocks.size(), 4);
  EXPECT_TRUE(std::ranges::all_of(rocks, [](const Actor& rock) { return rock.vel.y > px_per_second(120); }));
  EXPECT_TRUE(std::ranges::any_of(rocks, [](const Actor& rock) { return rock.vel.x != 0; }));
  EXPECT_GT(weapon_of(rig.avatar(), rig.status()).speed, 2 * px_per_second(240));
}

TEST(Asteroids, EveryRockStaysWhollyWithinTheFieldsWidth) {
  Rig rig{{.mode = Mode::asteroids, .difficulty = Difficulty::practice, .level = 30, .hold_level = true}, 4};
  for (Tick tick = 0; tick < 2000; ++tick) {
    rig.shoot(rig.game.world.actors.at(rig.game.world.actors.size() / 2));
    for (const Actor& rock : rig.game.world.actors) {
      if (rock.kind != Kind::asteroid) continue;
      ASSERT_GE(rock.top_left().x, 0);
      ASSERT_LE(rock.bottom_right().x, kViewSize.x);
      ASSERT_GE(rock.bottom_right().x, px(30)) << "out of a shot's reach";
    }
  }
}

TEST(Asteroids, ABoulderSplitsUnlessTwoPlayersHaveHitIt) {
  for (const Seat second : {0, 1}) {
    Rig rig{kAsteroids, 2};
    const ActorId boulder = rig.put(boulder_at(px(600, 200)));
    for (const Seat seat : {0, second, 0}) rig.shoot(*rig.find(boulder), seat);
    ASSERT_EQ(rig.find(boulder), nullptr);
    EXPECT_EQ(std::ranges::count(rig.game.world.actors, px(36, 36), &Actor::size), second == 0 ? 2 : 0);
    EXPECT_EQ(rig.status().score, second == 0 ? 30 : 90);
  }
}

}  // namespace
}  // namespace perigee
