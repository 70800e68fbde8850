#include <unistd.h>

#include <regex>

#include "common/io/files.hpp"
#include "tests/e2e_hosting/hosting.hpp"

namespace perigee {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A refusal to start is one line.
std::string refusal(const Words& command) {
  const Outcome outcome = outcome_of(command);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
  return outcome.errors;
}

TEST(Start, ASecondServerIsToldWhatItCannotShareAndTheCure) {
  const TestServer first;
  const TemporaryFolder other;
  const auto with = [&](const Words& flags) {
    return refusal(server_command(on_loopback(other.path()) + flags));
  };
  EXPECT_THAT(with({"--data-dir", first.data.path()}),
              AllOf(HasSubstr("Another server"), HasSubstr("--data-dir")));
  EXPECT_THAT(with({"--port", std::to_string(first.port)}), AllOf(HasSubstr("in use"), HasSubstr("--port")));
  EXPECT_THAT(with({"--http", "127.0.0.1:" + std::to_string(first.http_port)}),
              AllOf(HasSubstr("in use"), HasSubstr("--http off")));
  EXPECT_EQ(outcome_of(server_command({"health", "--data-dir", first.data.path()})).status, 0);
}

TEST(Start, AnUnwritableDataDirectoryIsNamedWithTheUserAndTheCure) {
  const TemporaryFolder folder;
  const fs::path copy = folder.path() / "perigee-server";
  const fs::path data = folder.path() / "data";
  fs::copy(program("perigee-server"), copy);
  fs::create_directory(data);
  fs::permissions(data, fs::perms{0555});
  // Root can write anywhere.
  const std::string user = std::to_string(geteuid() == 0 ? 4711 : geteuid());
  const Words as_user = geteuid() == 0 ? Words{"setpriv", "--reuid", user} : Words{};
  EXPECT_THAT(refusal(as_user + Words{copy} + on_loopback(data)),
              AllOf(HasSubstr("User " + user), HasSubstr("chown -R " + user + " " + data.string())));
}

TEST(Start, AConfigurationWithAMistakeIsNamedAndLeftAsItIs) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "server.toml";
  replace_file(file, "name = 'x'\nprot = 1\n");
  EXPECT_THAT(refusal(server_command(on_loopback(folder.path()) + Words{"--config", file})),
              HasSubstr("server.toml:2: prot"));
  EXPECT_EQ(read_file(file, 99), "name = 'x'\nprot = 1\n");
}

TEST(Start, TheLogSaysHowToJoinAndTheSettingsInForceWithoutSecrets) {
  TestServer server{
      {"--public-address", "play.example:4000", "--password", "swordfish", "--max-clients", "9"}};
  stop(server.process);
  EXPECT_THAT(server.process.errors(), AllOf(HasSubstr("perigee://play.example:4000/#" + server.fingerprint),
                                             HasSubstr("max-clients=9"), Not(HasSubstr("swordfish"))));
}

TEST(Start, EveryExamplePublishesTheGamesPortAsUdp) {
  const std::regex without_udp{R"((28700\}?:(\$\{PERIGEE_PORT:-)?|EXPOSE |allow )28700(?!\}?/udp))"};
  for (const char* file : {"README.md", "docs/hosting.md", "docker/Dockerfile", "docker/compose.yaml"}) {
    const std::string text = read_file(fs::path{PERIGEE_SOURCE} / file, 1 << 20).value_or("");
    EXPECT_FALSE(std::regex_search(text, without_udp)) << file;
  }
}

}  // namespace
}  // namespace perigee
