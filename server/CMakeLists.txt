# The server's modules and program.
perigee_module(game PUBLIC common_world)

perigee_module(maps PUBLIC common_world
               PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium)
include(maps/Embed.cmake)
perigee_module(match PUBLIC server_game common_pilot common_sync common_io PRIVATE spdlog::spdlog)
perigee_program(perigee-server ops/main.cpp server_match server_maps CLI11::CLI11)
