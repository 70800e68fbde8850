#include "client/core/interpolation.hpp"

#include <algorithm>
#include <cmath>

namespace perigee {
namespace {

Units rounded(double units) { return static_cast<Units>(std::lround(units)); }

// Two snapshots and a moment between them.
struct Span {
  const World& from;
  const World& to;
  double length = 0;
  double elapsed = 0;

  // Otherwise the game stood still for some of it, and velocities say nothing about where things are.
  [[nodiscard]] bool unbroken() const { return to.status.steps - from.status.steps == to.tick - from.tick; }
};

// Actors move in straight runs. If the velocity changed, the two runs show when, so a bounce is drawn where
// it was instead of with its corner cut.
void blend_axis(Units Vec2::* axis, const Actor& to, const Span& span, Actor& actor) {
  const double start = actor.pos.*axis;
  const double end = to.pos.*axis;
  const double before = actor.vel.*axis;
  const double after = to.vel.*axis;
  const double turn = before != after ? (end - start - after * span.length) / (before - after) : -1;
  if (!span.unbroken() || turn < 0 || turn > span.length) {
    actor.pos.*axis = rounded(std::lerp(start, end, span.elapsed / span.length));
  } else if (span.elapsed <= turn) {
    actor.pos.*axis = rounded(start + before * span.elapsed);
  } else {
    actor.pos.*axis = rounded(end - after * (span.length - span.elapsed));
    actor.vel.*axis = to.vel.*axis;
  }
}

// An actor that the later snapshot lacks went at its event, if it had one.
bool has_gone(const Actor& actor, const Span& span, std::span<const Event> happened) {
  if (is_player_shot(actor)) return span.elapsed > span.length / 2;
  return std::ranges::any_of(happened, [&](const Event& event) {
    return event.actor == actor.id && event.kind != EventKind::damaged;
  });
}

void blend(const Span& span, World& out) {
  const double to_go = span.length - span.elapsed;
  const double moving = span.to.status.steps > span.from.status.steps ? 1 : 0;
  const bool same_arena =
      span.from.status.map == span.to.status.map && span.from.status.mode == span.to.status.mode;
  out.events = span.to.events;
  std::erase_if(out.events, [to_go](const Event& event) { return event.age < to_go; });

  out.actors.clear();
  auto later = span.to.actors.begin();
  const auto add_newcomers_before = [&](ActorId id) {
    for (; later != span.to.actors.end() && later->id < id; ++later) {
      if (!same_arena || later->age + 1 <= to_go) continue;
      out.actors.push_back(*later);
      out.actors.back().pos -= times(later->vel, to_go);
    }
  };
  for (Actor actor : span.from.actors) {
    add_newcomers_before(actor.id);
    if (later != span.to.actors.end() && later->id == actor.id) {
      blend_axis(&Vec2::x, *later, span, actor);
      blend_axis(&Vec2::y, *later, span, actor);
      ++later;
    } else if (has_gone(actor, span, out.events)) {
      continue;
    } else {
      actor.pos += times(actor.vel, moving * std::min(span.elapsed, kLongestExtrapolation));
    }
    out.actors.push_back(actor);
  }
  add_newcomers_before(std::numeric_limits<ActorId>::max());
}

}  // namespace

Vec2 times(Vec2 distance, double factor) {
  return {rounded(distance.x * factor), rounded(distance.y * factor)};
}

void interpolate(std::span<const World> worlds, double time, World& out) {
  const auto next =
      std::ranges::upper_bound(worlds, time, {}, [](const World& world) -> double { return world.tick; });
  const World& from = next == worlds.begin() ? *next : *std::prev(next);
  out = from;
  if (next == worlds.begin()) return;
  if (next != worlds.end())
    return blend({from, *next, static_cast<double>(next->tick - from.tick), time - from.tick}, out);
  if (from.status.hold != Hold::none) return;
  for (Actor& actor : out.actors)
    actor.pos += times(actor.vel, std::min(time - from.tick, kLongestExtrapolation));
}

void EventCursor::keep_new(std::vector<Event>& events) {
  const std::int32_t newest = events.empty() ? 0 : events.back().id;
  const std::int32_t seen = last_id_.value_or(newest);
  last_id_ = std::max(seen, newest);
  std::erase_if(events, [seen](const Event& event) { return event.id <= seen; });
}

}  // namespace perigee
