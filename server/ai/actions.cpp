#include "server/ai/words.hpp"
#include "shared/rules/warp.hpp"

namespace ironwake::server {
namespace {

const Appraisal& seen(const AiContext& ai) { return ai.captain.appraisal; }

void sail_to(AiContext& ai, Vec2 point) { ai.standing = {.verb = Verb::move, .point = point}; }

void attack(AiContext& ai, const Contact* target) {
  if (target != nullptr) ai.standing = {.verb = Verb::attack, .target = target->id};
}

void follow_plan(AiContext& ai, float /*number*/) {
  constexpr float passing_m = 200;
  Plan& plan = ai.plan;
  const Vec2 at = ai.self.position();
  if (!plan.via.empty()) {
    // A ship that has stopped short is as near as land lets it get.
    const bool arrived =
        within(at, plan.via[0], passing_m) || (ai.captain.idle > ticks(1) && ai.captain.idle % ticks(2) == 0);
    if (arrived || distance_squared(at, plan.point) < distance_squared(plan.via[0], plan.point))
      plan.via.pop_front();
  }
  sail_to(ai, plan.next_point());
}

void escort(AiContext& ai, float /*number*/) {
  if (const Contact* leader = ai.in_sight(seen(ai).leader))
    ai.standing = {.verb = Verb::follow, .target = leader->id};
}

void go_home(AiContext& ai, float /*number*/) {
  // Each ship has its own spot behind the base, out of the way of those that are leaving.
  const Vec2 seaward = track(ai.home(), ai.map.size_m() / 2);
  sail_to(ai, ai.home() - seaward * 130 + starboard(seaward) * mix(-150, 150, ai.captain.boldness));
}

void dodge(AiContext& ai, float /*number*/) {
  if (!seen(ai).torpedo) return;
  // Turning along the torpedo's track, on the side that the ship is already on, shows it the least hull.
  const Motion& torpedo = *seen(ai).torpedo;
  const Vec2 run = direction(torpedo.heading);
  const Vec2 along = dot(direction(ai.self.motion.heading), run) < 0 ? -run : run;
  const float side = cross(run, ai.self.position() - torpedo.position) < 0 ? -1 : 1;
  sail_to(ai, ai.self.position() + along * 220 + starboard(run) * (side * 70));
}

void fall_back(AiContext& ai, float /*number*/) {
  constexpr Tick resolve_ticks = ticks(7);
  Captain& captain = ai.captain;
  if (ai.view.tick < captain.falls_back_until) return sail_to(ai, captain.refuge);
  const Contact* enemy = ai.in_sight(seen(ai).nearest);
  const Vec2 at = ai.self.position();
  const Vec2 threat = enemy != nullptr ? enemy->position() : at;
  const Vec2 friends = seen(ai).friends ? track(at, *seen(ai).friends) * 0.4F : Vec2{};
  captain.refuge = at + unit(evade(at, threat) + track(at, ai.home()) * 1.1F + friends) * 320;
  captain.falls_back_until = ai.view.tick + resolve_ticks;
  sail_to(ai, captain.refuge);
}

void flee(AiContext& ai, float /*number*/) {
  if (const Contact* enemy = ai.in_sight(seen(ai).nearest))
    ai.standing = {.verb = Verb::evade, .target = enemy->id};
}

void go_to_haven(AiContext& ai, float /*number*/) {
  if (!ai.is_damaged()) return;
  float nearest_m = distance(ai.self.position(), ai.home());
  for (std::size_t id = 0; id < ai.view.sites.size(); ++id) {
    const float gap_m = distance(ai.self.position(), ai.map.settlements()[id]);
    if (ai.view.sites[id].owner != ai.team() || gap_m > nearest_m) continue;
    nearest_m = gap_m;
    ai.standing = {.verb = Verb::orbit, .site = static_cast<SiteId>(id)};
  }
}

void run_errand(AiContext& ai, float /*number*/) {
  if (!ai.plan.errand) return;
  const SiteId id = *ai.plan.errand;
  const Site& site = ai.view[id];
  const bool can_evacuate = site.in_distress && ai.status.passengers < ai.design().passengers;
  if (site.razed || (site.owner == ai.team() && !can_evacuate)) return ai.plan.errand.reset();
  const bool in_range = within(ai.self.position(), ai.map.settlement(id), ai.rules.settlement.scan_m * 0.95F);
  if (!site.scanned && in_range && ai.view.tick % ticks_per_second == 0) {
    ai.orders.push_back({.verb = Verb::scan, .ships = Slots::only(slot_of(ai.self.id)), .site = id});
  }
  // A dived ship is no use to a settlement.
  if (ai.self.dived() && in_range && !seen(ai).nearest) use_ability(ai, weapon_kind("dive"));
  ai.standing = {.verb = Verb::orbit, .site = id};
}

/// Warps as fast as it can pay for, if the point is beyond `least_m` and that is quicker than sailing.
void warp_to(AiContext& ai, Vec2 point, float least_m) {
  const Vec2 at = ai.self.position();
  if (is_neutral(ai.team()) || ai.view.tick < ai.status.warp.ready || within(at, point, least_m)) return;
  const Quadrant to = quadrant_at(ai.map, point);
  const int quadrants = warp_distance(quadrant_at(ai.map, at), to);
  if (quadrants == 0 || is_jammed(ai.map, ai.team(), to)) return;
  const int speed = fastest_warp(quadrants, ai.status.energy - 1);
  const Tick trip = ai.rules.warp.spool_ticks + warp_ticks(ai.rules.warp, quadrants, speed);
  if (seconds(trip) * ai.design().speed_mps > distance(at, point)) return;
  ai.standing = {.verb = Verb::warp, .point = point, .warp_speed = static_cast<std::uint8_t>(speed)};
}

void warp_ahead(AiContext& ai, float least_m) {
  // The enemy's home third is jammed, so the trip ends as near to it as is allowed.
  const Vec2 goal = ai.plan.via.empty() ? ai.plan.point : ai.plan.via[ai.plan.via.size() - 1];
  for (float share = 1; share > 0.2F && !ai.standing; share -= 0.1F)
    warp_to(ai, mix(ai.self.position(), goal, share), least_m);
}

template <WeaponKind kind>
void use(AiContext& ai, float /*number*/) {
  use_ability(ai, kind);
}

template <bool under>
void change_depth(AiContext& ai, float /*number*/) {
  if (ai.self.dived() != under) use_ability(ai, weapon_kind("dive"));
}

constexpr std::array action_table{
    TreeAction{{"follow_plan", "Sail where the admiral said."}, follow_plan},
    TreeAction{{"escort", "Keep company with a slower friend near by that is advancing, if there is one."},
               escort},
    TreeAction{{"engage", "Chase and fight the quarry."},
               [](AiContext& ai, float) { attack(ai, ai.in_sight(seen(ai).quarry)); }},
    TreeAction{{"attack_base", "Close with the enemy's base."},
               [](AiContext& ai, float) { attack(ai, ai.enemy_base()); }},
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
               [](AiContext& ai, float least_m) { warp_to(ai, ai.home(), least_m); },
               true},
    TreeAction{{"warp_to_alarm", "Likewise, but only when the admiral needs the ship against a raid.",
                farthest_named_m},
               [](AiContext& ai, float least_m) {
                 if (ai.plan.alarm) warp_to(ai, *ai.plan.alarm, least_m);
               }},
    TreeAction{{"warp_ahead", "Warp towards where the admiral said, if that gains this many metres.",
                farthest_named_m},
               warp_ahead},
    TreeAction{{"call_others", "Call the faction's other neutral ships here. The tree goes on."},
               [](AiContext& ai, float) { ai.captain.calling = true; }},
    TreeAction{{"stop", "Lie still."}, [](AiContext& ai, float) { ai.standing = Order{}; }},
    TreeAction{{"fire", "Fire at the quarry, or else the nearest enemy, or else the base. The tree goes on."},
               [](AiContext& ai, float) {
                 open_fire(ai,
                           {ai.in_sight(seen(ai).quarry), ai.in_sight(seen(ai).nearest), ai.enemy_base()});
               }},
    TreeAction{{"fire_at_base", "Fire at the enemy's base. The tree goes on."},
               [](AiContext& ai, float) { open_fire(ai, {ai.enemy_base()}); }},
    TreeAction{{"smoke", "Lay smoke. The tree goes on."}, use<weapon_kind("smoke")>},
    TreeAction{{"decoy", "Drop a decoy. The tree goes on."}, use<weapon_kind("decoy")>},
    TreeAction{{"mine", "Drop a mine. The tree goes on."}, use<weapon_kind("mine")>},
    TreeAction{{"dive", "Go under. The tree goes on."}, change_depth<true>},
    TreeAction{{"surface", "Come up. The tree goes on."}, change_depth<false>},
};

}  // namespace

std::span<const TreeAction> actions() { return action_table; }

}  // namespace ironwake::server
