#include "common/io/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "common/io/loop.hpp"

namespace perigee {
namespace {

using namespace std::chrono_literals;

constexpr Duration kTimeToStop = 5s;
constexpr std::size_t kMaxLine = 4096;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

ChildProcess::ChildProcess(const Command& command) {
  const auto fail = [&command](int cause) {
    throw std::system_error{cause, std::generic_category(), "Cannot start " + command.program.string()};
  };
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
  channel_ = ends[0];

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, command.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   S_IRUSR | S_IWUSR);
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = command.environment;
  arguments.insert(arguments.begin(), command.program.string());
  const int cause = posix_spawnp(&id_, command.program.c_str(), &actions, nullptr,
                                 pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (cause == 0) return;
  close(channel_);
  fail(cause);
}

ChildProcess::~ChildProcess() {
  shutdown(channel_, SHUT_WR);
  const Time deadline = clock_now() + kTimeToStop;
  while (running()) {
    if (clock_now() > deadline) kill(id_, SIGKILL);
    std::this_thread::sleep_for(2ms);
  }
  close(channel_);
}

std::optional<std::string> ChildProcess::first_line() {
  std::array<char, kMaxLine> block{};
  const ssize_t count = recv(channel_, block.data(), kMaxLine - output_.size(), MSG_DONTWAIT);
  if (count > 0) output_.append(block.data(), static_cast<std::size_t>(count));
  const std::size_t end = output_.find('\n');
  return end != std::string::npos ? std::optional{output_.substr(0, end)} : std::nullopt;
}

bool ChildProcess::running() {
  if (id_ != 0 && waitpid(id_, nullptr, WNOHANG) != 0) id_ = 0;
  return id_ != 0;
}

std::filesystem::path sibling_program(const std::string& name) {
  std::error_code ignored;
  const auto sibling = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / name;
  return std::filesystem::exists(sibling, ignored) ? sibling : std::filesystem::path{name};
}

std::vector<std::string> environment_without(std::string_view prefix) {
  std::vector<std::string> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view{*variable}.starts_with(prefix)) kept.emplace_back(*variable);
  }
  return kept;
}

}  // namespace perigee
