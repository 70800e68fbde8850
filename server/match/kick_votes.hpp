// Votes to put a player out of a match. More than half of its people, and at least two, must agree.
#pragma once

#include <array>
#include <bitset>
#include <utility>

#include "server/match/holds.hpp"

namespace perigee {

constexpr Tick kKickVoteLifetime = ticks_from_seconds(30);

class KickVotes {
 public:
  struct Tally {
    int votes = 0;
    int needed = 0;
  };

  Tally cast(const World& world, Seat voter, Seat target) {
    Vote& vote = votes_[static_cast<std::size_t>(target)];
    if (vote.voters.none()) vote.opened = world.tick;
    vote.voters.set(static_cast<std::size_t>(voter));
    // Those who cannot be heard count too, or a hiccup would leave a player at the mercy of one vote.
    const auto people = static_cast<int>(std::ranges::count(world.players, false, &Player::bot));
    const int least = find_player(world, target)->bot ? 1 : 2;
    return {static_cast<int>(vote.voters.count()), std::max(people / 2 + 1, least)};
  }

  // Ends the vote against `target` if its time is up, and says so.
  bool expire(Seat target, Tick tick) {
    Vote& vote = votes_[static_cast<std::size_t>(target)];
    if (vote.voters.none() || tick - vote.opened < kKickVoteLifetime) return false;
    vote = {};
    return true;
  }

  // Drops the votes by and against a player who has gone. Says whether there was one against.
  bool forget(Seat seat) {
    for (Vote& vote : votes_) vote.voters.reset(static_cast<std::size_t>(seat));
    return std::exchange(votes_[static_cast<std::size_t>(seat)], {}).voters.any();
  }

 private:
  struct Vote {
    std::bitset<kMaxSeats> voters;
    Tick opened = 0;
  };

  std::array<Vote, kMaxSeats> votes_;
};

}  // namespace perigee
