// What the tests of the real server's hosting share.
#pragma once

#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/test_server.hpp"

namespace perigee {

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

inline Words server_command(const Words& arguments) { return Words{program("perigee-server")} + arguments; }

inline Words on_loopback(const std::filesystem::path& data_dir) {
  return {"--bind", "127.0.0.1", "--port", "0", "--http", "off", "--data-dir", data_dir};
}

inline Outcome outcome_of(const Words& command) {
  Process process{command};
  const int status = process.wait();
  return {status, process.output(), process.errors()};
}

inline bool logs(const Process& process, std::string_view text) {
  return eventually([&] { return process.errors().find(text) != std::string::npos; });
}

inline bool exceeds(const TestServer& server, const std::string& figure, std::int64_t value) {
  return eventually([&] { return server.figure("/matches/0/" + figure) > value; }, 3 * kPatience);
}

inline int stop(Process& process, int signal = SIGTERM) {
  process.signal(signal);
  return process.wait();
}

}  // namespace perigee
