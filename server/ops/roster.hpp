// Everyone whom a server knows at one moment, connected or with a seat held, as its host sees them.
#pragma once

#include "server/match/server.hpp"

namespace perigee {

struct Person {
  Key key{};
  std::string name;
  std::string match;
  std::string_view role;
  std::optional<Ip> ip;  // None while their seat is being held.
  Duration round_trip{};
};

using Roster = std::vector<Person>;

[[nodiscard]] Roster roster_of(const Server& server);

// Everyone at an address; or the one whose key starts with those 8 or more digits; or else the one of that
// name, since a player chooses their name and could pose as another's key. Throws std::runtime_error if
// that is nobody, or could be several.
[[nodiscard]] Roster find_people(const Roster& roster, const std::string& who);

// Ends their connections and frees their seats.
void kick_out(Server& server, const Roster& people, Time now);

}  // namespace perigee
