#include "client/watch/download.hpp"

#include "client/watch/library.hpp"
#include "common/sync/replay_file.hpp"

namespace perigee {

namespace fs = std::filesystem;

Download::Download(const GameCard& game, fs::path profile)
    : profile_{std::move(profile)},
      name_{replay_name(game.started, game.mode, game.id)},
      game_{game.id},
      size_{game.replay_size} {
  const fs::path earlier = saved_replays_folder(profile_) / name_;
  std::error_code absent;
  if (size_ == 0 || size_ > kMaxReplayBytes) {
    fail("The server has no recording of that game for you.");
  } else if (fs::file_size(earlier, absent) == size_) {
    file_ = earlier;
  }
}

Download::~Download() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

pb::ArchiveRequest Download::request() const {
  pb::ArchiveRequest request;
  request.mutable_download()->set_game(game_);
  request.mutable_download()->set_offset(received_);
  return request;
}

void Download::receive(const pb::ArchiveReply::Part& part) {
  if (!running()) return;
  if (part.offset() != received_ || part.file_size() != size_ || part.data().empty() ||
      part.data().size() > size_ - received_) {
    return fail("The recording changed on the server. Refresh the list and try again.");
  }
  try {
    write(part.data());
  } catch (const ReplayError&) {
    fail("What the server sent is not a replay that this version of Perigee can play.");
  } catch (const std::exception& error) {
    fail(std::string{error.what()} + ".");
  }
}

void Download::write(const std::string& data) {
  if (draft_.empty()) {
    // Another window on this profile may be fetching the same one.
    draft_ = unused_replay_path(profile_, name_).replace_extension(std::to_string(random_number()) + ".part");
    out_.open(draft_, std::ios::binary);
  }
  if (!out_.write(data.data(), std::ssize(data)).flush())
    throw std::system_error{errno, std::generic_category(),
                            "Cannot write in " + draft_.parent_path().string()};
  received_ += data.size();
  if (received_ < size_) return;

  out_.close();
  std::ignore = ReplayFile{draft_};
  const fs::path path = unused_replay_path(profile_, name_);
  fs::rename(draft_, path);
  file_ = path;
}

void Download::fail(std::string why) {
  if (running()) error_ = std::move(why);
}

}  // namespace perigee
