#include "client/view/illustration.hpp"

namespace perigee {

void draw_illustration(Canvas& canvas, Illustration /*picture*/, Rect area, double /*seconds_shown*/) {
  canvas.gradient(area, theme::kSpace, rgb(0x10204a));
}

}  // namespace perigee
