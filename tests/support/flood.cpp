#include "tests/support/flood.hpp"

#include <list>

#include "common/core/random.hpp"
#include "common/io/udp_socket.hpp"
#include "common/net/dialer.hpp"

namespace perigee {
namespace {

constexpr int kSources = 64;
constexpr int kHosts = 4;

struct Source {
  Source(Loop& loop, int index)
      : socket{loop,
               {.ip = Ip::v4(127, 0, 2, static_cast<std::uint8_t>(1 + index % kHosts)), .serving = true}} {}

  UdpSocket socket;
  Cookie cookie{};
};

void put_noise(PacketWriter& packet, std::size_t size, Random& random) {
  for (auto& byte : packet.grow(size)) byte = static_cast<std::uint8_t>(random.next());
}

// In equal parts: noise, forged data, hellos, queries, and first halves of handshakes with a good cookie.
void send_one(Source& source, const Address& server, std::int64_t number, Random& random) {
  PacketWriter packet;
  switch (number % 5) {
    case 0: put_noise(packet, random.next() % 200, random); break;
    case 1: put_noise(packet.put(kDataBit), 40, random); break;
    case 2:
      packet.put(static_cast<std::uint8_t>(PacketType::hello))
          .put(as_bytes(kMagic))
          .put(Token{})
          .put(kProtocolVersion)
          .pad_to(kHelloSize);
      break;
    case 3: packet.put(make_query(0)); break;
    default:
      put_noise(packet.put(static_cast<std::uint8_t>(PacketType::initiate)).put(source.cookie), Key{}.size(),
                random);
  }
  source.socket.send({server}, packet.bytes());
}

void collect_cookie(Source& source) {
  source.socket.receive([&source](const Route& /*from*/, ByteView datagram) {
    PacketReader in{datagram};
    if (static_cast<PacketType>(in.get<std::uint8_t>()) != PacketType::cookie) return;
    in.get<Token>();
    source.cookie = in.get_array<Cookie>();
  });
}

}  // namespace

Flood::Flood(std::uint16_t port, int per_second, Duration longest)
    : thread_{[this, port, per_second, longest](const std::stop_token& stop) {
        Loop loop;
        std::list<Source> sources;
        for (int index = 0; index < kSources; ++index) sources.emplace_back(loop, index);
        Random random{1};
        const Time start = clock_now();
        while (!stop.stop_requested() && clock_now() - start < longest) {
          sources.splice(sources.end(), sources, sources.begin());
          collect_cookie(sources.front());
          const auto due = static_cast<std::int64_t>(to_seconds(clock_now() - start) * per_second);
          for (const auto end = std::min(due, sent_ + per_second / 100); sent_ < end;)
            send_one(sources.front(), {kLoopback, port}, sent_++, random);
          sources.front().socket.flush();
          std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
      }} {}

}  // namespace perigee
