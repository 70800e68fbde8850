#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>

#include "common/core/version.hpp"
#include "server/maps/maps.hpp"
#include "server/ops/admin_socket.hpp"
#include "server/ops/host.hpp"
#include "server/store/reports.hpp"

namespace perigee {
namespace {

constexpr const char* kFooter =
    R"(Each setting is also a variable, such as PERIGEE_MAX_CLIENTS, and a key of the TOML file, such as
max-clients. A flag overrides the variable, which overrides the file.

Examples:
  perigee-server                                          host on port 28700/udp
  perigee-server --name "Friday night" --password swordfish --public-address play.example.org
  perigee-server --port 28701 --http off --data-dir two   a second server on the same machine
  perigee-server admin players                            see who is on the running server
  perigee-server check-map Arena.tmx                      check a map before you add it)";

void add_settings(CLI::App& app, Flags& flags) {
  const auto add = [&](const std::string& name, std::string_view form, const std::string& help) {
    app.add_option_function<std::string>(
           "--" + name, [&flags, name](const std::string& text) { flags[name] = text; }, help)
        ->type_name(std::string{form})
        ->take_last()
        ->group("Settings");
  };
  add("config", "FILE", "A TOML file of these settings");
  for (const Setting& setting : all_settings()) {
    const std::string standard = setting.standard.empty() ? "" : " (" + std::string{setting.standard} + ")";
    add(std::string{setting.name}, setting.form, std::string{setting.help} + standard);
  }
}

int run(int argc, char** argv) {
  CLI::App app{"Hosts Perigee matches.", "perigee-server"};
  app.set_version_flag("--version", "perigee-server " + std::string{version()});
  app.fallthrough()->require_subcommand(0, 1);
  Flags flags;
  add_settings(app, flags);
  HostOptions options;
  app.add_flag("--print-ready", options.print_ready, "Print the ports and the key as JSON when ready");
  app.add_flag("--child", options.child, "The same, but stop when standard input closes and save no match");

  std::string file;
  CLI::App* check_map = app.add_subcommand("check-map", "Check a Tiled map, and describe it in JSON");
  check_map->add_option("FILE", file)->required();
  CLI::App* replay = app.add_subcommand("check-replay", "Decode a whole replay, and describe it in JSON");
  replay->add_option("FILE", file)->required();
  CLI::App* health = app.add_subcommand("health", "Exit with 0 if the local server is ticking");
  std::vector<std::string> words;
  CLI::App* admin = app.add_subcommand("admin", "Give the running server a command; see admin --help");
  admin->add_option("COMMAND", words, "The command and its argument");
  admin->footer("It finds the server by --data-dir or --config. The commands:\n" + admin_help());
  app.footer(kFooter);
  CLI11_PARSE(app, argc, argv)

  if (replay->parsed()) {
    std::cout << check_replay(file) << '\n';
    return 0;
  }
  if (check_map->parsed()) {
    std::cout << describe_map(load_map(file)) << '\n';
    return 0;
  }
  Config config = load_config(flags, environment());
  if (health->parsed()) {
    check_health(config);
    std::cout << "ok\n";
  } else if (admin->parsed()) {
    if (words.empty()) throw std::runtime_error{"Give one of these commands:\n" + admin_help()};
    std::cout << send_admin_command(config.data_dir, words);
  } else {
    read_password_file(config);
    host(config, options);
  }
  return 0;
}

}  // namespace
}  // namespace perigee

int main(int argc, char** argv) try { return perigee::run(argc, argv); } catch (const std::exception& error) {
  std::cerr << "perigee-server: " << error.what() << '\n';
  return 1;
}
