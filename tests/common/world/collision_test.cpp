#include "common/world/collision.hpp"

#include <gtest/gtest.h>

#include "common/world/avatar.hpp"
#include "common/world/paths.hpp"
#include "tests/support/drawn_map.hpp"

namespace perigee {
namespace {

constexpr auto kAny = [](const Actor& /*actor*/) { return true; };

// Far beyond any in the game.
constexpr Units kTopSpeed = px_per_second(10'000);

Weapon weapon_for(Kind avatar) { return weapon_of({.kind = avatar}, {}); }

// Flies the shot to its end, as the server does, and says whether it met the target.
bool hits(Actor shot, Actor target, const Terrain& terrain) {
  for (Flight flight; !flight.ended;) {
    target.pos += target.vel;
    flight = fly(shot, terrain);
    if (first_contact(shot, {{&target, 1}}, trait::kTarget, kAny)) return true;
  }
  return false;
}

TEST(Collision, NoSpeedCarriesAShotThroughATarget) {
  Random random{1};
  for (int trial = 0; trial < 4000; ++trial) {
    constexpr std::array kAvatars{Kind::ship, Kind::defender, Kind::astronaut, Kind::tank};
    Weapon weapon = weapon_for(kAvatars.at(static_cast<std::size_t>(trial % 4)));
    weapon.speed = random.between(px_per_second(100), kTopSpeed);
    const Actor shooter{.facing = turned(Direction::up, random.between(0, 3)), .pos = kViewSize / 2};
    const Vec2 ahead = unit_vector(shooter.facing);
    const Units size = random.between(px(1), px(30)) * 2;
    const Units aside = random.between(-size / 2, size / 2);
    const Actor target{
        .kind = trial % 8 < 4 ? Kind::drone : Kind::asteroid,
        .pos = shooter.pos + ahead * random.between(px(80), px(300)) + Vec2{ahead.y, ahead.x} * aside,
        .vel = ahead * -random.between(0, kTopSpeed),
        .size = {size, size}};
    ASSERT_TRUE(hits(make_shot(shooter, weapon), target, {})) << "trial " << trial;
  }
}

TEST(Collision, NoSpeedOrRangeCarriesAShotThroughAWall) {
  const TileMap map = drawn_map({"     #   ", "     #   ", "     #   "});
  const Actor behind{.kind = Kind::enemy_tank, .pos = px(6 * 32 + 14, 48), .size = px(28, 28)};
  Random random{1};
  for (int trial = 0; trial < 4000; ++trial) {
    Weapon weapon = weapon_for(trial % 2 == 0 ? Kind::tank : Kind::astronaut);
    weapon.speed = random.between(px_per_second(100), kTopSpeed);
    const Units gap = trial % 4 < 2 ? random.between(0, 3) : random.between(0, px(120));
    const Actor shooter{
        .facing = Direction::right, .pos = {px(5 * 32 - 14) - gap, px(48)}, .size = px(28, 28)};
    ASSERT_FALSE(hits(make_shot(shooter, weapon), behind, {&map})) << "trial " << trial;
  }
}

TEST(Collision, AShotMeetsTheNearerOfTwoTargetsInItsPath) {
  const Actor shot{.kind = Kind::rocket, .pos = px(0, 0), .vel = px(0, -200), .size = px(10, 28)};
  const std::array targets{Actor{.id = 1, .kind = Kind::drone, .pos = px(0, 50), .size = px(20, 20)},
                           Actor{.id = 2, .kind = Kind::drone, .pos = px(0, 150), .size = px(20, 20)}};
  EXPECT_EQ(first_contact(shot, {targets}, trait::kTarget, kAny)->other.id, 2);
}

TEST(Routes, ATankGoesRoundWallsAndThroughBricksOnlyIfThatIsShorter) {
  const TileMap map = drawn_map({"P+ +  #E", "   #  ##", "   #    "});
  Routes routes;
  routes.lead_to({&map}, map.players);
  EXPECT_EQ(routes.way_on({2, 0}, Direction::left), Direction::down);
  EXPECT_EQ(routes.way_on({4, 0}, Direction::down), Direction::left);
  EXPECT_EQ(routes.way_on({0, 0}, Direction::up), std::nullopt);
  EXPECT_EQ(routes.distance({7, 0}), Routes::kUnreachable);
}

TEST(Routes, AnAstronautNeedsTwoTilesOfHeight) {
  const TileMap map = drawn_map({"  # ", " R  "});
  Routes routes;
  routes.lead_to({&map}, map.pads);
  EXPECT_EQ(routes.distance({0, 1}), 1);
  EXPECT_EQ(routes.distance({3, 1}), Routes::kUnreachable);
}

}  // namespace
}  // namespace perigee
