#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "common/io/files.hpp"
#include "common/io/loop.hpp"

namespace perigee {
namespace {

constexpr std::size_t kMaxOutput = 64 << 20;

void redirect(int descriptor, const char* path, int flags) {
  dup2(open(path, flags | O_CLOEXEC, 0600), descriptor);
}

}  // namespace

bool eventually(const std::function<bool()>& done, Duration limit) {
  for (const Time end = clock_now() + limit; !done();
       std::this_thread::sleep_for(std::chrono::milliseconds{20})) {
    if (clock_now() > end) return false;
  }
  return true;
}

std::string program(const std::string& name) { return std::string{PERIGEE_PROGRAMS} + "/" + name; }

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Process::Process(const Words& command, const Words& environment) {
  Words words = Words{"env"} + environment + command;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::string output_path = folder_.path() / "output";
  const std::string errors_path = folder_.path() / "errors";

  id_ = fork();
  if (id_ < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
  redirect(STDOUT_FILENO, output_path.c_str(), O_WRONLY | O_CREAT);
  redirect(STDERR_FILENO, errors_path.c_str(), O_WRONLY | O_CREAT);
  execv("/usr/bin/env", arguments.data());
  _exit(127);
}

Process::~Process() {
  if (!running()) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::signal(int number) {
  if (running()) kill(id_, number);
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

int Process::wait(Duration limit) {
  if (!eventually([this] { return !running(); }, limit))
    throw std::runtime_error{"still running: " + errors()};
  return *status_;
}

std::string Process::output() const { return read_file(folder_.path() / "output", kMaxOutput).value_or(""); }
std::string Process::errors() const { return read_file(folder_.path() / "errors", kMaxOutput).value_or(""); }

}  // namespace perigee
