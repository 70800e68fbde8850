// Whether every level on a map can be finished.
#pragma once

#include "common/world/tile_map.hpp"

namespace perigee {

// Throws a MapError that names the first obstacle. Tiles in the message are counted from `origin`, so that
// they are the ones that the editor shows.
void check_playable(const TileMap& map, TilePos origin);

}  // namespace perigee
