#include "server/modes/mission_runner.hpp"

#include "server/sim/respawn.hpp"
#include "server/sim/settlements.hpp"

namespace ironwake::server {
namespace {

constexpr float reach_m = 140;

/// Dialogue stops a lone player's game, so after a sinking it waits until that has been seen.
constexpr Tick applause_ticks = ticks(2.5F);

bool is_hunt(const Trigger& trigger) {
  return trigger.cue == TriggerCue::sunk || trigger.cue == TriggerCue::cleared;
}

/// A hunt's mark moves on to the nearest of its ships that blue can see.
std::optional<Vec2> mark_of(const World& world, const Trigger& trigger) {
  // Every change is sent to the players, so it moves in steps.
  constexpr float step_m = 40;
  if (!trigger.mark || !is_hunt(trigger)) return trigger.mark;
  std::optional<Vec2> nearest;
  for (const Unit& ship : world.units) {
    if (ship.team != trigger.faction || !ship.afloat() || !knows(Team::blue, ship)) continue;
    if (!nearest || distance(ship.position(), *trigger.mark) < distance(*nearest, *trigger.mark))
      nearest = ship.position();
  }
  if (!nearest) return trigger.mark;
  return Vec2{std::round(nearest->x / step_m), std::round(nearest->y / step_m)} * step_m;
}

void spawn(World& world, const Spawn& force) {
  const Motion entry{force.at, bearing(world.map().base(Team::blue) - force.at)};
  for (int count = 0; count < force.count; ++count) {
    const Unit* ship = add_unit(world, {{force.faction}, force.ship, entry});
    if (ship != nullptr && force.heads_for) world.sent.emplace_back(ship->id(), *force.heads_for);
  }
}

}  // namespace

int MissionRunner::count(const World& world, const Trigger& trigger, Tick armed) const {
  const auto any_ship = [&](Team team, auto is_so) {
    return std::ranges::any_of(world.units, [&](const Unit& ship) {
      return ship.team == team && ship.afloat() && !ship.design->fixed && is_so(ship);
    });
  };
  const auto sites = [&](auto is_so) {
    return static_cast<int>(std::ranges::count_if(world.settlements, is_so));
  };
  constexpr std::size_t blue = index(Team::blue);
  switch (trigger.cue) {
    case TriggerCue::now: return 1;
    case TriggerCue::seconds: return (world.tick - armed) / ticks_per_second;
    case TriggerCue::helm:
      return any_ship(
                 Team::blue,
                 [](const Unit& ship) { return ship.task.verb == Verb::helm && ship.controls != Controls{}; })
                 ? 1
                 : 0;
    case TriggerCue::reach: {
      const Vec2 mark = world.nav_map->nearest_fairway(*trigger.mark);
      return any_ship(Team::blue, [&](const Unit& ship) { return within(ship.position(), mark, reach_m); })
                 ? 1
                 : 0;
    }
    case TriggerCue::enemy_base_sunk: return !mission_->enemy_base || sunk_[index(Team::red)] > 0 ? 1 : 0;
    case TriggerCue::warped: return warps_;
    case TriggerCue::scanned: return sites([](const Settlement& site) { return site.scanned[blue]; });
    case TriggerCue::won: return sites([](const Settlement& site) { return site.owner == Team::blue; });
    case TriggerCue::razed: return sites([](const Settlement& site) { return site.stores <= 0; });
    case TriggerCue::aboard: return world.evacuated[blue];
    case TriggerCue::landed: return world.landed[blue];
    case TriggerCue::lost: return sunk_[blue];
    case TriggerCue::sunk: return sunk_[index(trigger.faction)];
    case TriggerCue::cleared: return any_ship(trigger.faction, [](const Unit&) { return true; }) ? 0 : 1;
  }
  return 0;
}

void MissionRunner::advance(World& world) {
  for (const Notice& notice : world.notices) {
    if (const auto* sinking = std::get_if<Sinking>(&notice)) ++sunk_[index(sinking->owner.team)];
    if (const auto* report = std::get_if<Report>(&notice)) warps_ += report->news == News::warped ? 1 : 0;
  }

  for (std::size_t at = 0; at < states_.size() && !world.outcome; ++at) {
    const Trigger& trigger = mission_->triggers[at];
    State& state = states_[at];
    if (state.fired ||
        !std::ranges::all_of(trigger.after, [&](std::size_t earlier) { return states_[earlier].fired; }))
      continue;
    if (!state.armed) state.armed = world.tick;
    state.fired = count(world, trigger, *state.armed) >= trigger.goal;
    if (!state.fired) continue;
    if (trigger.say)
      unsaid_.emplace_back(world.tick + (is_hunt(trigger) ? applause_ticks : 0), &*trigger.say);
    for (const Spawn& force : trigger.spawns) spawn(world, force);
    if (trigger.distress) raise_distress(world, *trigger.distress, never);
    if (trigger.wins) conclude(world, *trigger.wins ? Team::blue : Team::red, Ending::objectives);
  }
  speak(world);
}

void MissionRunner::speak(World& world) {
  for (; !unsaid_.empty() && (unsaid_.front().first <= world.tick || world.outcome); unsaid_.pop_front())
    world.notices.emplace_back(*unsaid_.front().second);
}

std::vector<Objective> MissionRunner::objectives(const World& world) const {
  std::vector<Objective> shown;
  for (std::size_t at = 0; at < states_.size(); ++at) {
    const Trigger& trigger = mission_->triggers[at];
    const State& state = states_[at];
    if (!state.armed || trigger.objective.empty()) continue;
    shown.push_back({trigger.objective, state.fired,
                     state.fired ? trigger.goal : count(world, trigger, *state.armed), trigger.goal,
                     state.fired ? trigger.mark : mark_of(world, trigger)});
  }
  return shown;
}

}  // namespace ironwake::server
