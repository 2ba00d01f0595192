#include "server/ai/words.hpp"

namespace ironwake::server {
namespace {

template <Duty duty>
bool has_duty(const AiContext& ai, float /*number*/) {
  return ai.plan.duty == duty;
}

bool out_of_ammo(const AiContext& ai, float /*number*/) {
  for (std::size_t slot = 0; slot < ai.design().batteries.size(); ++slot) {
    const Weapon& weapon = ai.weapon(slot);
    if (is_aimed(weapon.kind) && (weapon.ammo == 0 || ai.status.batteries[slot].ammo > 0)) return false;
  }
  return true;
}

bool needs_refit(const AiContext& ai, float /*number*/) {
  for (std::size_t slot = 0; slot < ai.design().batteries.size(); ++slot) {
    if (ai.status.batteries[slot].ammo < ai.weapon(slot).ammo / 2) return true;
  }
  return ai.is_damaged();
}

bool weapon_ready(const AiContext& ai, float within_s) {
  const Contact* quarry = ai.in_sight(ai.captain.appraisal.quarry);
  return quarry != nullptr && can_harm(ai, *quarry, ticks(within_s));
}

bool quarry_within(const AiContext& ai, float range_m) {
  const Contact* quarry = ai.in_sight(ai.captain.appraisal.quarry);
  return quarry != nullptr && within(quarry->position(), ai.self.position(), range_m);
}

constexpr std::array condition_table{
    TreeCondition{{"hull_below", "Less than this share of the hull is left.", 1},
                  [](const AiContext& ai, float share) { return ai.self.hull < share * ai.design().hull; }},
    TreeCondition{{"under_fire", "The ship was hit within this many seconds.", 60},
                  [](const AiContext& ai, float s) {
                    return ai.status.last_hit > 0 && ai.view.tick - ai.status.last_hit < ticks(s);
                  }},
    TreeCondition{{"out_of_ammo", "No aimed weapon has anything left to fire."}, out_of_ammo},
    TreeCondition{{"needs_refit", "Over a tenth of the hull, or most of some ammunition, is gone."},
                  needs_refit},
    TreeCondition{{"retreating", "It was last steered by go_home, go_to_haven or warp_home."},
                  [](const AiContext& ai, float) { return ai.captain.retreating; }},
    TreeCondition{{"falling_back", "It began to fall back in the last 7 seconds."},
                  [](const AiContext& ai, float) { return ai.view.tick < ai.captain.falls_back_until; }},
    TreeCondition{{"dived", "The ship is under water."},
                  [](const AiContext& ai, float) { return ai.self.dived(); }},
    TreeCondition{{"air_below", "Less than this share of a dive is left.", 1},
                  [](const AiContext& ai, float share) { return ai.status.air < share; }},
    TreeCondition{{"home_within", "Its own base is within this many metres.", farthest_named_m},
                  [](const AiContext& ai, float m) { return within(ai.self.position(), ai.home(), m); }},
    TreeCondition{{"enemy_base_within", "The enemy's base is within this many metres.", farthest_named_m},
                  [](const AiContext& ai, float m) {
                    const Contact* base = ai.enemy_base();
                    return base != nullptr && within(ai.self.position(), base->position(), m);
                  }},
    TreeCondition{
        {"enemy_within", "An enemy ship that it heeds is within this many metres.", farthest_named_m},
        [](const AiContext& ai, float m) { return ai.captain.appraisal.nearest_m < m; }},
    TreeCondition{{"quarry_within", "The enemy ship most worth attacking is within this many metres.",
                   farthest_named_m},
                  quarry_within},
    TreeCondition{
        {"weapon_ready", "A weapon that can harm the quarry will be loaded within this many seconds.", 60},
        weapon_ready},
    TreeCondition{
        {"outgunned", "The enemies near by are more than this many times as strong as the friends.", 100},
        [](const AiContext& ai, float odds) {
          return ai.captain.appraisal.enemy_strength > odds * ai.captain.appraisal.friendly_strength;
        }},
    TreeCondition{{"torpedo_coming", "A torpedo is running at the ship."},
                  [](const AiContext& ai, float) { return ai.captain.appraisal.torpedo.has_value(); }},
    TreeCondition{{"sonar_near", "An enemy's sonar reaches the ship, or nearly."},
                  [](const AiContext& ai, float) { return ai.captain.appraisal.sonar_near; }},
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
                  [](const AiContext& ai, float) { return ai.plan.errand.has_value(); }},
    TreeCondition{{"has_passengers", "It has evacuated people aboard."},
                  [](const AiContext& ai, float) { return ai.status.passengers > 0; }},
    TreeCondition{{"base_healthier", "Its own base has more hull left than the enemy's."},
                  [](const AiContext& ai, float) {
                    return !is_neutral(ai.team()) && base_lead(ai.view, ai.team()).value_or(0) > 0;
                  }},
    TreeCondition{{"bolder_than", "The captain's temperament, from 0 to 1, is above this.", 1},
                  [](const AiContext& ai, float boldness) { return ai.captain.boldness > boldness; }},
    TreeCondition{{"whim", "True for this share of the admiral's plans, at random.", 1},
                  [](const AiContext& ai, float share) { return ai.captain.whim < share; }},
    TreeCondition{{"easy", "The bot's level is easy."},
                  [](const AiContext& ai, float) { return ai.level == Level::easy; }},
    TreeCondition{{"hard", "The bot's level is hard."},
                  [](const AiContext& ai, float) { return ai.level == Level::hard; }},
};

}  // namespace

std::span<const TreeCondition> conditions() { return condition_table; }

}  // namespace ironwake::server
