#include "server/maps/document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>

#include "common/core/text.hpp"
#include "server/maps/maps.hpp"

namespace perigee {
namespace {

// Far more pixels than any map has, and still safe in 32 bits after a few sums.
constexpr double kMaxNumber = 1e8;
constexpr std::size_t kMaxQuotedLength = 80;

struct NestingCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() < kMaxNesting; }
};

// Enough of the text for `length` characters, so that a huge one costs no more than a short one.
std::string cleaned(std::string_view text, std::size_t length) {
  return clean_text(text.substr(0, 16 * length), length).value_or("?");
}

pugi::xml_document document_from_xml(std::string_view text) {
  pugi::xml_document document;
  const auto result = document.load_buffer(text.data(), text.size());
  if (result.status == pugi::status_no_document_element) {
    throw MapError{"it is neither TMX nor JSON; save it from Tiled in one of the two"};
  }
  if (!result) throw broken_at("XML", text, static_cast<std::size_t>(result.offset));
  if (NestingCheck check; !document.traverse(check)) throw too_deeply_nested();
  return document;
}

}  // namespace

std::string read_tiled_file(const std::filesystem::path& file, std::size_t max_bytes) {
  std::error_code error;
  const auto size = std::filesystem::file_size(file, error);
  if (error) throw MapError{"it cannot be read (" + error.message() + ")"};
  if (size > max_bytes) {
    throw MapError{"it is larger than the limit of " + std::to_string(max_bytes >> 10U) +
                   " KiB; simplify or compress it"};
  }
  std::string text(size, '\0');
  if (!std::ifstream{file, std::ios::binary}.read(text.data(), std::ssize(text))) {
    throw MapError{"it cannot be read; check its permissions"};
  }
  return text;
}

pugi::xml_document parse_document(std::string_view text) {
  const auto start = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (start == std::string_view::npos) throw MapError{"it is empty; save it again from Tiled"};
  return text[start] == '{' ? document_from_json(text) : document_from_xml(text);
}

MapError too_deeply_nested() {
  return MapError{"it is nested more than " + std::to_string(kMaxNesting) + " deep; use fewer groups"};
}

MapError past_limit(std::size_t limit, const std::string& things) {
  return MapError{"it has more than the limit of " + std::to_string(limit) + " " + things + "; remove some"};
}

MapError broken_at(const std::string& format, std::string_view text, std::size_t offset) {
  const auto line = std::ranges::count(text.substr(0, offset), '\n') + 1;
  return MapError{"its " + format + " is broken or cut off at line " + std::to_string(line) +
                  "; save it again from Tiled"};
}

double number(pugi::xml_attribute attribute, double fallback) {
  if (!attribute) return fallback;
  const std::string_view text = attribute.value();
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !(std::abs(value) <= kMaxNumber)) {
    throw MapError{in_quotes(attribute.name()) + " is " + in_quotes(text) +
                   ", which is not a number of a sensible size"};
  }
  return value;
}

std::string keyword(std::string_view text) { return fold_text(cleaned(text, kMaxNameLength)); }

std::string in_quotes(std::string_view text) { return "'" + cleaned(text, kMaxQuotedLength) + "'"; }

}  // namespace perigee
