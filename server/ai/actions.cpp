#include "server/ai/words.hpp"
#include "shared/rules/warp.hpp"

namespace ironwake {
namespace {

const Appraisal& seen(const Turn& turn) { return turn.captain.appraisal; }

void sail_to(Turn& turn, Vec2 point) { turn.standing = {.verb = Verb::move, .point = point}; }

void attack(Turn& turn, const Contact* target) {
  if (target != nullptr) turn.standing = {.verb = Verb::attack, .target = target->id};
}

void follow_plan(Turn& turn, float /*number*/) {
  constexpr float passing_m = 200;
  Plan& plan = turn.plan;
  const Vec2 at = turn.self.position();
  if (!plan.via.empty()) {
    // A ship that has stopped short is as near as land lets it get.
    const bool arrived = within(at, plan.via[0], passing_m) ||
                         (turn.captain.idle > ticks(1) && turn.captain.idle % ticks(2) == 0);
    if (arrived || distance_squared(at, plan.point) < distance_squared(plan.via[0], plan.point))
      plan.via.pop_front();
  }
  sail_to(turn, plan.next_point());
}

void escort(Turn& turn, float /*number*/) {
  if (const Contact* leader = turn.in_sight(seen(turn).leader))
    turn.standing = {.verb = Verb::follow, .target = leader->id};
}

void go_home(Turn& turn, float /*number*/) {
  // Each ship has its own spot behind the base, out of the way of those that are leaving.
  const Vec2 seaward = track(turn.home(), turn.sea.size_m() / 2);
  sail_to(turn, turn.home() - seaward * 130 + starboard(seaward) * mix(-150, 150, turn.captain.boldness));
}

void dodge(Turn& turn, float /*number*/) {
  if (!seen(turn).torpedo) return;
  // Turning along the torpedo's track, on the side that the ship is already on, shows it the least hull.
  const Motion& torpedo = *seen(turn).torpedo;
  const Vec2 run = direction(torpedo.heading);
  const Vec2 along = dot(direction(turn.self.motion.heading), run) < 0 ? -run : run;
  const float side = cross(run, turn.self.position() - torpedo.position) < 0 ? -1 : 1;
  sail_to(turn, turn.self.position() + along * 220 + starboard(run) * (side * 70));
}

void fall_back(Turn& turn, float /*number*/) {
  constexpr Tick resolve_ticks = ticks(7);
  Captain& captain = turn.captain;
  if (turn.view.tick < captain.falls_back_until) return sail_to(turn, captain.refuge);
  const Contact* enemy = turn.in_sight(seen(turn).nearest);
  const Vec2 at = turn.self.position();
  const Vec2 threat = enemy != nullptr ? enemy->position() : at;
  const Vec2 friends = seen(turn).friends ? track(at, *seen(turn).friends) * 0.4F : Vec2{};
  captain.refuge = at + unit(evade(at, threat) + track(at, turn.home()) * 1.1F + friends) * 320;
  captain.falls_back_until = turn.view.tick + resolve_ticks;
  sail_to(turn, captain.refuge);
}

void flee(Turn& turn, float /*number*/) {
  if (const Contact* enemy = turn.in_sight(seen(turn).nearest))
    turn.standing = {.verb = Verb::evade, .target = enemy->id};
}

void go_to_haven(Turn& turn, float /*number*/) {
  if (!turn.is_damaged()) return;
  float nearest_m = distance(turn.self.position(), turn.home());
  for (std::size_t id = 0; id < turn.view.sites.size(); ++id) {
    const float gap_m = distance(turn.self.position(), turn.sea.settlements()[id]);
    if (turn.view.sites[id].owner != turn.team() || gap_m > nearest_m) continue;
    nearest_m = gap_m;
    turn.standing = {.verb = Verb::orbit, .site = static_cast<SiteId>(id)};
  }
}

void run_errand(Turn& turn, float /*number*/) {
  if (!turn.plan.errand) return;
  const SiteId id = *turn.plan.errand;
  const Site& site = turn.view[id];
  const bool can_evacuate = site.in_distress && turn.status.passengers < turn.design().passengers;
  if (site.razed || (site.owner == turn.team() && !can_evacuate)) return turn.plan.errand.reset();
  const bool in_range =
      within(turn.self.position(), turn.sea.settlement(id), turn.rules.settlement.scan_m * 0.95F);
  if (!site.scanned && in_range && turn.view.tick % ticks_per_second == 0) {
    turn.orders.push_back({.verb = Verb::scan, .ships = Slots::only(slot_of(turn.self.id)), .site = id});
  }
  // A dived ship is no use to a settlement.
  if (turn.self.dived && in_range && !seen(turn).nearest) use_ability(turn, WeaponKind::dive);
  turn.standing = {.verb = Verb::orbit, .site = id};
}

/// Warps as fast as it can pay for, if the point is beyond `least_m` and that is quicker than sailing.
void warp_to(Turn& turn, Vec2 point, float least_m) {
  const Vec2 at = turn.self.position();
  if (is_neutral(turn.team()) || turn.view.tick < turn.status.warp.ready || within(at, point, least_m))
    return;
  const Quadrant to = quadrant_at(turn.sea, point);
  const int quadrants = warp_distance(quadrant_at(turn.sea, at), to);
  if (quadrants == 0 || is_jammed(turn.sea, turn.team(), to)) return;
  const int speed = fastest_warp(quadrants, turn.status.energy - 1);
  const Tick trip = turn.rules.warp.spool_ticks + warp_ticks(turn.rules.warp, quadrants, speed);
  if (seconds(trip) * turn.design().speed_mps > distance(at, point)) return;
  turn.standing = {.verb = Verb::warp, .point = point, .warp_speed = static_cast<std::uint8_t>(speed)};
}

void warp_ahead(Turn& turn, float least_m) {
  // The enemy's home third is jammed, so the trip ends as near to it as is allowed.
  const Vec2 goal = turn.plan.via.empty() ? turn.plan.point : turn.plan.via[turn.plan.via.size() - 1];
  for (float share = 1; share > 0.2F && !turn.standing; share -= 0.1F)
    warp_to(turn, mix(turn.self.position(), goal, share), least_m);
}

template <WeaponKind kind>
void use(Turn& turn, float /*number*/) {
  use_ability(turn, kind);
}

template <bool under>
void change_depth(Turn& turn, float /*number*/) {
  if (turn.self.dived != under) use_ability(turn, WeaponKind::dive);
}

constexpr std::array table{
    TreeAction{{"follow_plan", "Sail where the admiral said."}, follow_plan},
    TreeAction{{"escort", "Keep company with a slower friend near by that is advancing, if there is one."},
               escort},
    TreeAction{{"engage", "Chase and fight the quarry."},
               [](Turn& turn, float) { attack(turn, turn.in_sight(seen(turn).quarry)); }},
    TreeAction{{"attack_base", "Close with the enemy's base."},
               [](Turn& turn, float) { attack(turn, turn.enemy_base()); }},
    TreeAction{{"dodge", "Turn out of the way of the torpedo that is coming."}, dodge},
    TreeAction{{"fall_back", "Draw away from the nearest enemy, towards friends and home."}, fall_back},
    TreeAction{{"go_home", "Sail to the harbour, to repair, rearm and land passengers."}, go_home, true},
    TreeAction{
        {"go_to_haven", "If damaged, orbit the team's nearest settlement, when that is nearer than home."},
        go_to_haven,
        true},
    TreeAction{{"flee", "Run straight from the nearest enemy."}, flee},
    TreeAction{
        {"run_errand",
         "Scan and orbit the settlement that was pointed out, until it is won, evacuated or stripped."},
        run_errand},
    TreeAction{{"warp_home", "Warp to the harbour, if it is beyond this many metres and the drive is ready.",
                farthest_named_m},
               [](Turn& turn, float least_m) { warp_to(turn, turn.home(), least_m); },
               true},
    TreeAction{{"warp_to_alarm", "Likewise, but only when the admiral needs the ship against a raid.",
                farthest_named_m},
               [](Turn& turn, float least_m) {
                 if (turn.plan.alarm) warp_to(turn, *turn.plan.alarm, least_m);
               }},
    TreeAction{{"warp_ahead", "Warp towards where the admiral said, if that gains this many metres.",
                farthest_named_m},
               warp_ahead},
    TreeAction{{"call_others", "Call the faction's other neutral ships here. The tree goes on."},
               [](Turn& turn, float) { turn.captain.calling = true; }},
    TreeAction{{"stop", "Lie still."}, [](Turn& turn, float) { turn.standing = Order{}; }},
    TreeAction{{"fire", "Fire at the quarry, or else the nearest enemy, or else the base. The tree goes on."},
               [](Turn& turn, float) {
                 open_fire(turn, {turn.in_sight(seen(turn).quarry), turn.in_sight(seen(turn).nearest),
                                  turn.enemy_base()});
               }},
    TreeAction{{"fire_at_base", "Fire at the enemy's base. The tree goes on."},
               [](Turn& turn, float) { open_fire(turn, {turn.enemy_base()}); }},
    TreeAction{{"smoke", "Lay smoke. The tree goes on."}, use<WeaponKind::smoke>},
    TreeAction{{"decoy", "Drop a decoy. The tree goes on."}, use<WeaponKind::decoy>},
    TreeAction{{"mine", "Drop a mine. The tree goes on."}, use<WeaponKind::mine>},
    TreeAction{{"dive", "Go under. The tree goes on."}, change_depth<true>},
    TreeAction{{"surface", "Come up. The tree goes on."}, change_depth<false>},
};

}  // namespace

std::span<const TreeAction> actions() { return table; }

}  // namespace ironwake
