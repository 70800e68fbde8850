// Maps for tests, drawn as text or grown from a seed.
#pragma once

#include <initializer_list>
#include <string_view>

#include "common/core/random.hpp"
#include "common/world/tile_map.hpp"

namespace perigee {

// '#' is a wall and '+' a brick. 'P' marks a player, 'E' an enemy, 'B' a bonus and 'R' the rocket's pad.
inline TileMap drawn_map(std::initializer_list<std::string_view> rows) {
  TileMap map{.name = "drawn", .width = static_cast<std::int32_t>(rows.begin()->size())};
  for (const std::string_view row : rows) {
    for (TilePos tile{0, map.height}; const char sign : row) {
      map.tiles.push_back(sign == '#' ? Tile::wall : sign == '+' ? Tile::brick : Tile::empty);
      if (sign == 'P') map.players.push_back(tile);
      if (sign == 'E') map.enemies.push_back(tile);
      if (sign == 'B') map.bonuses.push_back(tile);
      if (sign == 'R') map.pads.push_back(tile);
      ++tile.x;
    }
    ++map.height;
  }
  return map;
}

// Walls and bricks strewn at random, with no marks.
inline TileMap strewn_map(Random& random, TilePos size, int solid_percent) {
  TileMap map{.name = "strewn", .width = size.x, .height = size.y};
  for (int tile = 0; tile < size.x * size.y; ++tile) {
    const Tile solid = random.percent(30) ? Tile::brick : Tile::wall;
    map.tiles.push_back(random.percent(solid_percent) ? solid : Tile::empty);
  }
  return map;
}

inline TilePos any_tile(Random& random, const TileMap& map) {
  return {random.between(0, map.width - 1), random.between(0, map.height - 1)};
}

}  // namespace perigee
