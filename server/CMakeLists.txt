# The server's modules and program.
perigee_module(game PUBLIC common_world)

perigee_module(maps PUBLIC common_world
               PRIVATE pugixml::pugixml nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium)
include(maps/Embed.cmake)
