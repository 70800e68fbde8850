#include "client/audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "client/audio/effects.hpp"

namespace perigee {
namespace {

constexpr float kLimiterRecovery = kBlockSeconds / 0.25F;  // The share of the way back for each block.
constexpr float kEffectFadeSeconds = 0.08F;

// The most gain that keeps the block within the limit, up to 1.
float headroom(const Block& block) {
  float peak = kPeakLimit;
  for (const Stereo frame : block) peak = std::max({peak, std::abs(frame.left), std::abs(frame.right)});
  return kPeakLimit / peak;
}

std::int16_t to_sample(float value) {
  return static_cast<std::int16_t>(value * std::numeric_limits<std::int16_t>::max());
}

}  // namespace

void Mixer::play(const Sound& sound) {
  const Effect& effect = effect_of(sound.cue);
  const float shift = effect.scatter * static_cast<float>(random_.between(-100, 100)) / 100;
  for (Note note : effect.notes) {
    note.pitch += shift;
    note.gain *= sound.gain;
    note.pan = std::clamp(sound.pan, -1.F, 1.F);
    effects_.play(note);
  }
}

void Mixer::fade_effects() { effects_.fade_out(kEffectFadeSeconds); }

void Mixer::set_volumes(Volumes volumes) {
  effects_.set_volume(volumes.effects);
  music_.set_volume(volumes.music);
}

// The gain slides between two values that both fit the block going out, and ends at one that also fits the
// next. So a peak is met with the gain already down, and no wave is cut.
Block Mixer::next_block() {
  Block fresh{};
  sequencer_.advance(music_);
  music_.render(fresh);
  effects_.render(fresh);

  const float recovered = std::lerp(limiter_gain_, 1.F, kLimiterRecovery);
  const float target = std::min({recovered, headroom(waiting_), headroom(fresh)});
  const float ramp = (target - limiter_gain_) / kBlockFrames;
  Block out = std::exchange(waiting_, fresh);
  for (std::size_t i = 0; i < kBlockFrames; ++i)
    out[i] = out[i] * (limiter_gain_ + ramp * static_cast<float>(i));
  limiter_gain_ = target;
  return out;
}

void Mixer::render(std::span<std::int16_t> samples) {
  for (std::size_t at = 0; at < samples.size();) {
    for (const Stereo frame : next_block()) {
      samples[at++] = to_sample(frame.left);
      samples[at++] = to_sample(frame.right);
    }
  }
}

}  // namespace perigee
