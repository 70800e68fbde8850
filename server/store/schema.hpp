// The tables of games.sqlite, as the steps that lead to them. A database's version is the number of steps
// that it has taken, so a change is a new step at the end, and a released step is never edited.
#pragma once

#include <span>

#include "server/store/sqlite.hpp"

namespace perigee {

[[nodiscard]] std::span<const std::string_view> schema_steps();

// Takes the missing steps, all or none. Throws, and changes nothing, if the database is newer or foreign.
void migrate(Sqlite& database, std::span<const std::string_view> steps = schema_steps());

}  // namespace perigee
