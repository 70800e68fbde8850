#include "common/sync/replay_format.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <zlib.h>
#include <zstd.h>

#include "common/core/version.hpp"
#include "common/sync/message.hpp"
#include "common/sync/setup_codec.hpp"
#include "common/world/columns.hpp"
#include "common/world/names.hpp"

namespace perigee {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

// On a few kilobytes, higher levels take several times as long to gain a few percent.
constexpr int kCompressionLevel = 3;
constexpr std::size_t kWord = 4;

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, as_bytes(bytes).data(), bytes.size()));
}

void append_word(std::size_t value, std::string& out) {
  std::array<std::uint8_t, kWord> word{};
  CodedOutputStream::WriteLittleEndian32ToArray(static_cast<std::uint32_t>(value), word.data());
  out += as_text(word);
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t value = 0;
  CodedInputStream::ReadLittleEndian32FromArray(as_bytes(bytes).subspan(offset, kWord).data(), &value);
  return value;
}

// One context for each thread, however many recordings it writes.
std::string compress(std::string_view plain) {
  if (plain.empty()) return {};
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx};
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size = ZSTD_compressCCtx(context.get(), packed.data(), packed.size(), plain.data(),
                                             plain.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw ReplayError{ZSTD_getErrorName(size)};
  packed.resize(size);
  return packed;
}

bool within(std::int64_t value, Range range) { return value >= range.min && value <= range.max; }

}  // namespace

std::string encode_record(const pb::ReplayRecord& head, std::string_view body) {
  const std::string head_bytes = head.SerializeAsString();
  const std::string body_bytes = compress(body);
  std::string record;
  record.reserve(kRecordFrameSize + head_bytes.size() + body_bytes.size());
  append_word(head_bytes.size(), record);
  append_word(body_bytes.size(), record);
  append_word(checksum(head_bytes), record);
  append_word(checksum(body_bytes), record);
  append_word(checksum(record), record);
  record += head_bytes;
  record += body_bytes;
  return record;
}

std::string encode_replay_start(const ReplayHeader& header) {
  pb::ReplayRecord record;
  pb::ReplayHeader& head = *record.mutable_header();
  head.set_release(std::string{version()});
  head.set_server(header.server);
  head.set_match(header.match);
  head.set_started(header.started);
  *head.mutable_settings() = encode_settings(header.settings);
  pb::ReplayMaps body;
  *body.mutable_maps() = encode_maps(*header.maps);

  std::string start{kReplayMagic};
  append_word(kReplayVersion, start);
  return start + encode_record(record, body.SerializeAsString());
}

std::string encode_chunk(const Chunk& chunk) {
  pb::ReplayRecord record;
  pb::ReplayChunk& head = *record.mutable_chunk();
  head.set_first_tick(static_cast<std::uint32_t>(chunk.head.first_tick));
  head.set_last_tick(static_cast<std::uint32_t>(chunk.head.last_tick));
  head.set_level(static_cast<std::uint32_t>(chunk.head.level));
  head.set_score(static_cast<std::uint32_t>(chunk.head.score));
  for (const ReplayMark& mark : chunk.head.marks) {
    pb::ReplayChunk::Mark& message = *head.add_marks();
    message.set_tick(static_cast<std::uint32_t>(mark.tick));
    message.set_kind(static_cast<std::uint32_t>(mark.kind));
    message.set_value(mark.value);
  }
  for (const std::string& name : chunk.head.newcomers) head.add_newcomers(name);
  return encode_record(record, chunk.snapshots);
}

std::string encode_replay_end() {
  pb::ReplayRecord record;
  record.set_end(true);
  return encode_record(record, {});
}

std::optional<std::uint32_t> decode_version(std::string_view preamble) {
  if (preamble.size() < kReplayPreambleSize || !preamble.starts_with(kReplayMagic)) return std::nullopt;
  return word_at(preamble, kReplayMagic.size());
}

std::optional<RecordFrame> decode_frame(std::string_view bytes) {
  constexpr std::size_t kChecked = kRecordFrameSize - kWord;
  if (bytes.size() < kRecordFrameSize || word_at(bytes, kChecked) != checksum(bytes.substr(0, kChecked)))
    return std::nullopt;
  const RecordFrame frame{word_at(bytes, 0), word_at(bytes, kWord), word_at(bytes, 2 * kWord),
                          word_at(bytes, 3 * kWord)};
  if (frame.head_size > kMaxRecordHeadBytes || frame.body_size > ZSTD_compressBound(kMaxChunkBytes))
    return std::nullopt;
  return frame;
}

bool decode_head(const RecordFrame& frame, std::string_view bytes, pb::ReplayRecord& out) {
  return checksum(bytes) == frame.head_crc && parse(as_bytes(bytes), out);
}

bool decode_body(std::string_view record, std::string& out) {
  out.clear();
  const auto frame = decode_frame(record);
  if (!frame || frame->record_size() != record.size()) return false;
  const std::string_view packed = record.substr(kRecordFrameSize + frame->head_size);
  if (checksum(packed) != frame->body_crc) return false;
  if (packed.empty()) return true;
  // The values for "unknown" and "error" are past the limit too.
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMaxChunkBytes) return false;
  out.resize(size);
  return ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) == size;
}

std::optional<ReplayHeader> decode_header(const pb::ReplayHeader& head, std::string_view body) {
  pb::ReplayMaps message;
  auto maps = parse(as_bytes(body), message) ? decode_maps(message.maps()) : std::nullopt;
  const auto settings = decode_settings(head.settings());
  const auto server = clean_text(head.server(), kMaxServerNameLength);
  const auto match = clean_text(head.match(), kMaxMatchNameLength);
  if (!maps || !settings || !server || !match) return std::nullopt;
  return ReplayHeader{*server, *match, head.started(), *settings,
                      std::make_shared<const Maps>(std::move(*maps))};
}

std::optional<ChunkHead> decode_chunk_head(const pb::ReplayChunk& head) {
  if (!within(head.last_tick(), range::kCount) || head.first_tick() > head.last_tick() ||
      head.last_tick() - head.first_tick() > kChunkTicks || !within(head.level(), {1, kMaxLevel}) ||
      !within(head.score(), range::kCount) || head.marks_size() > int{kMaxMarksInChunk} ||
      head.newcomers_size() > kMaxSeats) {
    return std::nullopt;
  }
  ChunkHead out{static_cast<Tick>(head.first_tick()), static_cast<Tick>(head.last_tick()),
                static_cast<std::int32_t>(head.level()), static_cast<std::int32_t>(head.score())};
  Tick earliest = out.first_tick;
  for (const auto& mark : head.marks()) {
    const auto kind = from_number<ReplayMarkKind>(mark.kind());
    if (!kind || !within(mark.tick(), {earliest, out.last_tick}) ||
        !within(mark.value(), kind == ReplayMarkKind::death ? range::kSeat : Range{1, kMaxLevel})) {
      return std::nullopt;
    }
    earliest = static_cast<Tick>(mark.tick());
    out.marks.push_back({earliest, *kind, mark.value()});
  }
  for (const std::string& name : head.newcomers()) {
    auto text = clean_text(name, kMaxNameLength);
    if (!text) return std::nullopt;
    out.newcomers.push_back(std::move(*text));
  }
  return out;
}

}  // namespace perigee
