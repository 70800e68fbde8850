// The perigee-server that a window starts for Play and Host, and that stops with it.
#pragma once

#include "common/io/child_process.hpp"
#include "common/io/loop.hpp"
#include "common/net/invite.hpp"

namespace perigee {

struct Hosting {
  bool open = false;  // To other machines, on the usual port if that is free. Otherwise on loopback alone.
  std::string name;
  std::string password;
};

class LocalServer {
 public:
  LocalServer(Loop& loop, const std::filesystem::path& folder, const Hosting& hosting);

  // Never blocks.
  void update();

  // On loopback, once it is ready.
  [[nodiscard]] const std::optional<Invite>& address() const { return address_; }
  // Why it did not start or has stopped; empty while all is well.
  [[nodiscard]] const std::string& error() const { return error_; }
  [[nodiscard]] bool open() const { return open_; }

 private:
  std::filesystem::path log_;
  bool open_;
  std::optional<ChildProcess> process_;
  std::optional<Invite> address_;
  std::string error_;
};

}  // namespace perigee
