#include "server/ops/match_keeper.hpp"

#include <spdlog/spdlog.h>

#include "common/io/files.hpp"

namespace perigee {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = std::size_t{512} << 20U;

LevelStart start_at(const World& world) { return {world.tick, world.status, world.players}; }

bool same_level(const Status& a, const Status& b) {
  return a.game == b.game && a.level == b.level && a.over() == b.over();
}

class Checkpoints final : public MatchObserver {
 public:
  Checkpoints(MatchFile& file, std::uint64_t id, const MatchState& match, LevelStart start)
      : file_{file}, id_{id}, start_{std::move(start)}, keys_{match.keys} {}

  void on_snapshot(const MatchState& match, Feed& /*live*/, Time /*now*/) override {
    if (follow(match)) file_.put(id_, encode_match(match, start_, Detail::level_start));
  }

  void on_close(const MatchState& match, Closing closing, Time /*now*/) override {
    if (closing == Closing::ended) return file_.put(id_, std::nullopt);
    follow(match);
    file_.put(id_, encode_match(match, start_, Detail::whole));
  }

 private:
  // True if what was saved is out of date.
  bool follow(const MatchState& match) {
    const World& world = match.game.world;
    if (!same_level(start_.status, world.status)) {
      start_ = start_at(world);
    } else if (keys_ != match.keys || seats_taken_ != world.players.size()) {
      std::erase_if(start_.players, [&](const Player& player) {
        const auto seat = static_cast<std::size_t>(player.seat);
        return keys_[seat] != match.keys[seat] || find_player(world, player.seat) == nullptr;
      });
    } else {
      return false;
    }
    keys_ = match.keys;
    seats_taken_ = world.players.size();
    return true;
  }

  MatchFile& file_;
  std::uint64_t id_;
  LevelStart start_;
  decltype(MatchState::keys) keys_;
  std::optional<std::size_t> seats_taken_;
};

void set_aside(const fs::path& path, std::string_view cause) {
  fs::path kept;
  for (int number = 1; kept.empty() || fs::exists(kept); ++number)
    kept = fmt::format("{}.kept-{}", path.string(), number);
  fs::rename(path, kept);
  spdlog::error("Not every match in {} can go on, since {}. The file is kept as {}.", path.string(), cause,
                kept.filename().string());
}

std::vector<RestoredMatch> load(const fs::path& path) {
  std::vector<RestoredMatch> matches;
  const auto content = read_file(path, kMaxFileBytes);
  if (!content) return matches;
  try {
    const std::vector<std::string> entries = unpack_matches(*content);
    for (const std::string& entry : entries) {
      if (auto match = decode_match(entry)) matches.push_back(std::move(*match));
    }
    if (matches.size() < entries.size()) throw std::runtime_error{"this release cannot play some of them"};
  } catch (const std::runtime_error& error) {
    set_aside(path, error.what());
  }
  return matches;
}

// By the numbers that they are about to get, so that no early write can leave one out.
MatchFile::Entries encode_all(const std::vector<RestoredMatch>& matches) {
  MatchFile::Entries entries;
  for (const auto& [state, start, detail] : matches)
    entries.emplace(entries.size(), encode_match(state, start, detail));
  return entries;
}

}  // namespace

MatchKeeper::MatchKeeper(const fs::path& path) : saved_{load(path)}, file_{path, encode_all(saved_)} {}

void MatchKeeper::attach(Server& server, Time now) {
  server.observe_matches([this](const MatchState& match) {
    return std::make_unique<Checkpoints>(file_, matches_seen_++, match,
                                         restoring_.value_or(start_at(match.game.world)));
  });
  for (RestoredMatch& match : std::exchange(saved_, {})) {
    const Status& status = match.state.game.world.status;
    spdlog::info("Match {:?} goes on from {} level {} with {} points, once its players are back",
                 match.state.name, match.detail == Detail::whole ? "where it stopped in" : "the start of",
                 status.level, status.score);
    restoring_ = std::move(match.start);
    server.restore(std::move(match.state), now);
  }
  restoring_.reset();
}

}  // namespace perigee
