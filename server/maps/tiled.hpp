// Turns the tree of a Tiled map into tiles and marks.
#pragma once

#include <pugixml.hpp>

#include <filesystem>

#include "common/world/tile_map.hpp"

namespace perigee {

// Places in all the layers that are read: 128 layers of the largest map.
constexpr std::size_t kMaxDecodedTiles = std::size_t{1} << 21U;
constexpr std::size_t kMaxObjects = 16384;

struct TiledMap {
  TileMap map;     // Marks may still lie anywhere, even outside it.
  TilePos origin;  // Where the editor shows the map's first tile: not 0, 0 once a map is cropped.
};

// Links start from `folder`. Throws MapError.
[[nodiscard]] TiledMap read_tiled_map(pugi::xml_node root, const std::filesystem::path& folder);

}  // namespace perigee
