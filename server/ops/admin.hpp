// The commands of `perigee-server admin`, as the running server carries them out.
#pragma once

#include <filesystem>

#include "server/match/server.hpp"
#include "server/ops/game_thread.hpp"

namespace perigee {

// Commands run on a thread that may wait for the disk, and reach the server only through `game`.
struct AdminDesk {
  GameThread& game;
  Server& server;
  std::filesystem::path bans_file;
  std::filesystem::path maps_dir;
};

// Returns the text for the host. Throws std::runtime_error with the cure.
[[nodiscard]] std::string run_admin_command(const AdminDesk& desk, const std::vector<std::string>& words);

// A line for each command.
[[nodiscard]] std::string admin_help();

}  // namespace perigee
