// Names and addresses <-> text.
#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "common/net/address.hpp"

namespace perigee {

[[nodiscard]] std::optional<Ip> parse_ip(const std::string& text);
[[nodiscard]] std::string to_string(const Ip& ip);
[[nodiscard]] std::string to_string(const Address& address);

// Every address of a host; none if there is no such host. The future never blocks when it is dropped.
[[nodiscard]] std::future<std::vector<Address>> resolve(std::string host, std::uint16_t port);

// This machine's addresses that others could reach, IPv4 first: neither loopback nor link-local.
[[nodiscard]] std::vector<Ip> own_addresses();

// Where a datagram reaches every host of each IPv4 network that this machine is on.
[[nodiscard]] std::vector<Ip> broadcast_addresses();

// Loopback, link-local or in a private range: of no use to someone across the internet.
[[nodiscard]] bool is_private(const Ip& ip);

}  // namespace perigee
