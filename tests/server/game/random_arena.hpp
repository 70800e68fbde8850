// The worst that a host can supply: rubble, pockets and shafts, with marks wherever the loader allows them.
#pragma once

#include "common/world/paths.hpp"
#include "tests/support/drawn_map.hpp"

namespace perigee {

inline TileMap random_arena(Random& random, Mode mode, TilePos size, int solid_percent) {
  TileMap map = strewn_map(random, size, solid_percent);
  const TilePos start{random.between(0, size.x - 1), random.between(1, size.y - 1)};
  for (const TilePos tile : {start, beside(start, Direction::up)})
    map.tiles.at(static_cast<std::size_t>(map.index(tile))) = Tile::empty;
  map.players = {start};
  if (mode == Mode::jetpack) map.pads = {start};

  Routes routes;
  routes.lead_to({&map}, map.players);
  const auto joined_tile = [&] {
    for (;;) {
      const TilePos tile = any_tile(random, map);
      if (routes.distance(tile) != Routes::kUnreachable && Terrain{&map}.at(tile) == Tile::empty) return tile;
    }
  };
  if (mode == Mode::jetpack) map.pads = {joined_tile()};
  for (int left = random.between(0, 3); left > 0; --left) map.players.push_back(joined_tile());
  for (int left = random.between(1, 4); left > 0; --left) map.enemies.push_back(joined_tile());
  for (int left = random.between(0, 4); left > 0; --left) map.bonuses.push_back(joined_tile());
  return map;
}

}  // namespace perigee
