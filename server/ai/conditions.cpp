#include "server/ai/words.hpp"

namespace ironwake {
namespace {

template <Duty duty>
bool has_duty(const Turn& turn, float /*number*/) {
  return turn.plan.duty == duty;
}

bool out_of_ammo(const Turn& turn, float /*number*/) {
  for (std::size_t slot = 0; slot < turn.design().batteries.size(); ++slot) {
    const Weapon& weapon = turn.weapon(slot);
    if (is_aimed(weapon.kind) && (weapon.ammo == 0 || turn.status.batteries[slot].ammo > 0)) return false;
  }
  return true;
}

bool needs_refit(const Turn& turn, float /*number*/) {
  for (std::size_t slot = 0; slot < turn.design().batteries.size(); ++slot) {
    if (turn.status.batteries[slot].ammo < turn.weapon(slot).ammo / 2) return true;
  }
  return turn.is_damaged();
}

bool weapon_ready(const Turn& turn, float within_s) {
  const Contact* quarry = turn.in_sight(turn.captain.appraisal.quarry);
  return quarry != nullptr && can_harm(turn, *quarry, ticks(within_s));
}

bool quarry_within(const Turn& turn, float range_m) {
  const Contact* quarry = turn.in_sight(turn.captain.appraisal.quarry);
  return quarry != nullptr && within(quarry->position(), turn.self.position(), range_m);
}

constexpr std::array table{
    TreeCondition{{"hull_below", "Less than this share of the hull is left.", 1},
                  [](const Turn& turn, float share) { return turn.self.hull < share * turn.design().hull; }},
    TreeCondition{{"under_fire", "The ship was hit within this many seconds.", 60},
                  [](const Turn& turn, float s) {
                    return turn.status.last_hit > 0 && turn.view.tick - turn.status.last_hit < ticks(s);
                  }},
    TreeCondition{{"out_of_ammo", "No aimed weapon has anything left to fire."}, out_of_ammo},
    TreeCondition{{"needs_refit", "Over a tenth of the hull, or most of some ammunition, is gone."},
                  needs_refit},
    TreeCondition{{"retreating", "It was last steered by go_home, go_to_haven or warp_home."},
                  [](const Turn& turn, float) { return turn.captain.retreating; }},
    TreeCondition{{"falling_back", "It began to fall back in the last 7 seconds."},
                  [](const Turn& turn, float) { return turn.view.tick < turn.captain.falls_back_until; }},
    TreeCondition{{"dived", "The ship is under water."},
                  [](const Turn& turn, float) { return turn.self.dived; }},
    TreeCondition{{"air_below", "Less than this share of a dive is left.", 1},
                  [](const Turn& turn, float share) { return turn.status.air < share; }},
    TreeCondition{{"home_within", "Its own base is within this many metres.", farthest_named_m},
                  [](const Turn& turn, float m) { return within(turn.self.position(), turn.home(), m); }},
    TreeCondition{{"enemy_base_within", "The enemy's base is within this many metres.", farthest_named_m},
                  [](const Turn& turn, float m) {
                    const Contact* base = turn.enemy_base();
                    return base != nullptr && within(turn.self.position(), base->position(), m);
                  }},
    TreeCondition{
        {"enemy_within", "An enemy ship that it heeds is within this many metres.", farthest_named_m},
        [](const Turn& turn, float m) { return turn.captain.appraisal.nearest_m < m; }},
    TreeCondition{{"quarry_within", "The enemy ship most worth attacking is within this many metres.",
                   farthest_named_m},
                  quarry_within},
    TreeCondition{
        {"weapon_ready", "A weapon that can harm the quarry will be loaded within this many seconds.", 60},
        weapon_ready},
    TreeCondition{
        {"outgunned", "The enemies near by are more than this many times as strong as the friends.", 100},
        [](const Turn& turn, float odds) {
          return turn.captain.appraisal.enemy_strength > odds * turn.captain.appraisal.friendly_strength;
        }},
    TreeCondition{{"torpedo_coming", "A torpedo is running at the ship."},
                  [](const Turn& turn, float) { return turn.captain.appraisal.torpedo.has_value(); }},
    TreeCondition{{"sonar_near", "An enemy's sonar reaches the ship, or nearly."},
                  [](const Turn& turn, float) { return turn.captain.appraisal.sonar_near; }},
    TreeCondition{{"told_to_advance", "The admiral has sent it up a lane."}, has_duty<Duty::advance>},
    TreeCondition{{"told_to_guard", "The admiral has it patrolling the home third."}, has_duty<Duty::guard>},
    TreeCondition{{"told_to_charge", "The admiral has called a charge on the enemy's base."},
                  has_duty<Duty::charge>},
    TreeCondition{{"told_to_defend", "The admiral has sent it against a raid on its own base."},
                  has_duty<Duty::defend>},
    TreeCondition{{"told_to_avenge", "The admiral has sent it to where a ship was lost."},
                  has_duty<Duty::revenge>},
    TreeCondition{{"told_to_answer", "The admiral has sent it to a team-mate's ping."},
                  has_duty<Duty::answer>},
    TreeCondition{{"has_errand", "The admiral has pointed out a settlement that wants a visit."},
                  [](const Turn& turn, float) { return turn.plan.errand.has_value(); }},
    TreeCondition{{"has_passengers", "It has evacuated people aboard."},
                  [](const Turn& turn, float) { return turn.status.passengers > 0; }},
    TreeCondition{{"base_healthier", "Its own base has more hull left than the enemy's."},
                  [](const Turn& turn, float) {
                    return !is_neutral(turn.team()) && turn.view[base_of(turn.team())].hull >
                                                           turn.view[base_of(opponent(turn.team()))].hull;
                  }},
    TreeCondition{{"bolder_than", "The captain's temperament, from 0 to 1, is above this.", 1},
                  [](const Turn& turn, float boldness) { return turn.captain.boldness > boldness; }},
    TreeCondition{{"whim", "True for this share of the admiral's plans, at random.", 1},
                  [](const Turn& turn, float share) { return turn.captain.whim < share; }},
    TreeCondition{{"easy", "The bot's level is easy."},
                  [](const Turn& turn, float) { return turn.level == Level::easy; }},
    TreeCondition{{"hard", "The bot's level is hard."},
                  [](const Turn& turn, float) { return turn.level == Level::hard; }},
};

}  // namespace

std::span<const TreeCondition> conditions() { return table; }

}  // namespace ironwake
