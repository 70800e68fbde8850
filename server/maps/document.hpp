// A Tiled file of any kind (map, tileset, template) as a tree in TMX's form, whichever of the two formats it
// was saved in. Everything here throws MapError.
#pragma once

#include <pugixml.hpp>

#include <filesystem>
#include <string>
#include <string_view>

#include "server/maps/maps.hpp"

namespace perigee {

constexpr int kMaxNesting = 64;  // Levels of XML elements or JSON values.

[[nodiscard]] std::string read_tiled_file(const std::filesystem::path& file, std::size_t max_bytes);

[[nodiscard]] pugi::xml_document parse_document(std::string_view text);

// The JSON half of `parse_document`.
[[nodiscard]] pugi::xml_document document_from_json(std::string_view text);

// What is wrong with a file in either format.
[[nodiscard]] MapError too_deeply_nested();
[[nodiscard]] MapError past_limit(std::size_t limit, const std::string& things);
[[nodiscard]] MapError broken_at(const std::string& format, std::string_view text, std::size_t offset);

// A finite attribute of bounded size, or `fallback` where there is none.
[[nodiscard]] double number(pugi::xml_attribute attribute, double fallback = 0);

// A name as it is compared: without case or surrounding space.
[[nodiscard]] std::string keyword(std::string_view text);

// Text from a file, made fit for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace perigee
