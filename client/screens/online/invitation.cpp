#include "client/screens/online/invitation.hpp"

#include "client/screens/app.hpp"

namespace perigee {
namespace {

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || (parse_ip(host) && host.starts_with("127."));
}

}  // namespace

Invitation invitation_to(Invite joined, std::span<const Ip> own) {
  if (is_loopback(joined.host)) {
    if (own.empty()) return {joined, "This computer is on no network, so the link works only here."};
    // Many homes still have no IPv6, or a router that lets none in.
    const auto best = std::ranges::min_element(
        own, {}, [](const Ip& ip) { return std::pair{!ip.is_v4(), is_private(ip)}; });
    joined.host = to_string(*best);
  }
  const std::string port = "UDP port " + std::to_string(joined.port);
  const auto ip = parse_ip(joined.host);
  if (ip && is_private(*ip))
    return {joined, "LAN only. For friends elsewhere, forward " + port +
                        " on the router and give them its public address."};
  return {joined, "It works wherever " + port + " can be reached."};
}

std::optional<Invitation> invitation_to(const OnlineSession& session) {
  if (session.server() != nullptr && !session.server()->open()) return std::nullopt;
  return invitation_to(session.client().invite(), own_addresses());
}

void copy_invitation(App& app, const Invitation& invitation) {
  app.ui_host().clipboard.write(to_link(invitation.link));
  app.notify("Invite link copied. " + invitation.reach);
}

}  // namespace perigee
