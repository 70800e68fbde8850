// The servers that a player has been to or has marked <-> the text of servers.toml.
#pragma once

#include <vector>

#include "common/net/invite.hpp"

namespace perigee {

struct KnownServer {
  Invite address;  // With the key that it had, if it has been joined, and no match.
  std::string name;
  bool favourite = false;

  friend bool operator==(const KnownServer&, const KnownServer&) = default;
};

// Past this, the one visited longest ago that is no favourite is forgotten.
constexpr std::size_t kMaxKnownServers = 500;

[[nodiscard]] inline bool same_server(const Invite& a, const Invite& b) {
  return a.host == b.host && a.port == b.port;
}

struct KnownServers {
  std::vector<KnownServer> newest_first;

  [[nodiscard]] const KnownServer* find(const Invite& address) const;

  // Keeps the key of the first visit: only `trust` replaces one.
  void visit(const Invite& address, const std::string& name);
  void trust(const Invite& address);
  void set_favourite(const Invite& address, const std::string& name, bool favourite);
  void forget(const Invite& address);

  friend bool operator==(const KnownServers&, const KnownServers&) = default;
};

// Throws std::invalid_argument with the line.
[[nodiscard]] KnownServers parse_known_servers(std::string_view text);
[[nodiscard]] std::string to_toml(const KnownServers& servers);

}  // namespace perigee
