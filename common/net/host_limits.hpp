// A rate limit for each remote host, in fixed memory. Hosts that share a slot share a limit; the hash's key
// is secret, so nobody can choose whom they share with.
#pragma once

#include "common/core/rate_limit.hpp"
#include "common/net/crypto.hpp"
#include "common/net/wire.hpp"

namespace perigee {

class HostLimits {
 public:
  [[nodiscard]] RateLimit& of(const Ip& ip) {
    return slots_[PacketReader{short_keyed_hash(key_, ip.host().bytes)}.get<std::uint32_t>() % slots_.size()];
  }

 private:
  Key key_ = random_key();
  std::vector<RateLimit> slots_ = std::vector<RateLimit>(4096);
};

}  // namespace perigee
