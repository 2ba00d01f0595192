#include "server/ai/captain.hpp"

#include "shared/view/gunnery.hpp"

namespace ironwake {
namespace {

/// Ships this near count in the odds.
constexpr float battle_m = 480;
constexpr Tick order_travel_ticks = ticks(0.7F);
constexpr Tick firing_ticks = 5;

std::optional<Motion> torpedo_threat(const Turn& turn) {
  float nearest_m = 240;
  std::optional<Motion> threat;
  if (turn.self.dived) return threat;
  for (const Shot& shot : turn.view.shots) {
    if (shot.fate != Fate::live || shot.team == turn.team()) continue;
    if (turn.rules[shot.weapon].kind != WeaponKind::torpedo ||
        !within(shot.motion.position, turn.self.position(), nearest_m))
      continue;
    const Vec2 offset = turn.self.position() - shot.motion.position;
    const Vec2 closing = unit(velocity(shot.motion) - velocity(turn.self.motion));
    if (dot(offset, closing) < 0 || std::abs(cross(closing, offset)) > turn.design().length_m / 2 + 20)
      continue;
    nearest_m = length(offset);
    threat = shot.motion;
  }
  return threat;
}

bool could_lead(const Turn& turn, const Contact& ship) {
  const Vec2 onward = track(turn.home(), turn.sea.size_m() - turn.home());
  const ShipClass& design = turn.rules[ship.ship_class];
  return design.speed_mps < turn.design().speed_mps && design.hull > turn.design().hull &&
         ship.hull > design.hull / 2 && dot(velocity(ship.motion), onward) > design.speed_mps / 4;
}

/// Lower is better. Easy captains take the nearest; better ones finish off what is weak.
float quarry_cost(const Turn& turn, const Contact& enemy, float gap_m) {
  const float out_of_reach_m = std::max(0.0F, gap_m - turn.design().reach_m * 0.85F);
  const float weakness = std::array{0.0F, 0.12F, 0.35F}[index(turn.level)];
  const float cost =
      gap_m + 3 * out_of_reach_m + enemy.hull * weakness + (is_neutral(enemy.id) ? 250.0F : 0.0F);
  return enemy.id == turn.captain.appraisal.quarry ? cost * 0.8F : cost;
}

/// Whether a battery is loaded, with no order to it still on its way.
bool is_ready(const Turn& turn, std::size_t slot) {
  return turn.view.tick >= turn.captain.next_try[slot] &&
         is_loaded(turn.status.batteries[slot], turn.weapon(slot), turn.view.tick);
}

}  // namespace

const Contact* Turn::enemy_base() const {
  const Team side = !is_neutral(team())                                 ? opponent(team())
                    : progress(sea, Team::blue, self.position()) < 0.5F ? Team::blue
                                                                        : Team::red;
  return rules[team()].hostile_to[index(side)] ? in_sight(base_of(side)) : nullptr;
}

Vec2 Turn::home() const {
  if (!is_neutral(team())) return sea.base(team());
  return sea.clamp(self.position() + evade(self.position(), sea.size_m() / 2) * sea.size_m().x);
}

bool can_harm(const Turn& turn, const Contact& target, Tick soon) {
  for (std::size_t slot = 0; slot < turn.design().batteries.size(); ++slot) {
    const Weapon& weapon = turn.weapon(slot);
    if (is_aimed(weapon.kind) && suits_depth(weapon.kind, turn.self.dived, target.dived) &&
        is_loaded(turn.status.batteries[slot], weapon, turn.view.tick + soon)) {
      return true;
    }
  }
  return false;
}

Appraisal appraise(const Turn& turn) {
  Appraisal found{.torpedo = torpedo_threat(turn)};
  float best_cost = 0;
  Vec2 friends_sum;
  float friends = 0;
  // A neutral captain notices only what is in its own scanner, whatever its fellows see.
  const float notice_m =
      is_neutral(turn.team()) ? turn.design().sight_m : std::max(battle_m, turn.design().reach_m);
  for (const Contact& ship : turn.view.ships) {
    if (!ship.afloat() || !within(ship.position(), turn.self.position(), notice_m)) continue;
    const float gap_m = distance(ship.position(), turn.self.position());
    const float weight =
        strength(turn.rules, ship.ship_class, ship.hull) * std::clamp(3 * (1 - gap_m / battle_m), 0.0F, 1.0F);
    if (team_of(ship.id) == turn.team()) {
      found.friendly_strength += weight;
      if (ship.id == turn.self.id) continue;
      friends_sum += ship.position() * weight;
      friends += weight;
      if (could_lead(turn, ship) && (!found.leader || ship.id == turn.captain.appraisal.leader))
        found.leader = ship.id;
      continue;
    }
    if (!at_war(turn.rules, turn.team(), team_of(ship.id))) continue;
    found.enemy_strength += weight;
    found.sonar_near = found.sonar_near || gap_m < turn.rules[ship.ship_class].sonar_m * 1.15F;
    if (is_base(ship.id)) continue;
    if (gap_m < found.nearest_m) std::tie(found.nearest, found.nearest_m) = std::pair(ship.id, gap_m);
    if (ship.shielded || !turn.rules[turn.team()].hostile_to[index(team_of(ship.id))] ||
        !can_harm(turn, ship, ticks(20)))
      continue;
    const float cost = quarry_cost(turn, ship, gap_m);
    if (!found.quarry || cost < best_cost) std::tie(found.quarry, best_cost) = std::pair(ship.id, cost);
  }
  if (friends > 0) found.friends = friends_sum / friends;
  return found;
}

void open_fire(Turn& turn, std::initializer_list<const Contact*> targets) {
  const Tick now = turn.view.tick;
  if ((now + static_cast<Tick>(turn.self.id)) % firing_ticks != 0) return;
  const Skill& skill = turn.rules[turn.level];
  SmallList<std::pair<std::uint8_t, Vec2>, max_batteries> choices;
  for (std::size_t slot = 0; slot < turn.design().batteries.size(); ++slot) {
    if (!is_ready(turn, slot)) continue;
    const Battery& battery = turn.design().batteries[slot];
    for (const Contact* target : targets) {
      if (target == nullptr) continue;
      if (const auto point =
              firing_solution(turn.rules, turn.sea, turn.self, battery, *target, skill.range_share)) {
        choices.push_back({static_cast<std::uint8_t>(slot), *point});
        break;
      }
    }
  }
  if (choices.empty()) return;
  const auto [slot, point] = choices[turn.captain.random.below(choices.size())];
  turn.captain.next_try[slot] = now + std::min(order_travel_ticks, turn.weapon(slot).reload_ticks);
  turn.orders.push_back({.verb = Verb::fire,
                         .ships = Slots::only(slot_of(turn.self.id)),
                         .point = scatter(turn.self.position(), point, skill.aim_error, turn.captain.random),
                         .battery = slot});
}

void use_ability(Turn& turn, WeaponKind kind) {
  const std::size_t slots = turn.design().batteries.size();
  std::uint8_t slot = 0;
  while (slot < slots && (turn.weapon(slot).kind != kind || !is_ready(turn, slot))) ++slot;
  if (slot == slots) return;
  // A second smoke or decoy is kept until the first has run out, and a second dive must not undo the first.
  const bool lasts = kind == WeaponKind::smoke || kind == WeaponKind::decoy;
  for (std::size_t other = 0; other < slots; ++other) {
    if (turn.weapon(other).kind != kind) continue;
    const Tick wait = lasts && other != slot ? turn.weapon(slot).duration_ticks : order_travel_ticks;
    turn.captain.next_try[other] = turn.view.tick + wait;
  }
  turn.orders.push_back({.verb = Verb::use, .ships = Slots::only(slot_of(turn.self.id)), .battery = slot});
}

}  // namespace ironwake
