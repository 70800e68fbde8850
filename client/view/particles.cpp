#include "client/view/particles.hpp"

#include "client/view/motion.hpp"

namespace perigee {

void Particles::add(const Particle& particle) {
  if (particles_.size() < kCapacity) particles_.push_back(particle);
}

void Particles::update(float seconds) {
  for (Particle& particle : particles_) {
    particle.age += seconds;
    if (particle.age < 0) continue;
    particle.at += particle.velocity * seconds;
    particle.velocity = particle.velocity / (1 + particle.drag * seconds);
    particle.angle += particle.spin * seconds;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });
}

void Particles::draw(Canvas& canvas, Depth depth) const {
  for (const Particle& particle : particles_) {
    if (particle.depth != depth || particle.age < 0) continue;
    const float spent = particle.age / particle.life;
    const float size = particle.size + (particle.end_size - particle.size) * ease_out(spent);
    canvas.sprite(particle.sprite,
                  {.at = particle.at,
                   .scale = both(size / region_of(particle.sprite).bounds.width),
                   .angle = particle.angle,
                   .tint = mix(particle.color, particle.end_color, spent).faded(particle.opacity()),
                   .additive = particle.additive});
  }
}

}  // namespace perigee
