// World <-> Snapshot. Both sides run the baseline forward to the new tick in the same way, and only what
// that got wrong travels: an actor that flies straight costs bytes when it appears and when it goes.
#pragma once

#include "common/world/world.hpp"
#include "proto/world.pb.h"

namespace perigee {

// `baseline` is an earlier world that the reader has too, or null. Leaves the hash to the caller.
void encode_world(const World* baseline, const World& world, pb::Snapshot& out);

// `baseline` is the world that the snapshot names, or null if it names none, and is not `out`. False if the
// snapshot is malformed, out of range or at odds with its hash; `out` is then of no use.
[[nodiscard]] bool decode_world(const World* baseline, const pb::Snapshot& snapshot, World& out);

}  // namespace perigee
