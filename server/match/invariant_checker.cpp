#include "server/match/invariant_checker.hpp"

#include <fmt/format.h>

namespace ironwake::server {
namespace {

constexpr std::size_t most_findings = 5;
constexpr float ground_m = 10;

bool between(float value, float low, float high) { return value >= low && value <= high; }

bool has_sane_values(const World& world, const Unit& ship) {
  const ShipClass& design = *ship.design;
  const Motion& motion = ship.contact.motion;
  const float top_mps = std::max(design.speed_mps, design.dived_speed_mps);
  const auto has_ammo = [](const BatteryStatus& battery) { return battery.ammo >= 0; };
  return between(motion.speed_mps, -top_mps, top_mps) &&
         between(motion.turn_rps, -design.turn_rps, design.turn_rps) &&
         between(ship.contact.hull, 0, full_hull(*world.rules, ship.contact.ship_class, world.team_size)) &&
         (ship.contact.hull > 0) == (ship.contact.presence != Presence::sinking) &&
         ship.status.passengers <= design.passengers && between(ship.status.energy, 0, design.energy) &&
         between(ship.status.air, 0, 1) && std::ranges::all_of(ship.status.batteries, has_ammo);
}

bool tower_could_see(const World& world, Team team, const Unit& ship) {
  const auto sees = [&](Vec2 site) { return within(site, ship.position(), world.rules->settlement.sight_m); };
  return !ship.contact.dived() && std::ranges::any_of(world.beacons[index(team)], sees);
}

bool could_see(const World& world, Team team, const Unit& lookout, const Unit& ship) {
  // A lookout that sank in this very tick had already reported.
  if (lookout.team != team || !(lookout.afloat() || lookout.sunk == world.tick)) return false;

  // Likewise, a submarine that has just run out of air was still dived when it was looked for.
  const bool on_sonar = ship.contact.dived() || ship.status.air <= 0;
  const float range_m =
      std::max(on_sonar ? lookout.design->sonar_m : 0, ship.contact.dived() ? 0 : lookout.design->sight_m);
  return within(lookout.position(), ship.position(), range_m) &&
         world.map().open_water(lookout.position(), ship.position());
}

}  // namespace

void InvariantChecker::report(const World& world, UnitId ship, std::string_view what) {
  if (findings.size() == most_findings) return;
  const Unit& culprit = world[ship];
  findings.push_back(fmt::format("tick {}: {} {} {} at ({:.0f}, {:.0f}) {}", world.tick, name(culprit.team),
                                 culprit.design->id, index(ship), culprit.position().x, culprit.position().y,
                                 what));
}

void InvariantChecker::inspect_progress(const World& world, const Unit& ship) {
  Progress& progress = progress_[index(ship.id())];
  const std::vector<Vec2>& route = ship.route_state.route;
  if (route.empty()) {
    progress = {.since = world.tick};
    return;
  }
  const float to_go_m = distance(ship.position(), route.back()) + ship.route_state.beyond_m;
  // A new goal forgives ground that was lost, but does not restart the clock.
  progress.gained_m = route.front() == progress.goal ? progress.gained_m + progress.to_go_m - to_go_m
                                                     : std::max(0.0F, progress.gained_m);
  progress.goal = route.front();
  progress.to_go_m = to_go_m;
  const bool is_stuck = progress.gained_m < ground_m && world.tick - progress.since >= stuck_ticks;
  if (is_stuck) {
    ++stuck;
    report(world, ship.id(), "is stuck");
  }
  if (is_stuck || progress.gained_m >= ground_m) progress = {route.front(), to_go_m, 0, world.tick};
}

void InvariantChecker::inspect(const World& world) {
  const auto violation = [&](UnitId ship, std::string_view what) {
    ++violations;
    report(world, ship, what);
  };
  progress_.resize(world.units.size());
  for (const Unit& ship : world.units) {
    inspect_progress(world, ship);
    if (ship.contact.presence == Presence::absent) continue;
    if (aground(ship.contact.motion, *ship.design, world.map())) violation(ship.id(), "is on land");
    if (!has_sane_values(world, ship)) violation(ship.id(), "has a value out of range");
  }
  for (const Projectile& flying : world.projectiles) {
    const Shot& shot = flying.shot;
    if (!is_finite(shot.motion.position) || !(shot.height_m >= 0) || shot.ends < world.tick) {
      violation(flying.shooter, "fired a shot with a value out of range");
    }
  }
}

void InvariantChecker::inspect(const World& world, Team team, const View& view) {
  witnesses_.resize(world.units.size());
  for (const Contact& contact : view.units) {
    const Unit& ship = world[contact.id];
    if (ship.team == team || (ship.design->fixed && ship.contact.presence != Presence::absent)) continue;
    UnitId& witness = witnesses_[index(contact.id)][index(team)];
    const bool shown = contact.presence != Presence::absent;
    if (shown ? could_see(world, team, world[witness], ship) || tower_could_see(world, team, ship)
              : contact == Contact{contact.id})
      continue;
    const auto found = std::ranges::find_if(
        world.units, [&](const Unit& lookout) { return could_see(world, team, lookout, ship); });
    if (found != world.units.end() && shown) {
      witness = found->id();
    } else {
      ++violations;
      report(world, contact.id, "is hidden, but is in the enemy's View");
    }
  }
}

}  // namespace ironwake::server
