// Turns a frame's events, new shots and moving actors into particles, pop-ups, flashes and shake.
#pragma once

#include <string>
#include <vector>

#include "client/view/cast.hpp"
#include "client/view/particles.hpp"
#include "common/core/random.hpp"
#include "common/world/frame.hpp"

namespace perigee {

struct PopUp {
  static constexpr float kSeconds = 0.9F;

  std::string text;
  Point at;
  Color color;
  float size = theme::kBody;
  float age = 0;
};

class VisualEffects {
 public:
  static constexpr std::size_t kMaxPopUps = 32;

  Particles particles;
  std::vector<PopUp> pop_ups;
  // These run from 0 to 1, and fade.
  float shake = 0;
  float alarm = 0;      // The viewer was hurt, or the team lost a life.
  float earth_hit = 0;  // Something got through.

  // `cast` must already have been updated with the same frame.
  void update(const Frame& frame, Cast& cast, float seconds);

  // The enemies that were left when a level ended warp out.
  void dismiss(std::span<const Figure> figures);

 private:
  void react(const Event& event, const Frame& frame, Cast& cast);
  void destroy(const Event& event, const Figure* figure, bool own);
  void hurt(const Event& event, Figure* avatar, bool own);
  void fire(const Figure& shot, Cast& cast);
  void warp(const Figure& figure);
  void leave_trail(const Figure& figure, float seconds);

  void emit(std::span<const Spray> sprays, const SpraySource& source);
  // Somewhere on a body of that size.
  [[nodiscard]] Point spot_on(Point centre, Point size);
  void explode(Point at, float size, Color debris, float delay = 0);

  void pop_up(PopUp pop_up);
  void jolt(float strength) { shake = std::max(shake, strength); }

  Random random_;
};

}  // namespace perigee
