#include "tests/support/trials.hpp"

#include "common/world/avatar.hpp"

namespace perigee {
namespace {

using namespace std::chrono_literals;

constexpr int kTeam = 4;
constexpr int kHardLevel = 16;
// Longer than any news is under way.
constexpr Tick kUnsettled = ticks_from_seconds(2);

double share(std::uint64_t part, std::uint64_t whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

ServerSettings server_for(const Trial& trial) { return {.max_rewind = trial.compensation ? kMaxLag : 0}; }

ClientSetup bot_for(const Trial& trial, const GameSettings& settings) {
  return {.join = {.settings = settings, .bot = true},
          .link = trial.link,
          .pilot = trial.pilot,
          .frames_per_second = trial.frames_per_second,
          .clock_rate = trial.clock_rate};
}

void add_up(StreamStats& total, const StreamStats& part) {
  total.mismatches += part.mismatches;
  total.frames += part.frames;
  total.smooth_frames += part.smooth_frames;
  total.delay_ms_sum += part.delay_ms_sum;
  total.predicted_ticks += part.predicted_ticks;
  total.corrections += part.corrections;
}

void feel_one_game(const Trial& trial, std::uint64_t seed, Feel& feel) {
  Simulation simulation{server_for(trial), seed};
  std::map<Tick, World> truth;
  std::vector<std::pair<SimulatedClient*, ScreenAudit>> team(kTeam);
  for (auto& [member, audit] : team) {
    member = &simulation.add(bot_for(trial, {trial.mode, Difficulty::practice, kHardLevel}));
    member->on_frame = [&client = member->client, &own = audit](const Frame& frame) {
      if (client.clocks() != nullptr) own.saw(frame, client.clocks()->input());
    };
    member->client.on_world = [&](const World& world) {
      ++feel.worlds_checked;
      feel.worlds_differing += world == truth.at(world.tick) ? 0U : 1U;
    };
  }
  simulation.after_tick = [&] {
    if (simulation.server().matches().empty()) return;
    const World& world = simulation.world();
    if (world.tick % kSnapshotInterval == 0) truth[world.tick] = world;
    truth.erase(world.tick - kUnsettled);
    for (auto& [member, audit] : team)
      audit.decided(world, simulation.match().seat_of(member->identity.public_key));
  };
  simulation.run(trial.duration);
  for (const auto& [member, audit] : team) {
    feel += audit.result(simulation.world().tick - kUnsettled);
    add_up(feel.stream, member->client.stats().stream);
    feel.disconnects += member->client.stats().disconnects + (member->client.match() ? 0U : 1U);
  }
}

// Presses a direction and fire together, after standing still for long enough to have a shot ready.
Duration respond_in_one_game(const Trial& trial, std::uint64_t seed) {
  Simulation simulation{server_for(trial), seed};
  const ClientSetup setup =
      bot_for(trial, {.mode = trial.mode, .difficulty = Difficulty::practice, .hold_level = true});
  SimulatedClient& player = simulation.add(setup);
  Input keys;
  player.controls = [&keys] { return keys; };
  Frame shown;
  bool shot_ended = false;
  player.on_frame = [&](const Frame& frame) {
    shown = frame;
    shot_ended = shot_ended || std::ranges::any_of(frame.world.events, [&](const Event& event) {
                   return event.seat == frame.seat &&
                          (event.kind == EventKind::contact || event.kind == EventKind::wall_hit);
                 });
  };
  const auto has_shot = [&] {
    return std::ranges::any_of(shown.world.actors, [&](const Actor& actor) {
      return actor.seat == shown.seat && is_player_shot(actor);
    });
  };

  Random random{seed};
  std::optional<Duration> longest;
  for (int press = 0; press < trial.duration / 4s; ++press) {
    simulation.run(3500ms + std::chrono::microseconds{random.between(0, 40000)});
    const Actor before = *find_avatar(shown.world, shown.seat);
    const Input press_keys{.buttons = (press % 2 == 0 ? button::kRight : button::kLeft) | button::kFire};
    // A wall or the avatar's own destruction is no fault of the link's.
    Actor tried = before;
    steer(tried, press_keys, shown.terrain());
    if (tried.pos.x == before.pos.x || before.has(flag::kDowned)) continue;
    const Time pressed = simulation.now();
    shot_ended = false;
    keys = press_keys;
    const bool responded = simulation.run_until(
        [&] {
          return find_avatar(shown.world, shown.seat)->pos.x != before.pos.x && (has_shot() || shot_ended);
        },
        1s);
    const Actor& after = *find_avatar(shown.world, shown.seat);
    const Duration took = responded ? simulation.now() - pressed : Duration::max();
    if (after.id == before.id && !after.has(flag::kDowned)) longest = std::max(longest.value_or(took), took);
    simulation.run(40ms);
    keys = {};
  }
  return longest.value();
}

}  // namespace

double Feel::unseen_share() const { return share(hits_taken_unseen, hits_taken); }
double Feel::not_counted_share() const { return share(shots_not_counted, shots_shown_hitting); }
double Feel::late_share() const { return share(hits_shown_late, shots_shown_hitting); }
double Feel::correction_share() const { return share(stream.corrections, stream.predicted_ticks); }
double Feel::smooth_share() const { return share(stream.smooth_frames, stream.frames); }
double Feel::mean_delay_ms() const { return stream.delay_ms_sum / static_cast<double>(stream.frames); }

Feel measure_feel(const Trial& trial) {
  Feel feel;
  for (int seed = 1; seed <= trial.seeds; ++seed)
    feel_one_game(trial, static_cast<std::uint64_t>(seed), feel);
  return feel;
}

double measure_score(const Trial& trial) {
  double total = 0;
  for (int seed = 1; seed <= trial.seeds; ++seed) {
    Simulation simulation{server_for(trial), static_cast<std::uint64_t>(seed)};
    for (int member = 0; member < kTeam; ++member) simulation.add(bot_for(trial, {trial.mode}));
    std::ignore = simulation.run_until(
        [&] { return !simulation.server().matches().empty() && simulation.world().status.over(); },
        trial.duration);
    total += simulation.world().status.score;
  }
  return total / trial.seeds;
}

Duration measure_response(const Trial& trial) {
  Duration longest{};
  for (int seed = 1; seed <= trial.seeds; ++seed)
    longest = std::max(longest, respond_in_one_game(trial, static_cast<std::uint64_t>(seed)));
  return longest;
}

}  // namespace perigee
