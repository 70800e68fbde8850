#include "server/maps/layer_data.hpp"

#define ZLIB_CONST
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

#include "common/core/bytes.hpp"
#include "server/maps/document.hpp"

namespace perigee {
namespace {

using Tiles = std::vector<std::uint32_t>;

constexpr std::size_t kBytesPerTile = 4;
constexpr int kZlibOrGzip = MAX_WBITS + 32;

MapError damaged(const std::string& format) { return MapError{"has damaged " + format + " data"}; }
MapError overflowing() { return MapError{"inflates to more tiles than its size allows"}; }

Tiles from_elements(pugi::xml_node block) {
  Tiles tiles;
  for (const auto tile : block.children("tile")) tiles.push_back(tile.attribute("gid").as_uint());
  return tiles;
}

Tiles from_csv(std::string_view text) {
  Tiles tiles;
  for (std::size_t at = 0; (at = text.find_first_not_of(", \t\r\n", at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(text.begin() + at, text.end(), tiles.emplace_back());
    if (error != std::errc{}) throw damaged("CSV");
    at = static_cast<std::size_t>(end - text.begin());
  }
  return tiles;
}

Bytes from_base64(std::string_view text) {
  Bytes bytes(text.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    throw damaged("base64");
  }
  bytes.resize(size);
  return bytes;
}

Bytes from_deflate(ByteView packed, std::size_t size, const std::string& format) {
  Bytes bytes(size + 1);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = bytes.data(),
                  .avail_out = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc{};
  const int result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.total_out > size) throw overflowing();
  if (result != Z_STREAM_END) throw damaged(format);
  bytes.resize(stream.total_out);
  return bytes;
}

Bytes from_zstd(ByteView packed, std::size_t size) {
  Bytes bytes(size);
  const std::size_t result = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) throw overflowing();
  if (ZSTD_isError(result) != 0) throw damaged("zstd");
  bytes.resize(result);
  return bytes;
}

Bytes unpack(Bytes packed, const std::string& compression, std::size_t size) {
  if (compression.empty()) return packed;
  if (compression == "zlib" || compression == "gzip") return from_deflate(packed, size, compression);
  if (compression == "zstd") return from_zstd(packed, size);
  throw MapError{"has the unknown compression " + in_quotes(compression)};
}

Tiles from_little_endian(ByteView bytes) {
  if (bytes.size() % kBytesPerTile != 0) throw damaged("base64");
  Tiles tiles(bytes.size() / kBytesPerTile);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    tiles[i / kBytesPerTile] |= std::uint32_t{bytes[i]} << (8 * (i % kBytesPerTile));
  }
  return tiles;
}

Tiles decode(const LayerFormat& format, pugi::xml_node block, std::size_t count) {
  const std::string& encoding = format.encoding;
  if (encoding.empty()) return from_elements(block);
  if (encoding == "csv") return from_csv(block.child_value());
  if (encoding != "base64") throw MapError{"has the unknown encoding " + in_quotes(encoding)};
  return from_little_endian(
      unpack(from_base64(block.child_value()), format.compression, count * kBytesPerTile));
}

}  // namespace

LayerFormat format_of(pugi::xml_node layer) {
  const auto data = layer.child("data");
  return {in_quotes(layer.attribute("name").value()), keyword(data.attribute("encoding").value()),
          keyword(data.attribute("compression").value())};
}

std::vector<std::uint32_t> decode_tiles(const LayerFormat& format, pugi::xml_node block, std::size_t count) {
  try {
    Tiles tiles = decode(format, block, count);
    if (tiles.size() == count) return tiles;
    throw MapError{"has " + std::to_string(tiles.size()) + " tiles in place of " + std::to_string(count)};
  } catch (const MapError& error) {
    throw MapError{"the layer " + format.layer + " " + error.what() + "; save the map again from Tiled"};
  }
}

}  // namespace perigee
