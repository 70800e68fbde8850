#include "client/view/effects.hpp"

#include "client/view/looks.hpp"
#include "client/view/motion.hpp"

namespace perigee {
namespace {

constexpr Color kWhiteHot = rgb(0xfff3d0);
constexpr Color kFire = rgb(0xffa53a);
constexpr Color kEmbers = rgb(0xc23a10);
constexpr Color kSmoke = rgb(0x59607e);
constexpr Color kBrick = rgb(0xb07a58);
// An older actor was there before the viewer came, so it gets no flash.
constexpr Tick kJustBorn = ticks_from_ms(120);
constexpr float kLargestBlast = 130;

// Whether a running total has passed a multiple of `interval`.
bool passed(float before, float after, float interval) {
  return std::floor(before / interval) != std::floor(after / interval);
}

}  // namespace

void VisualEffects::update(const Frame& frame, Cast& cast, float seconds) {
  particles.update(seconds);
  for (PopUp& each : pop_ups) each.age += seconds;
  std::erase_if(pop_ups, [](const PopUp& each) { return each.age >= PopUp::kSeconds; });
  shake = saturate(shake - 2.2F * seconds);
  alarm = saturate(alarm - 1.6F * seconds);
  earth_hit = saturate(earth_hit - 1.2F * seconds);

  for (const Event& event : frame.world.events) react(event, frame, cast);
  for (const Figure& figure : cast.figures()) {
    const bool born = figure.fresh && figure.actor.age <= kJustBorn;
    if (born && figure.actor.is(trait::kProjectile)) fire(figure, cast);
    if (born && figure.actor.is(trait::kTarget) && frame.map != nullptr) warp(figure);
    if (!figure.fresh && !figure.hidden() && !particles.crowded()) leave_trail(figure, seconds);
  }
}

void VisualEffects::react(const Event& event, const Frame& frame, Cast& cast) {
  const Point at = to_point(event.pos_px);
  const Look& look = look_of(event.subject);
  const bool own = event.seat == frame.seat && event.seat != kNoSeat;
  Figure* figure = cast.find(event.actor);
  switch (event.kind) {
    case EventKind::destroyed: destroy(event, figure, own || frame.seat == kNoSeat); break;
    case EventKind::damaged:
      if (own) break;  // The viewer saw it as a contact already.
      [[fallthrough]];
    case EventKind::contact:
      if (figure != nullptr) figure->flash = 1;
      sparks(at, figure != nullptr && figure->actor.shield > 0 ? theme::kAccent : kFire, 6);
      break;
    case EventKind::hurt: hurt(event, cast.avatar(event.seat), own); break;
    case EventKind::escaped: {
      const Point impact{at.x, std::min(at.y, kField.height - 14)};
      explode(impact, 90, look.color);
      ripple(impact, 420, theme::kDanger, 0.7F);
      pop_up({"EARTH HIT", impact - Point{0, 70}, theme::kDanger});
      alarm = earth_hit = 1;
      jolt(0.8F);
      break;
    }
    case EventKind::collected:
    case EventKind::delivered:
      ripple(at, 110, look.color);
      scatter(
          {.sprite = Sprite::sparkle, .at = at, .size = 22, .end_size = 6, .color = look.color, .drag = 4},
          {10, 220});
      pop_up({event.kind == EventKind::delivered ? "+" + std::to_string(event.value) : look.name,
              at - Point{0, 76}, look.color, 18});
      break;
    case EventKind::wall_hit:
      sparks(at, kFire, 5);
      if (event.value == 0) break;
      scatter({Sprite::puff, at, {}, 0.5F, 24, 52, kBrick.faded(0.5F), kSmoke, 0, 1, 4, false}, {4, 90});
      scatter({Sprite::shard, at, {}, 0.5F, 11, 7, kBrick, kBrick, 0, 9, 5, false}, {9, 260});
      break;
    case EventKind::dropped:
      ripple(at, 80, theme::kDanger);
      pop_up({"DROPPED", at - Point{0, 30}, theme::kDanger, theme::kSmall});
      break;
    case EventKind::liftoff:
      scatter({Sprite::puff,
               at + Point{0, 50},
               {},
               1.4F,
               40,
               130,
               rgb(0xc4cce4).faded(0.4F),
               kSmoke.faded(0.3F),
               0,
               1,
               2,
               false,
               Depth::behind_actors},
              {18, 420, 0, kPi * 0.52F});
      jolt(0.9F);
      break;
    case EventKind::boss_arrived:
      ripple(at, 600, look.color, 0.9F);
      pop_up({look.name, {at.x, std::max(at.y - 60, 300.F)}, theme::kDanger, theme::kHeading});
      jolt(0.9F);
      break;
    case EventKind::count: break;
  }
}

void VisualEffects::destroy(const Event& event, const Figure* figure, bool own) {
  const Look& look = look_of(event.subject);
  const Point at = to_point(event.pos_px);
  const Point size = figure != nullptr ? figure->size : both(std::min(look.width, 60.F));
  explode(at, std::clamp(size.x, 36.F, kLargestBlast), look.color);
  if (own) jolt(0.3F);
  if ((traits(event.subject) & trait::kBoss) != 0) {
    for (int blast = 0; blast < 14; ++blast) {
      const Point offset{size.x * between(random_, -0.5F, 0.5F), size.y * between(random_, -0.5F, 0.5F)};
      explode(at + offset, between(random_, 50, 100), look.color, static_cast<float>(blast) * 0.05F);
    }
    ripple(at, 900, kWhiteHot, 1);
    jolt(1);
  }
  if (event.value > 0) {
    pop_up({"+" + std::to_string(event.value), at, mix(theme::seat_color(event.seat), theme::kWhite, 0.4F),
            own ? 22.F : 14.F});
  }
}

void VisualEffects::hurt(const Event& event, Figure* avatar, bool own) {
  const Point at = to_point(event.pos_px);
  const bool fatal = event.value != 0;
  if (avatar != nullptr) avatar->flash = 1;
  sparks(at, theme::kHostile, 10);
  if (fatal) {
    explode(at, 72, theme::seat_color(event.seat));
    ripple(at, 260, theme::kDanger, kExplosionSeconds);
  }
  alarm = std::max(alarm, (own ? 0.6F : 0) + (fatal ? 0.4F : 0));
  if (own) jolt(fatal ? 1 : 0.55F);
}

void VisualEffects::fire(const Figure& shot, Cast& cast) {
  const bool friendly = side(shot.actor) == Side::players;
  Particle flash{.sprite = Sprite::muzzle_flash,
                 .at = shot.at - shot.velocity * (static_cast<float>(shot.actor.age) / kTicksPerSecond),
                 .life = kMuzzleFlashSeconds,
                 .size = 40,
                 .end_size = 28,
                 .color = (friendly ? kWhiteHot : theme::kHostile).faded(gentle ? 0.4F : 1),
                 .angle = between(random_, 0, kTurn),
                 .spin = 16};
  if (Figure* shooter = friendly ? cast.avatar(shot.actor.seat) : nullptr) {
    const Point ahead = to_point(unit_vector(shot.actor.facing));
    flash.at = shooter->at + Point{ahead.x * (shooter->size.x / 2 + 6), ahead.y * (shooter->size.y / 2 + 4)};
    flash.velocity = shooter->velocity;
    shooter->recoil = 1;
  }
  particles.add(flash);
}

void VisualEffects::dismiss(std::span<const Figure> figures) {
  for (const Figure& figure : figures) {
    if (figure.actor.is(trait::kTarget)) warp(figure);
  }
}

void VisualEffects::warp(const Figure& figure) {
  const float size = std::min(figure.size.x, kLargestBlast);
  const Color color = look_of(figure.actor.kind).color.faded(gentle ? 0.4F : 1);
  particles.add({Sprite::ring, figure.at, {}, 0.4F, size * 2.6F, size * 0.4F, color});
  particles.add({Sprite::glow, figure.at, {}, 0.4F, size * 3, size, color});
}

void VisualEffects::leave_trail(const Figure& figure, float seconds) {
  const auto every_px = [&](float step) { return passed(figure.travelled_before, figure.travelled, step); };
  const auto every_seconds = [&](float step) { return passed(figure.shown - seconds, figure.shown, step); };
  const auto puff = [&](Point at, float size, float life, Color color, const Burst& burst) {
    scatter({Sprite::puff,
             at,
             {},
             life,
             size,
             size * 2.2F,
             color,
             kSmoke.faded(0.25F),
             0,
             1,
             2,
             true,
             Depth::behind_actors},
            burst);
  };
  const Actor& actor = figure.actor;
  switch (actor.kind) {
    case Kind::rocket:
    case Kind::shell:
      if (every_px(22)) {
        const Color haze = mix(kSmoke, theme::seat_color(actor.seat), 0.3F);
        particles.add({Sprite::wisp,
                       figure.at - heading(figure.angle) * 50,
                       {},
                       0.3F,
                       14,
                       20,
                       haze.faded(0.4F),
                       haze.faded(0),
                       figure.angle,
                       0,
                       0,
                       true,
                       Depth::behind_actors});
      }
      break;
    case Kind::meteor:
    case Kind::comet:
      if (every_px(9))
        puff(figure.at, std::min(figure.size.x, 80.F) * 0.55F, 0.6F, kFire.faded(0.5F), {1, 30});
      break;
    case Kind::astronaut:
      if (figure.thrust > 0.5F && every_seconds(0.016F)) {
        const Point nozzle = figure.at + Point{actor.facing == Direction::left ? 10.F : -10.F, 22};
        puff(nozzle, 11, 0.4F, kFire.faded(0.4F), {1, 150, kPi, 0.3F});
      }
      break;
    case Kind::launch_rocket:
      if (figure.velocity.y < 0 && every_seconds(0.025F))
        puff(figure.at + Point{0, figure.size.y * 0.55F}, 34, 1, kFire.faded(0.7F), {1, 70, kPi, 1});
      break;
    case Kind::tank:
      if (health_share(actor) > figure.health + 0.01F && every_seconds(0.12F))
        scatter({Sprite::cross, figure.at, {}, 0.7F, 16, 12, theme::kGood}, {1, 90, 0, 0.8F});
      if (every_px(7)) {
        particles.add({Sprite::tread_marks,
                       figure.at,
                       {},
                       1.8F,
                       32,
                       32,
                       kSmoke.faded(0.3F),
                       kSmoke.faded(0.3F),
                       figure.angle,
                       0,
                       0,
                       true,
                       Depth::behind_actors});
      }
      [[fallthrough]];
    case Kind::enemy_tank:
    case Kind::fortress:
    case Kind::mothership:
      if (health_share(actor) < 0.4F && every_seconds(actor.is(trait::kBoss) ? 0.03F : 0.1F)) {
        const Point wound{figure.size.x * between(random_, -0.4F, 0.4F),
                          figure.size.y * between(random_, -0.3F, 0.3F)};
        scatter({Sprite::puff,
                 figure.at + wound,
                 {},
                 0.7F,
                 10,
                 38,
                 kFire,
                 rgb(0x14101c).faded(0.6F),
                 0,
                 2,
                 0,
                 false},
                {1, 60, 0, 0.5F});
      }
      break;
    default: break;
  }
}

// Each copy of the model gets its own direction, and a share of the speed, life and spin.
void VisualEffects::scatter(Particle model, const Burst& burst) {
  const Particle most = model;
  for (int index = 0; index < burst.count; ++index) {
    model.angle = burst.direction + between(random_, -burst.spread, burst.spread);
    model.velocity = heading(model.angle) * (burst.speed * between(random_, 0.3F, 1));
    model.life = most.life * between(random_, 0.65F, 1);
    model.spin = most.spin * between(random_, -1, 1);
    particles.add(model);
  }
}

void VisualEffects::explode(Point at, float size, Color debris, float delay) {
  const auto part = [&](Sprite sprite, float from, float to, Color color, Color end_color) {
    Particle particle{sprite, at, {}, kExplosionSeconds, size * from, size * to, color, end_color};
    particle.drag = 4;
    particle.age = -delay;
    return particle;
  };
  const float glare = gentle ? 0.35F : 1;
  particles.add(part(Sprite::glow, 2, 3.4F, kFire.faded(0.7F * glare), kEmbers.faded(0.2F)));
  Particle wave = part(Sprite::ring, 0.5F, 2.8F, mix(debris, kWhiteHot, 0.4F).faded(0.6F), debris.faded(0));
  wave.life = 0.26F;
  particles.add(wave);

  Particle fire = part(Sprite::puff, 0.4F, 0.95F, kFire.faded(0.85F), kEmbers.faded(0.25F));
  fire.spin = 2;
  scatter(fire, {9, size * 4});
  scatter(part(Sprite::puff, 0.8F, 0.3F, kWhiteHot.faded(glare), kFire.faded(0)), {2, size});

  Particle shard = part(Sprite::shard, 0.3F, 0.16F, debris, debris);
  shard.spin = 12;
  shard.additive = false;
  scatter(shard, {8, size * 6.5F});
  scatter(part(Sprite::spark, 0.19F, 0.05F, kWhiteHot, kFire), {12, size * 9});

  Particle core = part(Sprite::glow, 2.4F, 3.2F, kWhiteHot.faded(glare), kFire.faded(glare));
  core.life = 0.1F;
  particles.add(core);
}

void VisualEffects::sparks(Point at, Color color, int count) {
  particles.add({Sprite::glow, at, {}, 0.16F, 30, 56, color.faded(gentle ? 0.4F : 1)});
  scatter({Sprite::spark, at, {}, 0.28F, 5, 2, kWhiteHot, color, 0, 0, 5}, {count, 330});
}

void VisualEffects::ripple(Point at, float size, Color color, float life) {
  particles.add(
      {Sprite::ring, at, {}, life, size / 8, size, color.faded(gentle ? 0.3F : 0.7F), color.faded(0.1F)});
}

void VisualEffects::pop_up(PopUp pop_up) {
  if (pop_up.text.empty()) return;
  if (pop_ups.size() == kMaxPopUps) pop_ups.erase(pop_ups.begin());
  for (const PopUp& other : pop_ups) {
    const Point apart = other.at - pop_up.at;
    if (other.age < 0.3F && std::abs(apart.x) < 40 && std::abs(apart.y) < 20) pop_up.at.y = other.at.y + 20;
  }
  pop_ups.push_back(std::move(pop_up));
}

}  // namespace perigee
