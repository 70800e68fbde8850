#include "common/pilot/gunner.hpp"

#include <algorithm>

namespace perigee::pilot {
namespace {

constexpr Tick kNoHurry = ticks_from_seconds(60);
constexpr Tick kSpareTime = ticks_from_ms(500);
// What a job in a teammate's lane costs on top of the way there.
constexpr Tick kTrespass = ticks_from_seconds(3);

// Somewhere to be: under a target, or under a pick-up as it lands.
struct Job {
  Units x = 0;
  Tick deadline = kNoHurry;  // After this the target gets through.
  Tick reluctance = 0;
};

struct Lane {
  Units left = 0;
  Units right = 0;
};

Lane lane_of(const Outlook& outlook) {
  const auto before = [&](const Actor& mate) { return mate.seat < outlook.self.seat; };
  const auto rank = static_cast<int>(std::ranges::count_if(outlook.mates, before));
  const auto team = static_cast<int>(outlook.mates.size()) + 1;
  return {kViewSize.x * rank / team, kViewSize.x * (rank + 1) / team};
}

Tick travel(const Outlook& outlook, Units from, Units to) {
  return std::abs(to - from) / (outlook.self.kind == Kind::defender ? kMouseSpeed : kShipSpeed);
}

bool nearest_to(const Outlook& outlook, Units x) {
  return std::ranges::none_of(outlook.mates, [&](const Actor& mate) {
    return std::abs(mate.pos.x - x) < std::abs(outlook.self.pos.x - x);
  });
}

Tick reluctance_for(const Actor& target) {
  switch (target.kind) {
    case Kind::meteor: return ticks_from_ms(1500);
    case Kind::fighter: return ticks_from_ms(400);
    case Kind::mothership: return ticks_from_ms(300);
    default: return 0;
  }
}

std::optional<Job> job_for(const Outlook& outlook, const Lane& lane, const Actor& actor) {
  const Actor& self = outlook.self;
  const Units height = self.top_left().y - actor.pos.y;
  Job job{.x = actor.pos.x, .reluctance = reluctance_for(actor)};
  if (actor.is(trait::kItem)) {
    if (height > actor.vel.y * (travel(outlook, self.pos.x, job.x) + kSpareTime)) return std::nullopt;
    job.reluctance = -kSpareTime;
  } else {
    const Units closing = outlook.weapon.speed + actor.vel.y;
    if (height < 0 || closing <= 0 || actor.shield > 0) return std::nullopt;
    job.x += actor.vel.x * (height / closing);
    if (job.x < 0 || job.x > kViewSize.x) return std::nullopt;
    const bool escapes = actor.kind == Kind::drone || actor.kind == Kind::asteroid;
    if (escapes && actor.vel.y > 0) job.deadline = height / actor.vel.y;
    if (job.deadline < travel(outlook, self.pos.x, job.x) - 2) return std::nullopt;
  }
  const bool in_lane = job.x >= lane.left && job.x < lane.right;
  const bool pressing = height < kViewSize.y / 2 && nearest_to(outlook, job.x);
  if (!in_lane && !pressing && !actor.is(trait::kBoss)) {
    job.reluctance += kTrespass + height / px(4);
    job.deadline = kNoHurry;
  }
  return job;
}

// The nearest job that leaves time for the most urgent one.
Units choose_post(const Outlook& outlook) {
  const Lane lane = lane_of(outlook);
  const Units here = outlook.self.pos.x;
  const auto for_each_job = [&](const auto& visit) {
    for (const auto* list : {&outlook.targets, &outlook.items}) {
      for (const Actor& actor : *list) {
        if (const auto job = job_for(outlook, lane, actor)) visit(*job);
      }
    }
  };

  Job urgent{.x = (lane.left + lane.right) / 2};
  for_each_job([&](const Job& job) {
    if (job.deadline < urgent.deadline) urgent = job;
  });
  const bool hurried = urgent.deadline < kNoHurry;
  Units post = urgent.x;
  Tick least = kTrespass + kViewSize.y * 2 / 3 / px(4);
  for_each_job([&](const Job& job) {
    const Tick there = travel(outlook, here, job.x);
    const Tick onward = travel(outlook, job.x, urgent.x);
    const Tick detour = there + outlook.weapon.cooldown + onward + kSpareTime;
    if (job.x != urgent.x && detour > urgent.deadline) return;
    const Tick cost = there + job.reluctance + (hurried ? onward / 3 : 0);
    if (cost >= least) return;
    least = cost;
    post = job.x;
  });
  return post;
}

std::int32_t slide_toward(const Actor& self, Vec2 goal) { return toward_x(self, goal.x, px(12)); }

}  // namespace

Input hold_the_line(const Outlook& outlook) {
  constexpr std::array kMoves{0, button::kLeft, button::kRight};
  const Vec2 post{choose_post(outlook), outlook.self.pos.y};
  Input input;
  if (outlook.self.kind == Kind::defender) {
    input.aim_px = post.x / kUnitsPerPixel;
  } else {
    input.buttons = steer_safely(outlook, slide_toward, post, kMoves);
  }
  if (would_hit(outlook, after(outlook, input), kViewSize.y / outlook.weapon.speed))
    input.buttons |= button::kFire;
  return input;
}

}  // namespace perigee::pilot
