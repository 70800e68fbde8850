// Short-lived sprites that drift, grow, spin and fade by themselves.
#pragma once

#include <span>
#include <vector>

#include "client/view/canvas.hpp"

namespace perigee {

enum class Depth : std::uint8_t { behind_actors, over_actors };

struct Particle {
  Sprite sprite = Sprite::glow;
  Point at;
  Point velocity;
  float life = 0.5F;  // In seconds. It fades out over this time.
  float size = 16;    // Its width in px at birth, and at the end.
  float end_size = 16;
  Color color;
  Color end_color = color;
  float angle = 0;
  float spin = 0;  // Per second.
  float drag = 0;  // Per second.
  bool additive = true;
  Depth depth = Depth::over_actors;
  float age = 0;  // It waits unseen while this is negative.

  [[nodiscard]] float opacity() const { return 1 - (age / life) * (age / life); }
};

class Particles {
 public:
  static constexpr std::size_t kCapacity = 4096;

  // Does nothing when full.
  void add(const Particle& particle);
  void update(float seconds);
  void draw(Canvas& canvas, Depth depth) const;

  [[nodiscard]] std::span<const Particle> all() const { return particles_; }
  // Ornament such as trails should stop, to leave room for what tells the player something.
  [[nodiscard]] bool crowded() const { return particles_.size() > kCapacity / 2; }

 private:
  std::vector<Particle> particles_;
};

}  // namespace perigee
