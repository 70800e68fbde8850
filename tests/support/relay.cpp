#include "tests/support/relay.hpp"

#include "common/io/resolver.hpp"

namespace perigee {

Relay::Relay(std::uint16_t server_port, const LinkProfile& profile)
    : to_client_{loop_, {.ip = kLoopback}},
      server_{kLoopback, server_port},
      up_{profile, 1},
      down_{profile, 2} {
  change_address();
  thread_ = std::jthread{[this](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds{1})) forward();
  }};
}

std::string Relay::address() const { return to_string(to_client_.local_address()); }

void Relay::set_link(const LinkProfile& profile) {
  const std::scoped_lock lock{mutex_};
  up_.profile = down_.profile = profile;
}

void Relay::change_address() {
  const std::scoped_lock lock{mutex_};
  to_server_.emplace(loop_, SocketOptions{.ip = Ip::v4(127, 0, 1, ++addresses_used_)});
}

void Relay::forward() {
  const std::scoped_lock lock{mutex_};
  const Time now = clock_now();
  to_client_.receive([&](const Route& from, ByteView datagram) {
    client_ = from.remote;
    up_.send(from.remote, datagram, now);
  });
  to_server_->receive([&](const Route& from, ByteView datagram) { down_.send(from.remote, datagram, now); });
  while (const auto datagram = up_.receive(now)) to_server_->send({server_}, datagram->bytes);
  while (const auto datagram = down_.receive(now)) to_client_.send({client_}, datagram->bytes);
}

}  // namespace perigee
