// The bytes of a replay file. It is only ever appended to and has no index, so one that is cut off reads
// just like one that is whole. Numbers are little-endian.
//
//   file:    "PERIGEE" 1A  version:4  header  chunk...  end
//   record:  head_size:4 body_size:4 head_crc:4 body_crc:4 crc_of_those:4  head  zstd(body)
#pragma once

#include <memory>
#include <stdexcept>

#include "common/sync/replay_chunk.hpp"
#include "common/world/settings.hpp"
#include "common/world/tile_map.hpp"
#include "proto/replay.pb.h"

namespace perigee {

// Raise it when a file can hold what an older program cannot decode, such as a new column or Kind.
constexpr std::uint32_t kReplayVersion = 1;
constexpr std::string_view kReplayMagic = "PERIGEE\x1a";
constexpr std::string_view kReplayExtension = ".perigee";
constexpr std::size_t kReplayPreambleSize = kReplayMagic.size() + 4;
constexpr std::size_t kRecordFrameSize = 20;
constexpr std::size_t kMaxRecordHeadBytes = 16 * 1024;
// Writers start another file well before these.
constexpr std::uint64_t kMaxReplayBytes = 128 * 1024 * 1024;
constexpr std::size_t kMaxChunksInReplay = 65536;

// Its message is a sentence for the user.
struct ReplayError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ReplayHeader {
  std::string server;
  std::string match;
  std::int64_t started = 0;  // Unix time.
  GameSettings settings;
  std::shared_ptr<const Maps> maps = std::make_shared<const Maps>();
};

struct RecordFrame {
  std::uint32_t head_size = 0;
  std::uint32_t body_size = 0;
  std::uint32_t head_crc = 0;
  std::uint32_t body_crc = 0;

  [[nodiscard]] std::size_t record_size() const { return kRecordFrameSize + head_size + body_size; }
};

// The preamble and the header record.
[[nodiscard]] std::string encode_replay_start(const ReplayHeader& header);
[[nodiscard]] std::string encode_chunk(const Chunk& chunk);
[[nodiscard]] std::string encode_replay_end();
[[nodiscard]] std::string encode_record(const pb::ReplayRecord& head, std::string_view body);

// Each of these gives nothing, or false, for what is damaged or past a limit.
[[nodiscard]] std::optional<std::uint32_t> decode_version(std::string_view preamble);
[[nodiscard]] std::optional<RecordFrame> decode_frame(std::string_view bytes);
[[nodiscard]] bool decode_head(const RecordFrame& frame, std::string_view bytes, pb::ReplayRecord& out);
[[nodiscard]] bool decode_body(std::string_view record, std::string& out);
[[nodiscard]] std::optional<ReplayHeader> decode_header(const pb::ReplayHeader& head, std::string_view body);
[[nodiscard]] std::optional<ChunkHead> decode_chunk_head(const pb::ReplayChunk& head);

}  // namespace perigee
