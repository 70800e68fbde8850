#include "common/net/invite.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/core/text.hpp"
#include "common/core/words.hpp"
#include "common/net/crypto.hpp"
#include "common/net/fingerprint.hpp"

namespace perigee {
namespace {

constexpr std::string_view kScheme = "perigee://";
constexpr std::string_view kUnreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
constexpr std::size_t kMaxInviteLength = 1024;

[[noreturn]] void refuse(const std::string& cause) {
  throw std::invalid_argument{cause + " Give host, host:port, [IPv6]:port or an invite link."};
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool escape = text[at] == '%' && at + 2 < text.size();
    const auto byte = escape ? parse_number<std::uint8_t>(text.substr(at + 1, 2), 16) : std::nullopt;
    decoded += byte ? static_cast<char>(*byte) : text[at];
    if (byte) at += 2;
  }
  return decoded;
}

void read_host_and_port(std::string_view text, Invite& invite) {
  std::string_view host;
  if (text.starts_with('[')) {
    if (text.find(']') == std::string_view::npos) refuse("The IPv6 address has no closing bracket.");
    host = take_until(text, "]").substr(1);
  } else {
    host = std::ranges::count(text, ':') == 1 ? take_until(text, ":") : std::exchange(text, {});
  }
  if (const std::string_view port = trim(text, ": "); !port.empty()) {
    invite.port = parse_number<std::uint16_t>(port).value_or(0);
    if (invite.port == 0) refuse("The port \"" + std::string{port} + "\" is not a number from 1 to 65535.");
  }
  invite.host = trim(host);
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
  std::string_view path = take_until(rest, "#");
  invite.fingerprint = fold_text(rest);
  if (!invite.fingerprint.empty() && !is_fingerprint(invite.fingerprint)) {
    refuse("The link's key, after the #, is not 32 hex digits: it may have been cut off.");
  }
  const std::string_view host = take_until(path, "/");
  path = trim(path, "/");
  // As in the example of a published port.
  const auto match = clean_text(path == "udp" && host.data() == clean->data() ? "" : percent_decode(path),
                                kMaxMatchNameLength);
  if (!match) refuse("The link's match name is not valid text.");
  invite.match = *match;
  read_host_and_port(fold_text(host), invite);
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
