#include "common/world/tile_map.hpp"

#include <algorithm>

namespace perigee {

Tile Terrain::at(TilePos tile) const {
  if (map == nullptr) return Tile::empty;
  if (!map->contains(tile)) return Tile::wall;
  const TileIndex index = map->index(tile);
  const Tile built = map->tiles[static_cast<std::size_t>(index)];
  return built == Tile::brick && std::ranges::binary_search(broken, index) ? Tile::empty : built;
}

std::optional<TilePos> Terrain::obstacle(Vec2 centre, Vec2 box) const {
  if (map == nullptr) return std::nullopt;
  const Vec2 corner = centre - box / 2;
  const TilePos first = tile_under(corner);
  const TilePos last = tile_under(corner + box - Vec2{1, 1});
  const auto distance = [centre](TilePos tile) { return length_squared(centre_of(tile) - centre); };
  std::optional<TilePos> nearest;
  for (TilePos tile = first; tile.y <= last.y; ++tile.y) {
    for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
      if (at(tile) != Tile::empty && (!nearest || distance(tile) < distance(*nearest))) nearest = tile;
    }
  }
  return nearest;
}

bool break_brick(World& world, const TileMap& map, TilePos tile) {
  if (Terrain{&map, world.broken}.at(tile) != Tile::brick) return false;
  world.broken.insert(std::ranges::upper_bound(world.broken, map.index(tile)), map.index(tile));
  return true;
}

}  // namespace perigee
