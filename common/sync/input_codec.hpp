// A run of Inputs for consecutive ticks <-> its message, each coded against the one before.
#pragma once

#include <span>
#include <vector>

#include "common/world/input.hpp"
#include "proto/session.pb.h"

namespace perigee {

// Over a second's worth: older ones would arrive too late to matter.
constexpr std::size_t kMaxInputsPerMessage = 64;

void encode_inputs(std::span<const Input> inputs, pb::Inputs& out);

// Forces each value into its range. False if the message is malformed or too long.
[[nodiscard]] bool decode_inputs(const pb::Inputs& message, std::vector<Input>& out);

}  // namespace perigee
