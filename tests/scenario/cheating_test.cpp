#include <gtest/gtest.h>

#include "common/sync/setup_codec.hpp"
#include "common/world/avatar.hpp"
#include "common/world/columns.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/setups.hpp"

namespace perigee {
namespace {

using namespace std::chrono_literals;

std::string greeting_for(const GameSettings& settings) {
  pb::Join join;
  *join.mutable_settings() = encode_settings(settings);
  return join.SerializeAsString();
}

void send_inputs(RawClient& cheat, Tick first, const std::vector<Input>& inputs) {
  pb::Inputs message;
  message.set_first_tick(first);
  encode_inputs(inputs, message);
  cheat.send_payload(as_bytes(message.SerializeAsString()));
}

TEST(Cheating, ExtraAndImpossibleInputsMoveAndFireNoFaster) {
  Simulation simulation;
  RawClient cheat{simulation, as_bytes(greeting_for(endless()))};
  Random random{1};
  Units fastest = 0;
  Units last_x = kViewSize.x / 2;
  simulation.after_tick = [&] {
    const World& world = simulation.world();
    const std::int32_t heading = world.tick / 40 % 2 == 0 ? button::kLeft : button::kRight;
    for (int packet = 0; packet < 2; ++packet) {
      const Input wild{heading | button::kFire | 0xff00, random.between(-99999, 99999),
                       random.between(-99999, 99999)};
      send_inputs(cheat, world.tick + random.between(-5, 1), std::vector(7, wild));
    }
    if (const Actor* ship = find_avatar(world, 0))
      fastest = std::max(fastest, std::abs(ship->pos.x - std::exchange(last_x, ship->pos.x)));
  };
  ASSERT_TRUE(simulation.run_until([&] { return simulation.world().status.phase == Phase::playing; }));
  simulation.run(6s);
  EXPECT_EQ(fastest, kShipSpeed);
  EXPECT_LE(simulation.world().players[0].shots, 6000 / 300 + 1);
  EXPECT_GE(simulation.world().players[0].shots, 6000 / 300);
}

// A ship that stands still is under the same plasma whenever it claims to be looking.
TEST(Cheating, AFalseViewTimeOnlyPutsAHitOffAndNeverPastTheCap) {
  const auto first_hit = [](const std::function<Lag(Tick)>& claim) {
    Simulation simulation{{}, 3};
    RawClient cheat{simulation, as_bytes(greeting_for(endless(Mode::orbit, 12)))};
    simulation.after_tick = [&] {
      send_inputs(cheat, simulation.world().tick + 1, {{.lag = claim(simulation.world().tick)}});
    };
    EXPECT_TRUE(simulation.run_until([&] { return simulation.world().players[0].deaths > 0; }, 2min));
    return simulation.world().tick;
  };
  const Tick honest = first_hit([](Tick) { return 0; });
  for (const auto& claim : std::vector<std::function<Lag(Tick)>>{
           [](Tick) { return 1 << 20; }, [](Tick tick) { return tick % 2 * kMaxLag; },
           [](Tick tick) { return tick / 30 % 2 * kMaxLag; }}) {
    const Tick hit = first_hit(claim);
    EXPECT_GE(hit, honest);
    EXPECT_LE(hit, honest + ticks_from_ms(500))
        << "its round trip is nil, so it gets only the allowance for buffers";
  }
}

TEST(Cheating, FallingSilentOnPurposeKeepsNobodyShieldedWhileTheyPlay) {
  for (const Tick period : {16, 17, 20, 30}) {
    Simulation simulation;
    simulation.join({.join = {.settings = endless()}, .pilot = PilotKind::busy});
    RawClient cheat{simulation, as_bytes(greeting_for(endless()))};
    int active = 0;
    int shielded = 0;
    simulation.after_tick = [&] {
      const World& world = simulation.world();
      if (world.tick % period == 0) send_inputs(cheat, world.tick + 1, {{.buttons = button::kFire}});
      if (world.tick < ticks_from_seconds(5) || !world.players[1].connected) return;
      ++active;
      shielded += find_avatar(world, 1)->shield > 0 ? 1 : 0;
    };
    simulation.run(15s);
    EXPECT_LT(shielded, active / 2) << period;
  }
}

TEST(Cheating, JunkAndReplayedAlteredOrCutPacketsChangeNothing) {
  const auto play = [](bool disturbed) {
    Simulation simulation;
    SimulatedClient& member = simulation.join(player_in("m", PilotKind::skilled));
    std::vector<Bytes> captured;
    member.on_send = [&](ByteView datagram) { captured.emplace_back(datagram.begin(), datagram.end()); };
    Random random{1};
    simulation.after_tick = [&] {
      for (int count = 0; count < 20 && disturbed && captured.size() > 2; ++count) {
        // Not the last two, which may be on their way still.
        Bytes packet = captured[random.next() % (captured.size() - 2)];
        if (count % 4 == 1)
          packet[random.next() % packet.size()] ^= static_cast<std::uint8_t>(random.between(1, 255));
        if (count % 4 >= 2) packet.resize(random.next() % (count % 4 == 2 ? packet.size() : 1500));
        if (count % 4 == 3)
          std::ranges::generate(packet, [&] { return static_cast<std::uint8_t>(random.next()); });
        simulation.server().receive({random.percent(50) ? member.address : RawClient::kAddress}, packet,
                                    simulation.now());
      }
    };
    simulation.run(20s);
    EXPECT_GT(simulation.world().status.score, 0);
    EXPECT_EQ(simulation.server().listener_stats().packets_ignored > 15'000, disturbed);
    return world_hash(simulation.world());
  };
  EXPECT_EQ(play(true), play(false));
}

}  // namespace
}  // namespace perigee
