#include "server/maps/tiled.hpp"

#include <climits>
#include <cmath>
#include <utility>

#include "server/maps/document.hpp"
#include "server/maps/layer_data.hpp"
#include "server/maps/objects.hpp"

namespace perigee {
namespace {

// Well inside 32 bits, so that coordinates can be added and subtracted.
constexpr double kFarthestTile = 5e8;

// Forgives the rounding of a rotation, which would put a centre that is on a tile's edge on the wrong side.
std::int32_t whole(double tiles) {
  const double floored = std::floor(tiles + 1e-9);
  return static_cast<std::int32_t>(std::abs(floored) < kFarthestTile ? floored : kFarthestTile);
}

TilePos whole_pair(pugi::xml_node node, const char* x, const char* y) {
  return {whole(number(node.attribute(x))), whole(number(node.attribute(y)))};
}

void check_size(TilePos size) {
  if (size.x >= 1 && size.y >= 1 && size.x <= kMaxMapTiles && size.y <= kMaxMapTiles) return;
  const std::string limit = std::to_string(kMaxMapTiles);
  throw MapError{"it is " + std::to_string(size.x) + "x" + std::to_string(size.y) +
                 " tiles; resize it to between 1x1 and the limit of " + limit + "x" + limit};
}

class MapReader {
 public:
  MapReader(pugi::xml_node root, const std::filesystem::path& folder)
      : objects_{root, folder},
        infinite_{root.attribute("infinite").as_bool()},
        size_{whole_pair(root, "width", "height")},
        tile_size_{number(root.attribute("tilewidth")), number(root.attribute("tileheight"))} {
    if (!infinite_) check_size(size_);
    if (tile_size_.x < 1 || tile_size_.y < 1)
      throw MapError{"it has no tile size; set one in its properties"};
    read_layers(root, {});
  }

  TiledMap finish() && {
    if (infinite_ && first_.x > last_.x) throw MapError{"it has no tiles and no marks; draw an arena"};
    const TilePos origin = infinite_ ? first_ : TilePos{};
    if (infinite_) size_ = {last_.x - first_.x + 1, last_.y - first_.y + 1};
    check_size(size_);
    const auto cropped = [origin](TilePos pos) { return TilePos{pos.x - origin.x, pos.y - origin.y}; };

    map_.width = size_.x;
    map_.height = size_.y;
    map_.tiles.resize(static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y));
    for (const auto& [pos, kind] : solids_) {
      if (!map_.contains(cropped(pos))) continue;
      Tile& tile = map_.tiles[static_cast<std::size_t>(map_.index(cropped(pos)))];
      if (tile != Tile::wall) tile = kind;
    }
    for (const MapMarkKind& kind : kMarkKinds) {
      for (TilePos& mark : map_.*kind.list) mark = cropped(mark);
    }
    return {std::move(map_), origin};
  }

 private:
  void read_layers(pugi::xml_node parent, MapPoint parent_offset) {
    for (const auto layer : parent.children()) {
      const std::string_view tag = layer.name();
      const MapPoint offset{parent_offset.x + number(layer.attribute("offsetx")),
                            parent_offset.y + number(layer.attribute("offsety"))};
      if (tag == "group") read_layers(layer, offset);
      if (tag == "layer") read_tile_layer(layer, offset);
      if (tag == "objectgroup") read_objects(layer, offset);
    }
  }

  void read_tile_layer(pugi::xml_node layer, MapPoint offset) {
    const std::string name = keyword(layer.attribute("name").value());
    Tile kind = Tile::empty;
    if (name == "walls") kind = Tile::wall;
    if (name == "bricks") kind = Tile::brick;
    if (kind == Tile::empty && !infinite_) return;

    // Each tile counts where its centre is shown.
    const TilePos shift = tile_at({offset.x + tile_size_.x / 2, offset.y + tile_size_.y / 2});
    const auto data = layer.child("data");
    const LayerFormat format = format_of(layer);
    if (!infinite_ && !data.child("chunk")) read_block(format, layer, data, kind, shift);
    for (const auto chunk : data.children("chunk")) read_block(format, chunk, chunk, kind, shift);
  }

  // `frame` has the place and size of the tiles that are in `block`.
  void read_block(const LayerFormat& format, pugi::xml_node frame, pugi::xml_node block, Tile kind,
                  TilePos shift) {
    const TilePos corner = whole_pair(frame, "x", "y");
    const TilePos size = !frame.attribute("width").empty() ? whole_pair(frame, "width", "height") : size_;
    const auto count = static_cast<std::size_t>(std::int64_t{std::max(size.x, 0)} * std::max(size.y, 0));
    decoded_ += count;
    if (decoded_ > kMaxDecodedTiles) throw past_limit(kMaxDecodedTiles, "tiles in all its layers");
    int index = 0;
    for (const std::uint32_t tile : decode_tiles(format, block, count)) {
      const TilePos pos{shift.x + corner.x + index % size.x, shift.y + corner.y + index / size.x};
      ++index;
      if ((tile & kTileIdBits) == 0) continue;
      use(pos);
      if (kind != Tile::empty) solids_.emplace_back(pos, kind);
    }
  }

  void read_objects(pugi::xml_node layer, MapPoint offset) {
    for (const auto object : layer.children("object")) {
      if (++objects_read_ > kMaxObjects) throw past_limit(kMaxObjects, "objects");
      const auto mark = objects_.read(object);
      if (!mark) continue;
      auto& list = map_.*mark->kind.list;
      if (list.size() == kMaxMapMarks)
        throw past_limit(kMaxMapMarks, in_quotes(mark->kind.word) + " objects");
      use(list.emplace_back(tile_at({offset.x + mark->centre.x, offset.y + mark->centre.y})));
    }
  }

  [[nodiscard]] TilePos tile_at(MapPoint point) const {
    return {whole(point.x / tile_size_.x), whole(point.y / tile_size_.y)};
  }

  void use(TilePos pos) {
    first_ = {std::min(first_.x, pos.x), std::min(first_.y, pos.y)};
    last_ = {std::max(last_.x, pos.x), std::max(last_.y, pos.y)};
  }

  ObjectReader objects_;
  bool infinite_;
  TilePos size_;
  MapPoint tile_size_;
  TileMap map_;
  std::vector<std::pair<TilePos, Tile>> solids_;
  TilePos first_{INT_MAX, INT_MAX};  // The corners of the tiles in use.
  TilePos last_{INT_MIN, INT_MIN};
  std::size_t decoded_ = 0;
  std::size_t objects_read_ = 0;
};

}  // namespace

TiledMap read_tiled_map(pugi::xml_node root, const std::filesystem::path& folder) {
  const std::string orientation = keyword(root.attribute("orientation").as_string("orthogonal"));
  if (orientation != "orthogonal") {
    throw MapError{"its orientation is " + in_quotes(orientation) + "; only orthogonal maps can be played"};
  }
  return MapReader{root, folder}.finish();
}

}  // namespace perigee
