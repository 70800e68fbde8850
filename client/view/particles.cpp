#include "client/view/particles.hpp"

#include "client/view/motion.hpp"

namespace perigee {
namespace {

// In seconds. Without it, a burst's first frame is one white blot.
constexpr float kHeadStart = 0.04F;

}  // namespace

void Particles::emit(const Spray& spray, const SpraySource& source) {
  const Color tint = source.tint.faded(gentle && spray.glaring ? 0.35F : 1);
  for (int left = spray.count; left > 0 && particles_.size() < kCapacity; --left) {
    Particle particle{.spray = &spray,
                      .at = source.at,
                      .velocity = source.velocity,
                      .scale = source.scale,
                      .color = spray.color * tint,
                      .end_color = spray.end_color * tint,
                      .angle = source.angle,
                      .spin = spray.spin,
                      .life = spray.life,
                      .age = -source.delay};
    if (spray.speed > 0) {
      particle.angle += between(random_, -spray.spread, spray.spread);
      particle.velocity += heading(particle.angle) * (spray.speed * source.scale * between(random_, 0.3F, 1));
      particle.at += particle.velocity * kHeadStart;
      particle.life *= between(random_, 0.65F, 1);
      particle.spin *= between(random_, -1, 1);
    }
    particles_.push_back(particle);
  }
}

void Particles::update(float seconds) {
  for (Particle& particle : particles_) {
    particle.age += seconds;
    if (particle.age < 0) continue;
    particle.at += particle.velocity * seconds;
    particle.velocity = particle.velocity / (1 + particle.spray->drag * seconds);
    particle.angle += particle.spin * seconds;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });
}

void Particles::draw(Canvas& canvas, Depth depth) const {
  for (const Particle& particle : particles_) {
    const Spray& spray = *particle.spray;
    if (spray.depth != depth || particle.age < 0) continue;
    const float spent = particle.age / particle.life;
    const float size = particle.scale * (spray.size + (spray.end_size - spray.size) * ease_out(spent));
    canvas.sprite(spray.sprite,
                  {.at = particle.at,
                   .scale = both(size / region_of(spray.sprite).bounds.width),
                   .angle = particle.angle,
                   .tint = mix(particle.color, particle.end_color, spent).faded(particle.opacity()),
                   .additive = spray.additive});
  }
}

}  // namespace perigee
