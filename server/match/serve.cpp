#include "server/match/serve.hpp"

#include <algorithm>
#include <thread>

namespace perigee {
namespace {

using namespace std::chrono_literals;

// After a longer stall, such as standby, the missed ticks are dropped instead of raced through.
constexpr int kMostCatchUpTicks = 5;

// What the kernel charges a socket's buffer for one small datagram.
constexpr int kBufferBytesPerDatagram = 1024;
constexpr int kMostDrainsPerTick = 20;
// A flood must not keep the tick from happening.
constexpr std::size_t kMostPerDrain = 4096;

// Waking is the largest cost of a small server, so the socket is drained only as often as its buffer needs.
class Drain {
 public:
  Drain(Server& server, UdpSocket& socket)
      : server_{server},
        socket_{socket},
        comfortable_{std::max(socket.receive_buffer_bytes() / kBufferBytesPerDatagram / 2, 1)} {}

  // Sleeps until `deadline`, draining on the way and on arrival. Returns the time spent awake.
  Duration until(Time deadline) {
    Duration awake{};
    int received = 0;
    for (int left = drains_ - 1; left >= 0; --left) {
      const Time wake = deadline - kTickDuration * left / drains_;
      if (left > 0 && wake < clock_now()) continue;
      std::this_thread::sleep_until(wake);
      const Time now = clock_now();
      received += once(now);
      awake += clock_now() - now;
    }
    // Up at once, since a full buffer hides how much came; down slowly.
    const int wanted = received / comfortable_ + 1;
    drains_ = std::clamp(wanted > drains_ ? wanted + wanted / 2 : std::max(wanted, drains_ - 1), 1,
                         kMostDrainsPerTick);
    return awake;
  }

  int once(Time now) {
    const auto deliver = [this, &now](const Route& from, ByteView datagram) {
      server_.receive(from, datagram, now);
    };
    const auto count = socket_.receive(deliver, kMostPerDrain);
    socket_.flush();
    return static_cast<int>(count);
  }

 private:
  Server& server_;
  UdpSocket& socket_;
  int comfortable_;
  int drains_ = 1;
};

}  // namespace

void serve(Server& server, UdpSocket& socket, Loop& loop,
           const std::function<bool(const TickReport&)>& after_tick) {
  Drain drain{server, socket};
  for (Time due = clock_now();; due += kTickDuration) {
    TickReport report{.idle = server.idle()};
    if (report.idle && drain.once(clock_now()) == 0) {
      socket.wake_on_datagram();
      loop.wait(1s);
      due = clock_now();
    }
    report.work = drain.until(due);
    report.now = clock_now();
    loop.poll();
    server.tick(report.now);
    socket.flush();

    const Time done = clock_now();
    report.work += done - report.now;
    report.overran = done > due + kTickDuration;
    if (done > due + kMostCatchUpTicks * kTickDuration) due = done;
    if (!after_tick(report)) return;
  }
}

}  // namespace perigee
