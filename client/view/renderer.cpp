#include "client/view/renderer.hpp"

namespace perigee {

struct Renderer::State {
  World world;
};

Renderer::Renderer() { reset(); }
Renderer::~Renderer() = default;

void Renderer::reset() { state_ = std::make_unique<State>(); }

void Renderer::update(const Frame& frame, float /*seconds*/) { state_->world = frame.world; }

void Renderer::draw(Canvas& canvas) const {
  canvas.fill(kField, theme::kSpace);
  for (const Actor& actor : state_->world.actors)
    canvas.fill(centred(to_pixels(actor.pos), to_pixels(actor.size)), theme::seat_color(actor.seat));
}

Point Renderer::to_world(Point on_field) const { return on_field; }

CameraChoice Renderer::camera() const { return {.aim = CameraChoice::Aim::point, .point = kField.centre()}; }

}  // namespace perigee
