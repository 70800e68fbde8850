// A program that this one starts and that ends with it. The child is to stop when its standard input
// closes, which happens however this process ends.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace perigee {

class ChildProcess {
 public:
  struct Command {
    std::filesystem::path program;  // Looked for on the PATH if it has no folder.
    std::vector<std::string> arguments;
    std::vector<std::string> environment;  // NAME=value, and all that the child gets.
    std::filesystem::path log;             // Replaced by its standard error.
  };

  // Throws std::system_error if it cannot be started.
  explicit ChildProcess(const Command& command);
  // Waits for it to stop, and kills it if it will not.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // The first line of its standard output, once all of that has come. Never blocks.
  [[nodiscard]] std::optional<std::string> first_line();
  [[nodiscard]] bool running();

 private:
  int id_ = 0;
  int channel_ = -1;
  std::string output_;
};

// The program of that name beside the running one, or else the bare name.
[[nodiscard]] std::filesystem::path sibling_program(const std::string& name);

// This process's environment, without the variables whose names start with `prefix`.
[[nodiscard]] std::vector<std::string> environment_without(std::string_view prefix);

}  // namespace perigee
