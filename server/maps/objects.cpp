#include "server/maps/objects.hpp"

#include <cmath>
#include <numbers>
#include <sstream>

#include "server/maps/document.hpp"
#include "server/maps/layer_data.hpp"

namespace perigee {
namespace {

// Tiled has called the same thing by both names.
std::string class_of(pugi::xml_node node) {
  const std::string modern = keyword(node.attribute("class").value());
  return modern.empty() ? keyword(node.attribute("type").value()) : modern;
}

std::optional<MapMarkKind> first_mark_kind(std::initializer_list<std::string> words) {
  for (const std::string& word : words) {
    const auto found = std::ranges::find(kMarkKinds, word, &MapMarkKind::word);
    if (found != kMarkKinds.end()) return *found;
  }
  return std::nullopt;
}

pugi::xml_node outline_of(pugi::xml_node object) {
  return !object.child("polygon").empty() ? object.child("polygon") : object.child("polyline");
}

MapPoint middle_of_outline(pugi::xml_node outline) {
  std::istringstream points{outline.attribute("points").value()};
  MapPoint low{HUGE_VAL, HUGE_VAL};
  MapPoint high{-HUGE_VAL, -HUGE_VAL};
  char comma = 0;
  for (MapPoint point; points >> point.x >> comma >> point.y;) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return low.x <= high.x ? MapPoint{(low.x + high.x) / 2, (low.y + high.y) / 2} : MapPoint{};
}

// A tile object's position is its bottom left corner, unless its tileset names another point.
MapPoint middle_of_tile(MapPoint size, std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") alignment = "bottomleft";
  return {size.x / 2 * (int{alignment.ends_with("left")} - int{alignment.ends_with("right")}),
          size.y / 2 * (int{alignment.starts_with("top")} - int{alignment.starts_with("bottom")})};
}

MapPoint rotated(MapPoint point, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return {point.x * std::cos(angle) - point.y * std::sin(angle),
          point.x * std::sin(angle) + point.y * std::cos(angle)};
}

}  // namespace

ObjectReader::ObjectReader(pugi::xml_node map, std::filesystem::path folder)
    : folder_{std::move(folder)}, tilesets_{tilesets_of(map, folder_)} {}

pugi::xml_document ObjectReader::open(const std::filesystem::path& file, std::size_t max_bytes) {
  if (++linked_files_ > kMaxLinkedFiles || linked_bytes_ > kMaxMapFileBytes) {
    throw MapError{"the map is past its limit of " + std::to_string(kMaxLinkedFiles) + " linked files or " +
                   std::to_string(kMaxMapFileBytes >> 20U) + " MiB of them"};
  }
  const std::string text = read_tiled_file(file, max_bytes);
  linked_bytes_ += text.size();
  return parse_document(text);
}

ObjectReader::Tilesets ObjectReader::tilesets_of(pugi::xml_node owner, const std::filesystem::path& folder) {
  Tilesets tilesets;
  for (pugi::xml_node node : owner.children("tileset")) {
    Tileset& tileset = tilesets[node.attribute("firstgid").as_uint()];
    pugi::xml_document linked;
    try {
      if (const auto source = node.attribute("source")) {
        linked = open(folder / source.value(), kMaxMapFileBytes);
        node = linked.child("tileset");
      }
      tileset.tile_size = {number(node.attribute("tilewidth")), number(node.attribute("tileheight"))};
    } catch (const MapError&) {
      continue;  // A map plays without its tilesets.
    }
    tileset.alignment = keyword(node.attribute("objectalignment").value());
    for (const auto tile : node.children("tile")) {
      tileset.classes[tile.attribute("id").as_uint()] = class_of(tile);
    }
  }
  return tilesets;
}

const ObjectReader::Template& ObjectReader::template_of(pugi::xml_node object) {
  const std::string link = object.attribute("template").value();
  const auto [entry, is_new] = templates_.try_emplace(link);
  if (!is_new || link.empty()) return entry->second;
  try {
    entry->second.document = open(folder_ / link, kMaxTemplateBytes);
    const auto root = entry->second.document.child("template");
    if (!root) throw MapError{"it is not a Tiled template"};
    entry->second.object = root.child("object");
    entry->second.tilesets = tilesets_of(root, (folder_ / link).parent_path());
  } catch (const MapError& error) {
    throw MapError{"an object needs the template " + in_quotes(link) + ", but " + error.what() +
                   "; copy the template along with the map, or detach the object from it"};
  }
  return entry->second;
}

std::optional<MapMark> ObjectReader::read(pugi::xml_node object) {
  const Template& base = template_of(object);
  const auto model = base.object;
  const auto attribute = [&](const char* name) {
    return !object.attribute(name).empty() ? object.attribute(name) : model.attribute(name);
  };

  const std::uint32_t tile = attribute("gid").as_uint() & kTileIdBits;
  const Tilesets& tilesets = !object.attribute("gid").empty() ? tilesets_ : base.tilesets;
  const auto found = tilesets.lower_bound(tile);
  const Tileset none;
  const Tileset& tileset = tile != 0 && found != tilesets.end() ? found->second : none;

  std::string type = class_of(object);
  if (type.empty()) type = class_of(model);
  if (type.empty() && !tileset.classes.empty() && tileset.classes.contains(tile - found->first)) {
    type = tileset.classes.at(tile - found->first);
  }
  const auto kind = first_mark_kind({type, keyword(attribute("name").value())});
  if (!kind) return std::nullopt;

  const MapPoint size{number(attribute("width"), tileset.tile_size.x),
                      number(attribute("height"), tileset.tile_size.y)};
  const auto outline = !outline_of(object).empty() ? outline_of(object) : outline_of(model);
  MapPoint middle = middle_of_tile(size, tile != 0 ? tileset.alignment : "topleft");
  if (!outline.empty()) middle = middle_of_outline(outline);
  middle = rotated(middle, number(attribute("rotation")));
  return MapMark{*kind, {number(object.attribute("x")) + middle.x, number(object.attribute("y")) + middle.y}};
}

}  // namespace perigee
