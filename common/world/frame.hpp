// What one client shows at one instant: all that a renderer, the sound or a pilot gets to know.
#pragma once

#include "common/world/tile_map.hpp"

namespace perigee {

struct Frame {
  // Actors are where they should be drawn and are not in id order: the player's own are predicted, and
  // all others interpolated. An actor keeps its id from frame to frame, and a target with no health left is
  // one that the player has finished, which waits for the server's word. The events are those that fall due
  // in this frame, and each is in one frame only.
  World world;
  const TileMap* map = nullptr;
  Seat seat = kNoSeat;  // None for a spectator or a replay.
  double time = 0;      // The moment shown, in ticks of the match.

  [[nodiscard]] Terrain terrain() const { return {map, world.broken}; }
};

}  // namespace perigee
