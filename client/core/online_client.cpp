#include "client/core/online_client.hpp"

namespace perigee {

OnlineClient::OnlineClient(Loop& loop, JoinOptions options, const KeyPair& identity)
    : socket_{loop, {}},
      client_{std::move(options), identity, socket_},
      addresses_{resolve(client_.options().invite.host, client_.options().invite.port)} {}

void OnlineClient::update(Time now, const InputSource& source) {
  if (addresses_.valid() && addresses_.wait_for(Duration{}) == std::future_status::ready) {
    client_.connect(addresses_.get(), now);
  }
  socket_.receive(
      [this, &now](const Route& from, ByteView datagram) { client_.receive(from, datagram, now); });
  client_.update(now, source);
}

}  // namespace perigee
