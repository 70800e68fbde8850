// One recording on its way from a server into the profile. The server chooses neither the file's name nor
// more than its stated size, and the file takes its name only once it is whole and opens.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

#include "client/watch/game_card.hpp"

namespace perigee {

class Download {
 public:
  // It is done at once if the profile has that recording already.
  Download(const GameCard& game, std::filesystem::path profile);

  // Leaves nothing of an unfinished one behind.
  ~Download();

  // For the rest of the file.
  [[nodiscard]] pb::ArchiveRequest request() const;
  void receive(const pb::ArchiveReply::Part& part);
  void fail(std::string why);

  [[nodiscard]] bool running() const { return !file_ && error_.empty(); }
  [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
  [[nodiscard]] const std::string& error() const { return error_; }
  [[nodiscard]] std::uint64_t received() const { return received_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  void write(const std::string& data);

  std::filesystem::path profile_;
  std::string name_;
  std::uint64_t game_;
  std::uint64_t size_;
  std::uint64_t received_ = 0;
  std::filesystem::path draft_;
  std::ofstream out_;
  std::optional<std::filesystem::path> file_;
  std::string error_;
};

}  // namespace perigee
