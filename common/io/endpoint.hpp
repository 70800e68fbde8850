// Address <-> Asio's endpoint. For the sources of common/io alone, since Asio is slow to compile.
#pragma once

#include <asio/ip/udp.hpp>

#include "common/net/address.hpp"

namespace perigee {

inline Address from_endpoint(const asio::ip::udp::endpoint& endpoint) {
  const asio::ip::address ip = endpoint.address();
  const auto v6 = ip.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, ip.to_v4()) : ip.to_v6();
  return {{v6.to_bytes()}, endpoint.port(), static_cast<std::uint32_t>(v6.scope_id())};
}

// An IPv6 socket takes IPv4 addresses in their mapped form.
inline asio::ip::udp::endpoint to_endpoint(const Address& address, bool keep_mapped) {
  const asio::ip::address_v6 v6{address.ip.bytes, address.scope};
  if (keep_mapped || !address.ip.is_v4()) return {v6, address.port};
  return {asio::ip::make_address_v4(asio::ip::v4_mapped, v6), address.port};
}

}  // namespace perigee
