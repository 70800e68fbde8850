#include "server/store/sqlite.hpp"

#include <sqlite3.h>

namespace perigee {
namespace {

// For a host's backup or query to let go. Chunks wait meanwhile, so it is short.
constexpr int kBusyTimeoutMs = 500;

void check(sqlite3* database, int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  throw SqliteError{sqlite3_errmsg(database), code == SQLITE_FULL || code == SQLITE_IOERR ||
                                                  code == SQLITE_CANTOPEN || code == SQLITE_BUSY};
}

void check(sqlite3_stmt* statement, int code) { check(sqlite3_db_handle(statement), code); }

// A null pointer would be bound as NULL.
const char* characters(std::string_view text) { return text.empty() ? "" : text.data(); }

}  // namespace

Rows::Rows(sqlite3_stmt* statement) : statement_{statement, sqlite3_reset} {}

void Rows::bind(int number, std::int64_t value) {
  check(statement_.get(), sqlite3_bind_int64(statement_.get(), number, value));
}

void Rows::bind(int number, std::string_view text) {
  check(statement_.get(), sqlite3_bind_text64(statement_.get(), number, characters(text), text.size(),
                                              SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int number, ByteView blob) {
  check(statement_.get(), sqlite3_bind_blob64(statement_.get(), number, characters(as_text(blob)),
                                              blob.size(), SQLITE_TRANSIENT));
}

bool Rows::next() {
  const int code = sqlite3_step(statement_.get());
  check(statement_.get(), code);
  return code == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return std::string{
      std::string_view{bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))}};
}

Sqlite::Sqlite(const std::filesystem::path& path) : database_{nullptr, sqlite3_close} {
  sqlite3* opened = nullptr;
  // Absolute, or a folder whose name starts with "file:" would be taken for a URI.
  const int code = sqlite3_open(std::filesystem::absolute(path).string().c_str(), &opened);
  database_.reset(opened);
  check(opened, code);
  sqlite3_busy_timeout(opened, kBusyTimeoutMs);
}

void Sqlite::script(const std::string& sql) {
  check(database_.get(), sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

sqlite3_stmt* Sqlite::prepare(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second.get();
  sqlite3_stmt* statement = nullptr;
  check(database_.get(),
        sqlite3_prepare_v2(database_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
  statements_.try_emplace(std::string{sql}, statement, sqlite3_finalize);
  return statement;
}

// After some errors SQLite has rolled back already, and then this one fails harmlessly.
void Sqlite::roll_back() { sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace perigee
