// Records a Mixer and measures what came out.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "client/audio/mixer.hpp"

namespace perigee {

using Samples = std::vector<std::int16_t>;

constexpr double kFullScale = 32767;

inline Samples record(Mixer& mixer, double seconds) {
  Samples samples(static_cast<std::size_t>(std::lround(seconds / kBlockSeconds)) * kBlockFrames * 2);
  mixer.render(samples);
  return samples;
}

inline double peak(const Samples& samples) {
  const auto [low, high] = std::ranges::minmax(samples);
  return std::max<int>(-low, high) / kFullScale;
}

// The root mean square of the left side, 0, or the right, 1.
inline double level(const Samples& samples, std::size_t side = 0) {
  double sum = 0;
  for (std::size_t i = side; i < samples.size(); i += 2) sum += std::pow(samples[i] / kFullScale, 2);
  return std::sqrt(2 * sum / static_cast<double>(samples.size()));
}

}  // namespace perigee
