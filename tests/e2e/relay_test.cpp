// One real bot alone in a real match, on the bad link, through what can befall a connection.

#include "tests/support/relay.hpp"

#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/test_server.hpp"

namespace perigee {
namespace {

using namespace std::chrono_literals;

class Relayed : public testing::Test {
 protected:
  Relayed() {
    start_bot();
    EXPECT_TRUE(eventually([this] { return server.figure("/matches/0/score") > 0; }));
  }

  void start_bot() {
    bot.emplace(bot_command(relay.address(), {"--difficulty", "easy", "--keys", keys.path()}));
  }

  void outage(Duration length) {
    relay.set_link({.loss_percent = 100});
    std::this_thread::sleep_for(length);
    relay.set_link(kBadLink);
  }

  void expect_the_same_game_goes_on_after(const std::function<void()>& trouble, int disconnects) {
    const auto before = server.status()["matches"][0];
    trouble();
    const auto score = server.figure("/matches/0/score");
    EXPECT_GE(score, before["score"]);
    ASSERT_TRUE(eventually([&] { return server.figure("/matches/0/score") > score + 5; }));
    const auto matches = server.status()["matches"];
    ASSERT_EQ(matches.size(), 1U);
    ASSERT_EQ(matches[0]["players"].size(), 1U);
    EXPECT_EQ(matches[0]["players"][0]["score"], matches[0]["score"]);
    EXPECT_GE(matches[0]["lives"], before["lives"]);
    bot->signal(SIGINT);
    const auto report = bot_report(*bot);
    EXPECT_EQ(report["disconnects"], disconnects);
    EXPECT_EQ(report["state_mismatches"], 0);
  }

  TestServer server;
  Relay relay{server.port, kBadLink};
  TemporaryFolder keys;
  std::optional<Process> bot;
};

TEST_F(Relayed, AShortOutage) {
  expect_the_same_game_goes_on_after([this] { outage(3s); }, 0);
}

TEST_F(Relayed, ALongOutage) {
  expect_the_same_game_goes_on_after([this] { outage(30s); }, 1);
}

TEST_F(Relayed, ANewAddress) {
  expect_the_same_game_goes_on_after([this] { relay.change_address(); }, 0);
}

TEST_F(Relayed, AKilledClient) {
  expect_the_same_game_goes_on_after([this] { start_bot(); }, 0);
}

}  // namespace
}  // namespace perigee
