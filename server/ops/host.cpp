#include "server/ops/host.hpp"

#include <spdlog/spdlog.h>

#include <iostream>

#include "common/core/version.hpp"
#include "common/io/resolver.hpp"
#include "server/maps/maps.hpp"
#include "server/match/serve.hpp"
#include "server/ops/data_directory.hpp"
#include "server/ops/game_thread.hpp"
#include "server/ops/http.hpp"
#include "server/ops/ports.hpp"
#include "server/ops/status.hpp"

namespace perigee {

void host(const Config& config, const HostOptions& options) {
  survive_failed_writes();
  Loop loop;
  loop.catch_stop_signals();
  if (options.child) stop_when_input_closes();
  const FileLock lock = claim_data_directory(config.data_dir);
  const KeyPair identity = load_or_create_key(config.data_dir / "server.key");
  UdpSocket socket = open_game_port(loop, config);
  const Log log{config.log, write_standard_error};
  MapFolder maps = load_map_folder(config.maps_dir);
  Server server{config.server, identity, {built_in_maps(), std::move(maps.maps)}, socket};
  GameThread game{loop};
  const auto http = open_http_port(config);
  const std::uint16_t port = socket.local_address().port;
  const std::string key = fingerprint(identity.public_key);

  spdlog::info("Perigee {} is listening on port {}/udp", version(), port);
  for (const auto& line : how_to_join(config, port, key, own_addresses())) spdlog::info("{}", line);
  spdlog::info("Settings: {}", describe(config));
  for (const auto& line : maps.refusals) spdlog::warn("{}", line);
  if (http) {
    const auto health = [&](const Query&) {
      return game.ticking() ? Page{200, "ok\n"} : Page{503, "stuck\n"};
    };
    const auto status = [&] {
      return Page{200, public_json(game.ask([&] { return status_of(server); })), kJsonType};
    };
    const Site site{{"/healthz", health}, {"/readyz", health}, {"/status", reused_for_a_tick(status)}};
    http->start([site](std::string_view request) { return answer_http(site, request); });
  }
  if (options.child || options.print_ready) {
    const std::string http_port = http ? fmt::format(R"("http_port":{},)", http->tcp_address().port) : "";
    std::cout << fmt::format(R"({{"port":{},{}"fingerprint":"{}"}})", port, http_port, key) << '\n'
              << std::flush;
  }

  serve(server, socket, loop, [&](const TickReport& report) {
    game.beat(report.now);
    return loop.stop_requests() == 0;
  });
  game.end();
  server.stop(Closing::ended, clock_now());
  socket.flush();
  spdlog::info("Stopped");
}

}  // namespace perigee
