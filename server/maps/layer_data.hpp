// The tiles of a layer or a chunk, in any of Tiled's layer formats.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace perigee {

// The bits of a tile's number that are not flip flags. Zero is no tile.
constexpr std::uint32_t kTileIdBits = 0x0fffffff;

struct LayerFormat {
  std::string layer;  // Its name, for messages.
  std::string encoding;
  std::string compression;
};

[[nodiscard]] LayerFormat format_of(pugi::xml_node layer);

// Exactly `count` tile numbers from a layer's data or one of its chunks, or else a MapError. Compressed data
// is never inflated past that count.
[[nodiscard]] std::vector<std::uint32_t> decode_tiles(const LayerFormat& format, pugi::xml_node block,
                                                      std::size_t count);

}  // namespace perigee
