// The tiles of a layer or a chunk, in any of Tiled's layer formats.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <vector>

namespace perigee {

// The bits of a tile's number that are not flip flags. Zero is no tile.
constexpr std::uint32_t kTileIdBits = 0x0fffffff;

// Exactly `count` tile numbers from `block`, which is `data` or one of its chunks, or else a MapError.
// Compressed data is never inflated past that count.
[[nodiscard]] std::vector<std::uint32_t> decode_tiles(pugi::xml_node data, pugi::xml_node block,
                                                      std::size_t count);

}  // namespace perigee
