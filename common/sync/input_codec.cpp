#include "common/sync/input_codec.hpp"

#include <algorithm>

#include "common/sync/table_codec.hpp"

namespace perigee {
namespace {

constexpr std::uint32_t kLagDiffers = 1;
constexpr std::uint32_t kAimDiffers = 2;
constexpr unsigned kButtonShift = 2;
constexpr std::int32_t kMaxAim = kMaxMapTiles * kTileSize / kUnitsPerPixel;

}  // namespace

void encode_inputs(std::span<const Input> inputs, pb::Inputs& out) {
  out.clear_inputs();
  Input last;
  for (const Input& input : inputs) {
    const std::uint32_t lag = zigzag_difference(last.lag, input.lag);
    const std::uint32_t aim = zigzag_difference(last.aim_px, input.aim_px);
    out.add_inputs(static_cast<std::uint32_t>(input.buttons) << kButtonShift | (lag != 0 ? kLagDiffers : 0) |
                   (aim != 0 ? kAimDiffers : 0));
    if (lag != 0) out.add_inputs(lag);
    if (aim != 0) out.add_inputs(aim);
    last = input;
  }
}

bool decode_inputs(const pb::Inputs& message, std::vector<Input>& out) {
  out.clear();
  NumberReader in{message.inputs()};
  Input input;
  while (in.more() && in.require(out.size() < kMaxInputsPerMessage)) {
    const std::uint32_t head = in.next();
    input.buttons = static_cast<std::int32_t>(head >> kButtonShift) & button::kAll;
    if ((head & kLagDiffers) != 0) input.lag = std::clamp(add_zigzag(input.lag, in.next()), 0, kMaxLag);
    if ((head & kAimDiffers) != 0)
      input.aim_px = std::clamp(add_zigzag(input.aim_px, in.next()), kNoAim, kMaxAim);
    out.push_back(input);
  }
  return in.ok();
}

}  // namespace perigee
