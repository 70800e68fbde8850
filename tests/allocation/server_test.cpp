#include <gtest/gtest.h>

#include "server/store/archive.hpp"
#include "tests/allocation/counter.hpp"
#include "tests/support/setups.hpp"
#include "tests/support/temporary_folder.hpp"

namespace perigee {
namespace {

using namespace std::chrono_literals;

TEST(Server, ASteadyTickAllocatesNothingFromDatagramsInToRecordingAndDatagramsOut) {
  const TemporaryFolder folder;
  Simulation simulation;
  Archive archive{simulation.server(), {.data_dir = folder.path()}};
  std::size_t by_server = 0;
  simulation.around_server = [&](const std::function<void()>& work) {
    const std::size_t before = allocations();
    work();
    archive.tick();
    by_server += allocations() - before;
  };
  simulation.after_tick = [&archive] { archive.wait(); };

  // Storage grows at each new peak, so the peak comes first: twice the team, on a worse link.
  std::vector<SimulatedClient*> team;
  team.reserve(kMaxSeats);
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    team.push_back(&simulation.add(
        {.join = {.settings = endless(Mode::orbit, 6)}, .link = kBadLink, .pilot = PilotKind::busy}));
  }
  simulation.run(30s);
  for (std::size_t index = 0; index < team.size(); ++index) {
    team[index]->set_link(kPerfectLink);
    if (index >= 8) team[index]->client.change_role(pb::Join::SPECTATOR, team[index]->now());
  }
  simulation.run(10s);
  ASSERT_GT(std::exchange(by_server, 0), 0U);

  const std::int32_t score = simulation.world().status.score;
  simulation.run(60s);
  EXPECT_EQ(by_server, 0U);
  EXPECT_GT(simulation.world().status.score, score + 1000);
}

}  // namespace
}  // namespace perigee
