#include "common/net/invite.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "common/core/text.hpp"
#include "common/net/crypto.hpp"

namespace perigee {
namespace {

constexpr std::string_view kScheme = "perigee://";
constexpr std::string_view kUnreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
constexpr std::size_t kMaxInviteLength = 1024;
constexpr std::size_t kFingerprintLength = 32;

[[noreturn]] void refuse(const std::string& cause) {
  throw std::invalid_argument{cause + " Give host, host:port, [IPv6]:port or an invite link."};
}

// Returns what follows the first `mark`, and leaves what precedes it.
std::string_view split_off(std::string_view& text, char mark) {
  const auto at = std::min(text.find(mark), text.size());
  const auto after = text.substr(std::min(at + 1, text.size()));
  text = text.substr(0, at);
  return after;
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

template <class Number>
bool read_number(std::string_view text, Number& out, int base) {
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, out, base);
  return error == std::errc{} && end == last;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::uint8_t byte = 0;
    const bool escaped =
        text[at] == '%' && at + 2 < text.size() && read_number(text.substr(at + 1, 2), byte, 16);
    decoded += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return decoded;
}

void read_host_and_port(std::string_view text, Invite& invite) {
  std::string_view port;
  if (text.starts_with('[')) {
    if (text.find(']') == std::string_view::npos) refuse("The IPv6 address has no closing bracket.");
    port = trim(split_off(text, ']'), ": ");
    text.remove_prefix(1);
  } else if (std::ranges::count(text, ':') == 1) {
    port = trim(split_off(text, ':'), " ");
  }
  if (!port.empty() && (!read_number(port, invite.port, 10) || invite.port == 0)) {
    refuse("The port \"" + std::string{port} + "\" is not a number from 1 to 65535.");
  }
  invite.host = trim(text, " ");
  if (invite.host.empty()) refuse("The address has no host.");
  if (invite.host.find_first_not_of(std::string{kUnreserved} + ".:%") != std::string::npos) {
    refuse("\"" + invite.host + "\" is not a host name or an IP address.");
  }
}

}  // namespace

Invite parse_invite(std::string_view text) {
  if (text.size() > kMaxInviteLength) refuse("The address is too long.");
  const auto clean = clean_text(text, kMaxInviteLength);
  if (!clean) refuse("The address is not valid text.");
  // Chat programs and shells wrap what they paste.
  std::string_view rest = trim(*clean, "\"'<> ");
  if (fold_text(rest.substr(0, kScheme.size())) == kScheme) {
    rest.remove_prefix(kScheme.size());
  } else if (rest.find("://") != std::string_view::npos) {
    refuse("An invite link starts with " + std::string{kScheme} + ".");
  }

  Invite invite;
  invite.fingerprint = fold_text(split_off(rest, '#'));
  if (!invite.fingerprint.empty() &&
      (invite.fingerprint.size() != kFingerprintLength ||
       invite.fingerprint.find_first_not_of("0123456789abcdef") != std::string::npos)) {
    refuse("The link's key, after the #, is not 32 hex digits: it may have been cut off.");
  }
  const std::string_view path = trim(split_off(rest, '/'), "/");
  // As in the example of a published port.
  const auto match = clean_text(path == "udp" && rest.data() == clean->data() ? "" : percent_decode(path),
                                kMaxMatchNameLength);
  if (!match) refuse("The link's match name is not valid text.");
  invite.match = *match;
  read_host_and_port(fold_text(rest), invite);
  return invite;
}

std::string host_and_port(const Invite& invite) {
  const bool v6 = invite.host.find(':') != std::string::npos;
  return (v6 ? "[" + invite.host + "]" : invite.host) + ":" + std::to_string(invite.port);
}

std::string to_link(const Invite& invite) {
  std::string link = std::string{kScheme} + host_and_port(invite) + "/";
  for (const char letter : invite.match) {
    const std::string_view one{&letter, 1};
    link +=
        kUnreserved.find(letter) != std::string_view::npos ? std::string{one} : "%" + to_hex(as_bytes(one));
  }
  return invite.fingerprint.empty() ? link : link + "#" + invite.fingerprint;
}

}  // namespace perigee
