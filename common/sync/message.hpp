// Protobuf's parser over a view of bytes.
#pragma once

#include <google/protobuf/message_lite.h>

#include "common/core/bytes.hpp"

namespace perigee {

[[nodiscard]] inline bool parse(ByteView bytes, google::protobuf::MessageLite& out) {
  return out.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace perigee
