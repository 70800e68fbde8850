#include "server/ops/ban_list.hpp"

#include <spdlog/fmt/fmt.h>

#include <sstream>

#include "common/core/text.hpp"
#include "common/core/words.hpp"
#include "common/io/files.hpp"
#include "common/io/resolver.hpp"
#include "common/net/fingerprint.hpp"

namespace perigee {
namespace {

constexpr std::size_t kMaxFileBytes = 8 << 20;

}  // namespace

std::optional<std::string> ban_subject(std::string_view text) {
  if (text.ends_with("/64")) text.remove_suffix(3);
  std::string word = fold_text(trim(text, "[] \t"));
  if (const auto ip = parse_ip(word)) return to_string(ip->host());
  if (is_fingerprint(word)) return word;
  return std::nullopt;
}

BanList::BanList(std::filesystem::path path) : path_{std::move(path)} {
  std::istringstream file{std::string{without_byte_order_mark(read_file(path_, kMaxFileBytes).value_or(""))}};
  for (std::string line; std::getline(file, line);) {
    const std::string word = trimmed(line.substr(0, line.find('#')));
    const auto subject = ban_subject(word);
    if (!subject && !word.empty()) {
      throw std::runtime_error{fmt::format(
          "{}:{}: This is neither a key of 32 hex digits nor an IP address. Mend the line, or put "
          "a # before it.",
          path_.string(), lines_.size() + 1)};
    }
    lines_.push_back({subject.value_or(""), trimmed(line)});
  }
}

void BanList::add(const std::string& subject, const std::string& note) {
  if (std::ranges::find(lines_, subject, &Line::subject) != lines_.end()) return;
  if (lines_.size() >= kMaxBans)
    throw std::runtime_error{fmt::format("The list is full, at {} lines. Unban someone first.", kMaxBans)};
  lines_.push_back({subject, note.empty() ? subject : subject + "  # " + note});
  replace_file(path_, text());
}

bool BanList::remove(const std::string& subject) {
  if (std::erase_if(lines_, [&](const Line& line) { return line.subject == subject; }) == 0) return false;
  replace_file(path_, text());
  return true;
}

Bans BanList::bans() const {
  Bans bans;
  for (const Line& line : lines_) {
    if (const auto ip = parse_ip(line.subject)) {
      bans.hosts.insert(*ip);
    } else if (!line.subject.empty()) {
      bans.fingerprints.insert(line.subject);
    }
  }
  return bans;
}

std::string BanList::text() const {
  std::string text;
  for (const Line& line : lines_) text += line.text + '\n';
  return text;
}

}  // namespace perigee
