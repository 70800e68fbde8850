#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/io/resolver.hpp"
#include "server/maps/maps.hpp"
#include "server/match/serve.hpp"

int main(int argc, char** argv) {
  using namespace perigee;
  CLI::App app{"The Perigee server.", "perigee-server"};
  ServerSettings settings;
  std::string bind;
  std::uint16_t port = kDefaultPort;
  app.add_option("--bind", bind);
  app.add_option("--port", port);
  app.add_option("--password", settings.password);
  app.add_option("--max-clients", settings.max_clients);
  app.add_option("--max-per-address", settings.max_per_address);
  CLI11_PARSE(app, argc, argv)

  Loop loop;
  loop.catch_stop_signals();
  UdpSocket socket{loop, {.ip = parse_ip(bind), .port = port, .serving = true}};
  Server server{settings, KeyPair::generate(), {built_in_maps()}, socket};
  serve(server, socket, loop, [&](const TickReport&) { return loop.stop_requests() == 0; });
  server.stop(Closing::ended, clock_now());
}
