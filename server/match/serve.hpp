// Runs a Server on a real socket and the real clock.
#pragma once

#include <functional>

#include "common/io/udp_socket.hpp"
#include "server/match/server.hpp"

namespace perigee {

struct TickReport {
  Time now;
  Duration work{};       // Awake for this tick, the socket's part included.
  bool overran = false;  // It was not done within its own 20 ms.
  bool idle = false;
};

// Ticks until `after_tick` returns false. That is called after every tick, and at least once a second
// while nobody is connected. The loop's posted work runs between ticks.
void serve(Server& server, UdpSocket& socket, Loop& loop,
           const std::function<bool(const TickReport&)>& after_tick);

}  // namespace perigee
