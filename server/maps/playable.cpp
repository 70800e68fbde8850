#include "server/maps/playable.hpp"

#include "server/maps/document.hpp"
#include "server/maps/objects.hpp"

namespace perigee {
namespace {

// A tank is one tile and shoots its way through bricks. An astronaut is two tall, and is where its feet are.
bool can_be_at(const TileMap& map, TilePos tile) {
  const Terrain terrain{&map};
  if (map.mode() == Mode::tanks) return terrain.at(tile) != Tile::wall;
  return terrain.at(tile) == Tile::empty && terrain.at({tile.x, tile.y - 1}) == Tile::empty;
}

std::vector<bool> reachable_from(const TileMap& map, TilePos start) {
  std::vector<bool> reached(map.tiles.size());
  std::vector<TilePos> open{start};
  while (!open.empty()) {
    const TilePos tile = open.back();
    open.pop_back();
    if (!can_be_at(map, tile) || reached[static_cast<std::size_t>(map.index(tile))]) continue;
    reached[static_cast<std::size_t>(map.index(tile))] = true;
    open.insert(open.end(),
                {{tile.x - 1, tile.y}, {tile.x + 1, tile.y}, {tile.x, tile.y - 1}, {tile.x, tile.y + 1}});
  }
  return reached;
}

// A tank's repair kit is optional, while the rocket's parts are not. Aliens fly in from anywhere.
bool must_be_reached(const TileMap& map, const MapMarkKind& kind) {
  return kind.list != (map.mode() == Mode::tanks ? &TileMap::bonuses : &TileMap::enemies);
}

}  // namespace

void check_playable(const TileMap& map, TilePos origin) {
  if (map.players.empty()) throw MapError{"it has no 'player' object; add one where players should start"};
  const auto place = [origin](TilePos tile) {
    return "at tile " + std::to_string(tile.x + origin.x) + ", " + std::to_string(tile.y + origin.y);
  };
  const auto reached = reachable_from(map, map.players.front());
  for (const MapMarkKind& kind : kMarkKinds) {
    for (const TilePos mark : map.*kind.list) {
      const auto refuse = [&](const std::string& cause) {
        throw MapError{"the " + in_quotes(kind.word) + " " + place(mark) + " " + cause};
      };
      if (!map.contains(mark)) refuse("is outside the map; move it inside");
      const Tile tile = Terrain{&map}.at(mark);
      if (tile == Tile::wall) refuse("is inside a wall; move it to an empty tile");
      if (!must_be_reached(map, kind)) continue;
      if (tile == Tile::brick) refuse("is inside a wall of bricks; move it to an empty tile");
      if (!can_be_at(map, mark)) refuse("has no room for an astronaut; leave the tile above it empty");
      if (!reached[static_cast<std::size_t>(map.index(mark))]) {
        refuse("cannot be reached from the 'player' " + place(map.players.front()) +
               (map.mode() == Mode::tanks ? ", even through bricks; open a way between them"
                                          : "; open a way between them that is two tiles high"));
      }
    }
  }
  if (map.mode() == Mode::tanks && map.enemies.empty()) {
    throw MapError{"it has no 'enemy' object; add one where tanks should enter, or a 'pad' for jetpack"};
  }
}

}  // namespace perigee
