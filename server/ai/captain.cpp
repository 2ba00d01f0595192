#include "server/ai/captain.hpp"

#include "shared/view/gunnery.hpp"

namespace ironwake::server {
namespace {

/// Ships this near count in the odds.
constexpr float battle_m = 480;
constexpr Tick order_travel_ticks = ticks(0.7F);
constexpr Tick firing_ticks = 5;

std::optional<Motion> torpedo_threat(const AiContext& ai) {
  float nearest_m = 240;
  std::optional<Motion> threat;
  if (ai.self.dived()) return threat;
  for (const Shot& shot : ai.view.shots) {
    if (shot.fate != Fate::live || shot.team == ai.team()) continue;
    if (ai.rules[shot.weapon].traits().flight != Flight::running ||
        !within(shot.motion.position, ai.self.position(), nearest_m))
      continue;
    const Vec2 offset = ai.self.position() - shot.motion.position;
    const Vec2 closing = unit(velocity(shot.motion) - velocity(ai.self.motion));
    if (dot(offset, closing) < 0 || std::abs(cross(closing, offset)) > ai.design().length_m / 2 + 20)
      continue;
    nearest_m = length(offset);
    threat = shot.motion;
  }
  return threat;
}

bool could_lead(const AiContext& ai, const Contact& ship) {
  const Vec2 onward = track(ai.home(), ai.map.size_m() - ai.home());
  const ShipClass& design = ai.rules[ship.ship_class];
  return design.speed_mps < ai.design().speed_mps && design.hull > ai.design().hull &&
         ship.hull > design.hull / 2 && dot(velocity(ship.motion), onward) > design.speed_mps / 4;
}

/// Lower is better. Easy captains take the nearest; better ones finish off what is weak.
float quarry_cost(const AiContext& ai, const Contact& enemy, float gap_m) {
  const float out_of_reach_m = std::max(0.0F, gap_m - ai.design().reach_m * 0.85F);
  const float weakness = std::array{0.0F, 0.12F, 0.35F}[index(ai.level)];
  const float cost =
      gap_m + 3 * out_of_reach_m + enemy.hull * weakness + (is_neutral(enemy.owner.team) ? 250.0F : 0.0F);
  return enemy.id == ai.captain.appraisal.quarry ? cost * 0.8F : cost;
}

/// Whether a battery is loaded, with no order to it still on its way.
bool is_ready(const AiContext& ai, std::size_t slot) {
  return ai.view.tick >= ai.captain.next_try[slot] &&
         is_loaded(ai.status.batteries[slot], ai.weapon(slot), ai.view.tick);
}

}  // namespace

const Contact* AiContext::enemy_base() const {
  const Team side = !is_neutral(team())                                 ? opponent(team())
                    : progress(map, Team::blue, self.position()) < 0.5F ? Team::blue
                                                                        : Team::red;
  const Contact* base = rules[team()].hostile_to[index(side)] ? find_base(view, side) : nullptr;
  return base != nullptr && base->afloat() ? base : nullptr;
}

Vec2 AiContext::home() const {
  if (!is_neutral(team())) return map.base(team());
  return map.clamp(self.position() + evade(self.position(), map.size_m() / 2) * map.size_m().x);
}

bool can_harm(const AiContext& ai, const Contact& target, Tick soon) {
  for (std::size_t slot = 0; slot < ai.design().batteries.size(); ++slot) {
    const Weapon& weapon = ai.weapon(slot);
    if (can_strike(weapon.kind, ai.self.layer, target.layer) &&
        is_loaded(ai.status.batteries[slot], weapon, ai.view.tick + soon)) {
      return true;
    }
  }
  return false;
}

Appraisal appraise(const AiContext& ai) {
  Appraisal found{.torpedo = torpedo_threat(ai)};
  float best_cost = 0;
  Vec2 friends_sum;
  float friends = 0;
  // A neutral captain notices only what is in its own scanner, whatever its fellows see.
  const float notice_m =
      is_neutral(ai.team()) ? ai.design().sight_m : std::max(battle_m, ai.design().reach_m);
  for (const Contact& ship : ai.view.units) {
    if (!ship.afloat() || !within(ship.position(), ai.self.position(), notice_m)) continue;
    const float gap_m = distance(ship.position(), ai.self.position());
    const float weight =
        strength(ai.rules, ship.ship_class, ship.hull) * std::clamp(3 * (1 - gap_m / battle_m), 0.0F, 1.0F);
    if (ship.owner.team == ai.team()) {
      found.friendly_strength += weight;
      if (ship.id == ai.self.id) continue;
      friends_sum += ship.position() * weight;
      friends += weight;
      if (could_lead(ai, ship) && (!found.leader || ship.id == ai.captain.appraisal.leader))
        found.leader = ship.id;
      continue;
    }
    if (!at_war(ai.rules, ai.team(), ship.owner.team)) continue;
    found.enemy_strength += weight;
    found.sonar_near = found.sonar_near || gap_m < ai.rules[ship.ship_class].sonar_m * 1.15F;
    if (ai.rules[ship.ship_class].fixed) continue;
    if (gap_m < found.nearest_m) std::tie(found.nearest, found.nearest_m) = std::pair(ship.id, gap_m);
    if (ship.shielded || !ai.rules[ai.team()].hostile_to[index(ship.owner.team)] ||
        !can_harm(ai, ship, ticks(20)))
      continue;
    const float cost = quarry_cost(ai, ship, gap_m);
    if (!found.quarry || cost < best_cost) std::tie(found.quarry, best_cost) = std::pair(ship.id, cost);
  }
  if (friends > 0) found.friends = friends_sum / friends;
  return found;
}

void open_fire(AiContext& ai, std::initializer_list<const Contact*> targets) {
  const Tick now = ai.view.tick;
  if ((now + static_cast<Tick>(ai.self.id)) % firing_ticks != 0) return;
  const Skill& skill = ai.rules[ai.level];
  SmallList<std::pair<std::uint8_t, Vec2>, max_batteries> choices;
  for (std::size_t slot = 0; slot < ai.design().batteries.size(); ++slot) {
    if (!is_ready(ai, slot)) continue;
    const Battery& battery = ai.design().batteries[slot];
    for (const Contact* target : targets) {
      if (target == nullptr) continue;
      if (const auto point =
              firing_solution(ai.rules, ai.map, ai.self, battery, *target, skill.range_share)) {
        choices.push_back({static_cast<std::uint8_t>(slot), *point});
        break;
      }
    }
  }
  if (choices.empty()) return;
  const auto [slot, point] = choices[ai.captain.random.below(choices.size())];
  ai.captain.next_try[slot] = now + std::min(order_travel_ticks, ai.weapon(slot).reload_ticks);
  ai.orders.push_back({.verb = Verb::fire,
                       .ships = Slots::only(slot_of(ai.self.id)),
                       .point = scatter(ai.self.position(), point, skill.aim_error, ai.captain.random),
                       .battery = slot});
}

void use_ability(AiContext& ai, WeaponKind kind) {
  const std::size_t slots = ai.design().batteries.size();
  std::uint8_t slot = 0;
  while (slot < slots && (ai.weapon(slot).kind != kind || !is_ready(ai, slot))) ++slot;
  if (slot == slots) return;
  // A second smoke or decoy is kept until the first has run out, and a second dive must not undo the first.
  const bool lasts = traits_of(kind).support == Support::screen || traits_of(kind).support == Support::lure;
  for (std::size_t other = 0; other < slots; ++other) {
    if (ai.weapon(other).kind != kind) continue;
    const Tick wait = lasts && other != slot ? ai.weapon(slot).duration_ticks : order_travel_ticks;
    ai.captain.next_try[other] = ai.view.tick + wait;
  }
  ai.orders.push_back({.verb = Verb::use, .ships = Slots::only(slot_of(ai.self.id)), .battery = slot});
}

}  // namespace ironwake::server
