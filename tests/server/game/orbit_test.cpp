#include "server/game/orbit/pickups.hpp"
#include "tests/server/game/rig.hpp"

namespace perigee {
namespace {

TEST(Orbit, TheShipIs60PixelsAndMovesOnlyAlongTheBottomOfTheField) {
  Rig rig{practice(Mode::orbit)};
  const Actor start = rig.avatar();
  EXPECT_EQ(start.size, px(60, 60));
  EXPECT_GE(start.bottom_right().y, px(690));
  rig.hold(button::kLeft | button::kUp);
  rig.run(50);
  EXPECT_EQ(rig.avatar().pos, start.pos - px(480, 0));
  rig.run(50);
  EXPECT_EQ(rig.avatar().top_left().x, 0);
  rig.hold(button::kRight | button::kDown);
  rig.run(200);
  EXPECT_EQ(rig.avatar().pos, (Vec2{px(1250), start.pos.y}));
}

TEST(Orbit, RocketsGoUpEvery300MillisecondsWhileFireIsHeld) {
  Rig rig;
  rig.hush();
  rig.hold(button::kFire);
  const auto rockets = rig.arrivals(Kind::rocket, 150);
  ASSERT_EQ(rockets.size(), 10);
  EXPECT_EQ(rockets[1].age - rockets[0].age, 15);
  EXPECT_EQ(rockets[0].pos.x, rig.avatar().pos.x);
  rig.hold(0);
  EXPECT_TRUE(rig.arrivals(Kind::rocket, 100).empty());
  EXPECT_EQ(rig.count(Kind::rocket), 0);
}

TEST(Orbit, LevelOneTakesTenKillsAndEachLevelFiveMore) {
  Rig rig;
  rig.hush();
  for (const int kills : {10, 15, 20}) {
    EXPECT_EQ(rig.status().remaining, kills);
    for (int kill = 0; kill < kills; ++kill) {
      ASSERT_EQ(rig.status().phase, Phase::playing);
      rig.shoot(*rig.find(rig.put(drone_at(px(100, 100)))));
    }
    ASSERT_EQ(rig.status().phase, Phase::announcement);
    rig.run(kAnnouncementTime);
  }
}

TEST(Orbit, EnemiesEnterFromAboveAtARandomX) {
  for (const Kind kind : {Kind::drone, Kind::bomber, Kind::fighter}) {
    std::set<Units> places;
    for (const Actor& enemy : Rig{practice(Mode::orbit, 6)}.arrivals(kind, ticks_from_seconds(50))) {
      EXPECT_LE(enemy.bottom_right().y, 0);
      EXPECT_GE(enemy.top_left().x, 0);
      EXPECT_LE(enemy.bottom_right().x, kViewSize.x);
      places.insert(enemy.pos.x);
    }
    EXPECT_GE(places.size(), 8);
    EXPECT_GT(*places.rbegin() - *places.begin(), px(640));
  }
}

TEST(Orbit, EachEnemyKeepsItsTimetable) {
  struct Row {
    Kind kind;
    int level;
    int first_ms;
    int every_ms;
  };
  for (const Row& row :
       {Row{Kind::drone, 1, 600, 1800}, Row{Kind::drone, 4, 600, 1200}, Row{Kind::drone, 8, 600, 400},
        Row{Kind::drone, 99, 600, 400}, Row{Kind::bomber, 3, 2300, 4700}, Row{Kind::bomber, 10, 2300, 4000},
        Row{Kind::bomber, 99, 2300, 1500}, Row{Kind::fighter, 5, 1500, 3500},
        Row{Kind::fighter, 10, 1500, 3000}, Row{Kind::fighter, 99, 1500, 1500}}) {
    const auto enemies = Rig{practice(Mode::orbit, row.level)}.arrivals(row.kind, ticks_from_seconds(13));
    ASSERT_GE(enemies.size(), 3);
    for (int index = 0; const Actor& enemy : enemies)
      EXPECT_EQ(enemy.age * 20, row.first_ms + index++ * row.every_ms) << "level " << row.level;
  }
  EXPECT_TRUE(Rig{practice(Mode::orbit, 2)}.arrivals(Kind::bomber, 1000).empty());
  EXPECT_TRUE(Rig{practice(Mode::orbit, 4)}.arrivals(Kind::fighter, 1000).empty());
}

TEST(Orbit, EachEnemyScoresItsPoints) {
  for (const auto& [kind, points] : {std::pair{Kind::drone, 5}, {Kind::bomber, 12}, {Kind::fighter, 20}}) {
    Rig rig;
    rig.shoot(*rig.find(rig.put({.kind = kind, .pos = px(100, 100), .size = px(40, 40)})));
    EXPECT_EQ(rig.status().score, points);
    EXPECT_EQ(rig.status().remaining, 9);
  }
}

TEST(Orbit, DronesGoStraightDownFasterEachLevel) {
  Units slower = 0;
  for (int level = 1; level <= 20; ++level) {
    const Vec2 vel = Rig{{.level = level}}.await(Kind::drone).vel;
    EXPECT_EQ(vel.x, 0);
    EXPECT_GT(vel.y, slower);
    slower = vel.y;
  }
  EXPECT_EQ(Rig{}.await(Kind::drone).vel.y, px_per_second(100));
}

TEST(Orbit, ADroneThatLeavesTheBottomCostsALife) {
  Rig rig;
  rig.hush();
  rig.put(drone_at(px(100, 722), px(0, 2)));
  EXPECT_EQ(rig.run_until([&] { return rig.status().lives == 2; }), 10);
  EXPECT_EQ(rig.count(Kind::drone), 0);
}

// Where the first alien of a kind goes in its first half minute, and the ages at which it drops plasma.
struct Track {
  Actor first;
  Vec2 low = kViewSize;  // Of its top-left corner, once it has turned.
  Vec2 high;
  std::set<std::pair<Units, Units>> speeds;
  std::vector<Tick> drops;
};

Track track(Kind kind, int level) {
  Rig rig{practice(Mode::orbit, level)};
  Track track{.first = rig.await(kind)};
  rig.placed.insert(track.first.id);
  rig.hush();
  rig.avatar().shield = ticks_from_seconds(60);
  bool turned_back = false;
  for (Tick tick = 0; tick < ticks_from_seconds(30); ++tick) {
    const bool dropped = !rig.arrivals(Kind::plasma, 1).empty();
    const Actor& alien = *rig.find(track.first.id);
    if (dropped) track.drops.push_back(alien.age);
    track.speeds.emplace(std::abs(alien.vel.x), std::abs(alien.vel.y));
    turned_back = turned_back || alien.vel.y < 0;
    const Vec2 corner = alien.top_left();
    if (turned_back) track.low = {std::min(track.low.x, corner.x), std::min(track.low.y, corner.y)};
    track.high = {std::max(track.high.x, corner.x), std::max(track.high.y, corner.y)};
  }
  return track;
}

void expect_plasma_every_two_seconds(const Track& track) {
  ASSERT_EQ(track.drops.size(), 15);
  for (Tick due_at = 0; const Tick age : track.drops) EXPECT_EQ(age, due_at += 100);
}

TEST(Orbit, ABomberIs60PixelsAndTurnsBackAtTheBottomAndTheTop) {
  const Track bomber = track(Kind::bomber, 3);
  EXPECT_EQ(bomber.first.size, px(60, 60));
  EXPECT_EQ(bomber.first.vel, Rig{{.level = 3}}.await(Kind::drone).vel * 8 / 10);
  EXPECT_EQ(bomber.speeds.size(), 1);
  EXPECT_NEAR(bomber.low.y, 0, bomber.first.vel.y);
  EXPECT_NEAR(bomber.high.y, px(660), bomber.first.vel.y);
  expect_plasma_every_two_seconds(bomber);
}

TEST(Orbit, AFighterBouncesAt350OnEachAxisAtEveryLevel) {
  for (const int level : {5, 40}) {
    const Track fighter = track(Kind::fighter, level);
    constexpr Units kStep = px_per_second(350);
    EXPECT_EQ(fighter.first.vel, (Vec2{kStep, kStep}));
    EXPECT_EQ(fighter.speeds.size(), 1);
    for (const Units overshoot : {px(10) - fighter.low.x, px(10) - fighter.low.y, fighter.high.x - px(1230),
                                  fighter.high.y - px(620)}) {
      EXPECT_GE(overshoot, 0);
      EXPECT_LT(overshoot, kStep);
    }
    expect_plasma_every_two_seconds(fighter);
  }
}

TEST(Orbit, PlasmaFallsStraightDownAndIsGone20PixelsBelowTheField) {
  EXPECT_EQ(Rig{{.level = 5}}.await(Kind::plasma).vel, (Vec2{0, px_per_second(300)}));
  Rig rig;
  rig.hush();
  const ActorId plasma = rig.put(plasma_at(px(100, 708), px(0, 1)));
  rig.run(39);
  EXPECT_EQ(rig.find(plasma)->top_left().y, px(739));
  rig.run(1);
  EXPECT_EQ(rig.find(plasma), nullptr);
  EXPECT_EQ(rig.status().lives, 3);
}

TEST(Orbit, PlasmaCostsALifeAndIsSpentOnlyOnAnUnshieldedShip) {
  for (const Tick shield : {0, 100}) {
    Rig rig;
    rig.avatar().shield = shield;
    rig.put(plasma_at(rig.avatar().pos, px(0, 6)));
    rig.run(1);
    EXPECT_EQ(rig.status().lives, shield == 0 ? 2 : 3);
    EXPECT_EQ(rig.count(Kind::plasma), shield == 0 ? 0 : 1);
  }
}

TEST(Orbit, TouchingAnAlienDoesNoHarm) {
  Rig rig;
  rig.hush();
  for (const Kind kind : {Kind::drone, Kind::bomber, Kind::fighter})
    rig.put({.kind = kind, .pos = rig.avatar().pos, .size = px(44, 44)});
  rig.run(50);
  EXPECT_EQ(rig.status().lives, 3);
  EXPECT_EQ(rig.game.world.actors.size(), 4);
}

Actor meteor_at(Vec2 pos) {
  Actor meteor = Rig{practice(Mode::orbit, 2)}.await(Kind::meteor);
  meteor.pos = pos;
  return meteor;
}

TEST(Orbit, AMeteorTakesEachShotsDamageAndScoresButIsNoKill) {
  Rig rig;
  rig.hush();
  const ActorId meteor = rig.put(meteor_at(px(100, 100)));
  rig.shoot(*rig.find(meteor), 0, 2);
  EXPECT_EQ(rig.find(meteor)->health, 1);
  rig.shoot(*rig.find(meteor));
  EXPECT_EQ(rig.find(meteor), nullptr);
  EXPECT_EQ(rig.status().score, 8);
  EXPECT_EQ(rig.player().kills, 0);
  EXPECT_EQ(rig.status().remaining, 10);
}

TEST(Orbit, AMeteorCostsALifeOnlyIfItHits) {
  for (const int x : {100, 640}) {
    Rig rig;
    rig.hush();
    rig.put(meteor_at(px(x, 500)));
    rig.run(200);
    EXPECT_EQ(rig.count(Kind::meteor), 0);
    EXPECT_EQ(rig.status().lives, x == 640 ? 2 : 3);
  }
}

Rig after_catching(Kind pickup) {
  Rig rig;
  rig.hush();
  rig.put({.kind = pickup, .pos = rig.avatar().pos, .size = px(32, 32)});
  rig.run(1);
  EXPECT_EQ(rig.count(pickup), 0);
  rig.hold(button::kFire);
  return rig;
}

TEST(PickUps, OneMakesShotsFasterForAWhile) {
  Rig rig = after_catching(Kind::faster_shots);
  EXPECT_EQ(rig.arrivals(Kind::rocket, kBoostTime).front().vel.y, -px_per_second(1024));
  EXPECT_EQ(rig.arrivals(Kind::rocket, 20).front().vel.y, -px_per_second(640));
}

TEST(PickUps, RapidFireShortensTheCooldown) {
  EXPECT_EQ(after_catching(Kind::rapid_fire).arrivals(Kind::rocket, 90).size(), 10);
}

TEST(PickUps, SpreadShotFiresAFanOfThree) {
  const auto fan = after_catching(Kind::spread_shot).arrivals(Kind::rocket, 1);
  ASSERT_EQ(fan.size(), 3);
  EXPECT_LT(fan[0].vel.x, 0);
  EXPECT_EQ(fan[1].vel.x, 0);
  EXPECT_GT(fan[2].vel.x, 0);
}

TEST(PickUps, ACellShieldsAndAnExtraLifeGoesToThePool) {
  EXPECT_EQ(after_catching(Kind::shield_cell).avatar().shield, ticks_from_seconds(8));
  EXPECT_EQ(after_catching(Kind::extra_life).status().lives, 4);
}

TEST(PickUps, FasterShotsComeInLevelOneAndAllFiveLater) {
  EXPECT_FALSE(Rig{}.arrivals(Kind::faster_shots, 300).empty());
  Rig rig{{.level = 4}};
  std::set<Kind> kinds;
  for (int draw = 0; draw < 200; ++draw) kinds.insert(orbit::choose_pickup(rig.game));
  EXPECT_EQ(kinds.size(), 5);
}

}  // namespace
}  // namespace perigee
