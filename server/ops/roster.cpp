#include "server/ops/roster.hpp"

#include <spdlog/fmt/fmt.h>

#include "common/core/text.hpp"
#include "common/io/resolver.hpp"

namespace perigee {
namespace {

// As the log shows a key.
constexpr std::size_t kShortestKeyPrefix = 8;

template <class Test>
Roster those_who(const Roster& roster, Test test) {
  Roster found;
  std::ranges::copy_if(roster, std::back_inserter(found), test);
  return found;
}

}  // namespace

Roster roster_of(const Server& server) {
  Roster roster;
  for (const auto& [id, visitor] : server.visitors()) {
    const Connection& connection = visitor->connection();
    Person& person = roster.emplace_back(Person{visitor->key(), visitor->name, "", "browsing",
                                                connection.remote().ip, connection.stats().round_trip});
    if (visitor->match == nullptr) continue;
    person.match = visitor->match->state().name;
    person.role = visitor->seat == kNoSeat ? "watching" : "playing";
  }
  for (const auto& match : server.matches()) {
    const auto& present = match->audience().visitors();
    for (const Player& player : match->world().players) {
      const auto& key = match->state().keys[static_cast<std::size_t>(player.seat)];
      if (key && std::ranges::find(present, player.seat, &Visitor::seat) == present.end())
        roster.push_back({*key, player.name, match->state().name, "away"});
    }
  }
  return roster;
}

Roster find_people(const Roster& roster, const std::string& who) {
  const std::string folded = fold_text(who);
  const auto ip = parse_ip(who);
  Roster found = those_who(roster, [&](const Person& person) {
    if (ip) return person.ip && person.ip->host() == ip->host();
    return folded.size() >= kShortestKeyPrefix && fingerprint(person.key).starts_with(folded);
  });
  if (found.empty() && !ip)
    found = those_who(roster, [&](const Person& person) { return fold_text(person.name) == folded; });
  if (found.empty())
    throw std::runtime_error{fmt::format("Nobody here is {:?}. `admin players` lists who is.", who)};
  if (!ip && std::ranges::count(found, found.front().key, &Person::key) != std::ssize(found)) {
    throw std::runtime_error{
        fmt::format("{:?} could be more than one person. Give the key that `admin players` shows.", who)};
  }
  return found;
}

void kick_out(Server& server, const Roster& people, Time now) {
  std::set<Key> keys;
  for (const Person& person : people) keys.insert(person.key);
  constexpr std::string_view kDetail = "The server's host put you out.";
  for (const auto& [id, visitor] : server.visitors()) {
    if (keys.contains(visitor->key())) Server::expel(*visitor, pb::Farewell::KICKED, kDetail, now);
  }
  for (const auto& match : server.matches())
    match->unseat_all([&](const Key& key, const Ip& /*ip*/) { return keys.contains(key); },
                      pb::Farewell::KICKED, now);
}

}  // namespace perigee
