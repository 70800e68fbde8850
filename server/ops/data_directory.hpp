// The folder in which one server keeps all that outlives it.
#pragma once

#include "common/io/files.hpp"

namespace perigee {

// Makes the folder, as a private one, if need be, and keeps other servers out of it. Throws
// std::runtime_error with the cure if it is in use or cannot be written.
[[nodiscard]] FileLock claim_data_directory(const std::filesystem::path& data_dir);

}  // namespace perigee
