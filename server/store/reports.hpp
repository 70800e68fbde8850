// What scripts get of rankings and recordings, as JSON. docs/formats.md has the fields.
#pragma once

#include <filesystem>
#include <string>

namespace perigee {

class Store;

// Throws if the database cannot be read.
[[nodiscard]] std::string read_leaderboard_json(Store& store);

// What a server with a password shows instead.
[[nodiscard]] std::string locked_leaderboard_json();

// Decodes every snapshot, and gives one line. Throws ReplayError for a file that is damaged, foreign or
// newer; one that is merely cut off is not `complete`.
[[nodiscard]] std::string check_replay(const std::filesystem::path& path);

}  // namespace perigee
