#include "common/world/motion.hpp"

#include <gtest/gtest.h>

#include "common/world/paths.hpp"
#include "tests/support/drawn_map.hpp"

namespace perigee {
namespace {

Actor astronaut_at(Vec2 pos) { return {.kind = Kind::astronaut, .pos = pos, .size = px(26, 44)}; }
Actor tank_at(Vec2 pos) { return {.kind = Kind::tank, .pos = pos, .size = px(28, 28)}; }

Actor held(Actor avatar, std::int32_t buttons, Tick ticks, const TileMap* map = nullptr) {
  for (Tick tick = 0; tick < ticks; ++tick) steer(avatar, {.buttons = buttons}, {map});
  return avatar;
}

TEST(Astronaut, GravityPullsAtAConstantRate) {
  const Actor start = astronaut_at(px(600, 100));
  EXPECT_EQ(held(start, 0, 1).vel.y, kGravity);
  EXPECT_EQ(held(start, 0, 50).pos.y, start.pos.y + 50 * kGravity);
}

TEST(Astronaut, PowerClimbsToAMaximumAndDecaysToZeroAndEachStepIsGravityLessPower) {
  Actor astronaut = astronaut_at(px(600, 400));
  for (const bool thrust : {true, false}) {
    const Units limit = thrust ? kMaxPower : 0;
    for (Tick tick = 0; tick < 30; ++tick) {
      const Actor before = std::exchange(astronaut, held(astronaut, thrust ? button::kUp : 0, 1));
      EXPECT_EQ(astronaut.pos.y - before.pos.y, kGravity - astronaut.power);
      EXPECT_TRUE(astronaut.power == limit || (astronaut.power > before.power) == thrust);
      EXPECT_EQ(astronaut.has(flag::kThrusting), thrust);
    }
    EXPECT_EQ(astronaut.power, limit);
  }
}

TEST(Astronaut, LiftStartsSlowlyAndLingers) {
  const Actor start = astronaut_at(px(600, 400));
  EXPECT_GT(held(start, button::kUp, 4).vel.y, 0);
  EXPECT_LT(held(held(start, button::kUp, 30), 0, 6).vel.y, 0);
}

TEST(Astronaut, LeftAndRightMoveAndFaceAndWalkingIsSlower) {
  for (const Direction way : {Direction::left, Direction::right}) {
    const Actor flying = held(astronaut_at(px(600, 100)), button_for(way), 1);
    EXPECT_EQ(flying.vel.x, unit_vector(way).x * kFlyingSpeed);
    const Actor landed = held(flying, 0, 200);
    EXPECT_EQ(landed.facing, way);
    EXPECT_EQ(held(landed, button_for(way), 1).vel, unit_vector(way) * kWalkingSpeed);
  }
  EXPECT_LT(kWalkingSpeed, kFlyingSpeed);
}

TEST(Astronaut, APlatformIsSolidFromEverySideAndOnlyItsTopIsGround) {
  const TileMap map = drawn_map({"     ", "     ", "     ", "  #  ", "     ", "     ", "     ", "     "});
  const Actor landed = held(astronaut_at(px(80, 30)), 0, 50, &map);
  EXPECT_EQ(landed.bottom_right().y, px(96));
  EXPECT_TRUE(landed.has(flag::kOnGround));
  EXPECT_FALSE(held(landed, button::kUp, 1, &map).has(flag::kOnGround));
  EXPECT_FALSE(held(landed, button::kLeft, 15, &map).has(flag::kOnGround));

  const Actor below = held(astronaut_at(px(80, 200)), button::kUp, 80, &map);
  EXPECT_EQ(below.top_left().y, px(128));
  EXPECT_FALSE(below.has(flag::kOnGround));
  EXPECT_EQ(held(astronaut_at(px(40, 100)), button::kRight, 6, &map).bottom_right().x, px(64));
  EXPECT_EQ(held(astronaut_at(px(120, 100)), button::kLeft, 6, &map).top_left().x, px(96));
}

TEST(Astronaut, TheFieldsEdgesStopThePlayer) {
  const TileMap map = drawn_map({"    ", "    ", "    "});
  const Actor start = astronaut_at(px(60, 50));
  EXPECT_EQ(held(start, button::kUp | button::kLeft, 100, &map).top_left(), Vec2{});
  EXPECT_EQ(held(start, button::kRight, 100, &map).bottom_right(), px(128, 96));
}

TEST(Tank, DrivesInFourDirectionsAndFacesThatWay) {
  for (const Direction way : kDirections) {
    const Actor tank = held(tank_at(px(600, 300)), button_for(way), 50);
    EXPECT_EQ(tank.pos, px(600, 300) + unit_vector(way) * px(120));
    EXPECT_EQ(held(tank, 0, 1).facing, way);
  }
}

TEST(Tank, WithTwoKeysKeepsItsWayUntilBlockedAndThenTurns) {
  const TileMap map = drawn_map({"   ", "   ", "   "});
  const Actor start = tank_at(centre_of({0, 2}));
  EXPECT_EQ(held(start, button::kUp | button::kRight, 20, &map).pos.x, start.pos.x);
  EXPECT_EQ(held(start, button::kUp | button::kRight, 70, &map).pos, px(82, 14));
}

TEST(Tank, TurnsOnTheSpotAgainstAWall) {
  const TileMap map = drawn_map({" #"});
  EXPECT_EQ(held(tank_at(px(18, 16)), button::kRight, 1, &map).facing, Direction::right);
}

TEST(Tank, SlipsRoundACornerThatItNearlyClears) {
  const TileMap map = drawn_map({"# #", "   "});
  for (const int off : {-12, 12})
    EXPECT_EQ(held(tank_at(px(48 + off, 48)), button::kUp, 30, &map).pos.y, px(14));
  EXPECT_EQ(held(tank_at(px(28, 48)), button::kUp, 30, &map).pos, px(28, 46));
}

TEST(Motion, NoAvatarEverEndsUpInsideAWallAndNoTankMovesOnTwoAxes) {
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    Random random{seed};
    const TileMap map = strewn_map(random, {12, 10}, static_cast<int>(seed % 40));
    const Terrain terrain{&map};
    Actor avatar = seed % 2 == 0 ? tank_at({}) : astronaut_at({});
    while (terrain.obstacle(avatar.pos, avatar.size))
      avatar.pos = standing_in(any_tile(random, map), avatar.size);
    Input input;
    for (Tick tick = 0; tick < 1000; ++tick) {
      if (random.percent(8)) input.buttons = random.between(0, button::kAll);
      const Vec2 before = avatar.pos;
      steer(avatar, input, terrain);
      ASSERT_FALSE(terrain.obstacle(avatar.pos, avatar.size)) << "seed " << seed;
      ASSERT_EQ(avatar.pos, before + avatar.vel);
      ASSERT_TRUE(avatar.kind != Kind::tank || avatar.vel.x == 0 || avatar.vel.y == 0);
    }
  }
}

}  // namespace
}  // namespace perigee
