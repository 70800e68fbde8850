#include "client/view/cast.hpp"

#include <utility>

#include "client/view/motion.hpp"

namespace perigee {
namespace {

constexpr float kFlashSeconds = 0.14F;
constexpr float kRecoilSeconds = 0.16F;
constexpr float kChargeSeconds = 0.6F;
constexpr float kFullLeanSpeed = 400;

// The shares of the way to their goals that eased values go in one frame.
struct Easing {
  float seconds;
  float quick = settle(seconds, 0.045F);
  float slow = settle(seconds, 0.11F);
  float lazy = settle(seconds, 0.3F);
};

float wanted_angle(const Figure& figure) {
  const Actor& actor = figure.actor;
  const bool moving = figure.velocity != Point{};
  if (actor.kind == Kind::fighter) return moving ? angle_of(figure.velocity) - kPi : figure.angle;
  if (actor.is(trait::kProjectile) && moving) return angle_of(figure.velocity);
  return static_cast<float>(actor.facing) * kPi / 2;
}

void place(Figure& figure, const Actor& actor) {
  figure.actor = actor;
  figure.laden = false;
  figure.at = to_pixels(actor.pos);
  figure.size = to_pixels(actor.size);
  figure.velocity = to_pixels(actor.vel) * kTicksPerSecond;
}

void animate(Figure& figure, const Easing& easing) {
  const Actor& actor = figure.actor;
  const auto approach = [](float& value, float goal, float share) { value += (goal - value) * share; };
  figure.fresh = false;
  figure.shown += easing.seconds;
  figure.travelled_before = figure.travelled;
  figure.travelled += length(figure.velocity) * easing.seconds;
  if (const float turn = wanted_angle(figure) - figure.angle; turn != 0)
    figure.angle += (turn - kTurn * std::round(turn / kTurn)) * easing.quick;
  approach(figure.lean, std::clamp(figure.velocity.x / kFullLeanSpeed, -1.F, 1.F), easing.slow);
  approach(figure.thrust, actor.has(flag::kThrusting) ? 1 : 0, easing.quick);
  approach(figure.health, health_share(actor), easing.lazy);
  figure.charge = actor.has(flag::kCharging) ? saturate(figure.charge + easing.seconds / kChargeSeconds) : 0;
  figure.flash = saturate(figure.flash - easing.seconds / kFlashSeconds);
  figure.recoil = saturate(figure.recoil - easing.seconds / kRecoilSeconds);
}

ActorId id_of(const Figure& figure) { return figure.actor.id; }

}  // namespace

float health_share(const Actor& actor) {
  return saturate(static_cast<float>(actor.health) / static_cast<float>(std::max(actor.max_health, 1)));
}

Figure make_figure(const Actor& actor) {
  Figure figure;
  place(figure, actor);
  figure.angle = wanted_angle(figure);
  figure.health = health_share(actor);
  return figure;
}

void Cast::update(std::span<const Actor> actors, float seconds) {
  order_.clear();
  for (const Actor& actor : actors) order_.push_back(&actor);
  std::ranges::sort(order_, {}, &Actor::id);

  std::swap(figures_, previous_);
  figures_.clear();
  avatars_.clear();
  const Easing easing{seconds};
  auto old = previous_.begin();
  for (const Actor* actor : order_) {
    if (actor->is(trait::kAvatar)) avatars_.push_back(figures_.size());
    while (old != previous_.end() && old->actor.id < actor->id) ++old;
    if (old == previous_.end() || old->actor.id != actor->id) {
      figures_.push_back(make_figure(*actor));
      continue;
    }
    Figure& figure = figures_.emplace_back(*old);
    place(figure, *actor);
    animate(figure, easing);
  }
  lift_loads();
}

// The world leaves a carried item where it was, since moving it would cost bytes. It is shown overhead.
void Cast::lift_loads() {
  for (Figure& load : figures_) {
    Figure* carrier =
        load.actor.is(trait::kItem) && load.actor.seat != kNoSeat ? avatar(load.actor.seat) : nullptr;
    if (carrier == nullptr) continue;
    carrier->laden = true;
    load.lean = carrier->lean;
    load.size = load.size * (kLoadHeight / std::max(load.size.y, 1.F));
    load.at = carrier->at + Point{8 * carrier->lean, -(carrier->size.y + load.size.y) / 2 - 1};
  }
}

Figure* Cast::find(ActorId id) {
  for (std::vector<Figure>* list : {&figures_, &previous_}) {
    const auto found = std::ranges::lower_bound(*list, id, {}, id_of);
    if (found != list->end() && found->actor.id == id) return &*found;
  }
  return nullptr;
}

const Figure* Cast::avatar(Seat seat) const {
  const auto found =
      std::ranges::find(avatars_, seat, [this](std::size_t index) { return figures_[index].actor.seat; });
  return found != avatars_.end() ? &figures_[*found] : nullptr;
}

Figure* Cast::avatar(Seat seat) { return const_cast<Figure*>(std::as_const(*this).avatar(seat)); }

}  // namespace perigee
