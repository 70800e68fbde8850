// Draws one actor, with its flames, shield and telegraphs, to its size and in the world's pixels.
#pragma once

#include "client/view/canvas.hpp"
#include "client/view/cast.hpp"

namespace perigee {

struct FigureStyle {
  double clock = 0;
  Seat focus = kNoSeat;  // This seat's avatar and shots stand out from the other players'.
  bool gentle = false;   // No bright flashes.
};

void draw_figure(Canvas& canvas, const Figure& figure, const FigureStyle& style);

// A still picture of a kind, in the seat's colour if it is an avatar, `size` px across its longer side.
void draw_icon(Canvas& canvas, Kind kind, Seat seat, Point at, float size);

}  // namespace perigee
