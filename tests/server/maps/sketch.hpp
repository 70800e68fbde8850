// Writes small maps as Tiled would, from a drawing of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/maps/maps.hpp"

namespace perigee {

// `#` is a wall and `%` a brick; P, E, B and D are a player, an enemy, a bonus and a pad.
using Sketch = std::vector<std::string>;

inline std::string object(std::string_view type, std::size_t x, std::size_t y) {
  return "<object type='" + std::string{type} + "' x='" + std::to_string(32 * x + 16) + "' y='" +
         std::to_string(32 * y + 16) + "'/>";
}

inline std::string objects(const std::string& list) { return "<objectgroup>" + list + "</objectgroup>"; }

inline std::string layer(const std::string& name, const std::string& format, const std::string& data) {
  return "<layer name='" + name + "'><data " + format + ">" + data + "</data></layer>";
}

inline std::string map_element(const std::string& attributes, const std::string& body) {
  return "<map tilewidth='32' tileheight='32' " + attributes + ">\n" + body + "\n</map>";
}

inline std::string tmx(const Sketch& rows, const std::string& extra = "") {
  std::string walls;
  std::string bricks;
  std::string marks;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      walls += rows[y][x] == '#' ? "1," : "0,";
      bricks += rows[y][x] == '%' ? "2," : "0,";
      const auto kind = std::string_view{"PEBD"}.find(rows[y][x]);
      if (kind != std::string_view::npos)
        marks += object(std::vector{"player", "enemy", "bonus", "pad"}[kind], x, y);
    }
  }
  return map_element(
      "width='" + std::to_string(rows[0].size()) + "' height='" + std::to_string(rows.size()) + "'",
      layer("walls", "encoding='csv'", walls) + layer("bricks", "encoding='csv'", bricks) + objects(marks) +
          extra);
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// Why the map is refused, or "accepted".
inline std::string verdict(std::string_view text) {
  try {
    return parse_map(text, "accepted").name;
  } catch (const MapError& error) {
    return error.what();
  }
}

}  // namespace perigee
