#include "common/sync/replay_archive.hpp"

#include <ctime>
#include <iomanip>
#include <sstream>

#include "common/sync/replay_format.hpp"
#include "common/world/names.hpp"

namespace perigee {

pb::ArchiveRequest ranking_request(const Board& board, int skip) {
  pb::ArchiveRequest request;
  pb::ArchiveRequest::Ranking& ranking = *request.mutable_ranking();
  ranking.set_mode(static_cast<std::uint32_t>(board.mode));
  ranking.set_difficulty(static_cast<std::uint32_t>(board.difficulty));
  ranking.set_team_size(static_cast<std::uint32_t>(board.team_size));
  ranking.set_skip(static_cast<std::uint32_t>(skip));
  return request;
}

std::string replay_name(std::int64_t started, Mode mode, std::uint64_t number) {
  return date_text(started, "%Y%m%d-%H%M%S-", false) + std::string{name_of(mode)} +
         (number > 0 ? "-" + std::to_string(number) : "") + std::string{kReplayExtension};
}

std::string replay_name(const pb::GameEntry& game) {
  return replay_name(game.started(), from_number<Mode>(game.mode()).value_or(Mode::orbit), game.id());
}

std::string date_text(std::int64_t time, const char* format, bool local) {
  constexpr std::int64_t kYear10000 = 253'402'300'800;
  const std::time_t moment = time;
  std::tm parts{};
  if (time < 0 || time >= kYear10000 || (local ? localtime_r : gmtime_r)(&moment, &parts) == nullptr)
    return {};
  std::ostringstream text;
  text << std::put_time(&parts, format);
  return text.str();
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::max(seconds, 0.0));
  const auto two_digits = [](std::int64_t number) { return std::to_string(100 + number % 60).substr(1); };
  const std::string minutes =
      whole < 3600 ? std::to_string(whole / 60) : std::to_string(whole / 3600) + ":" + two_digits(whole / 60);
  return minutes + ":" + two_digits(whole);
}

std::int64_t unix_now() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

}  // namespace perigee
