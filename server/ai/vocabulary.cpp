#include "server/ai/vocabulary.hpp"

namespace ironwake {
namespace {

struct Condition {
  TreeWord word;
  bool (*holds)(const Turn&, float number);
};

struct Action {
  TreeWord word;
  void (*take)(Turn&, float number);
};

const Appraisal& seen(const Turn& turn) { return turn.captain.appraisal; }

template <Mission mission>
bool has_mission(const Turn& turn, float /*number*/) {
  return turn.plan.mission == mission;
}

bool out_of_ammo(const Turn& turn, float /*number*/) {
  for (std::size_t slot = 0; slot < turn.design().batteries.size(); ++slot) {
    const Weapon& weapon = turn.rules[turn.design().batteries[slot].weapon];
    if (is_aimed(weapon.kind) && (weapon.ammo == 0 || turn.status.batteries[slot].ammo > 0)) return false;
  }
  return true;
}

bool needs_refit(const Turn& turn, float /*number*/) {
  for (std::size_t slot = 0; slot < turn.design().batteries.size(); ++slot) {
    if (turn.status.batteries[slot].ammo < turn.rules[turn.design().batteries[slot].weapon].ammo / 2)
      return true;
  }
  return turn.self.hull < 0.9F * turn.design().hull;
}

bool weapon_ready(const Turn& turn, float within_s) {
  const Contact* quarry = turn.in_sight(seen(turn).quarry);
  return quarry != nullptr && can_harm(turn, *quarry, ticks(within_s));
}

bool quarry_within(const Turn& turn, float range_m) {
  const Contact* quarry = turn.in_sight(seen(turn).quarry);
  return quarry != nullptr && within(quarry->position(), turn.self.position(), range_m);
}

constexpr float metres = 5000;

constexpr std::array conditions{
    Condition{{"hull_below", "Less than this share of the hull is left.", 1},
              [](const Turn& turn, float share) { return turn.self.hull < share * turn.design().hull; }},
    Condition{{"under_fire", "The ship was hit within this many seconds.", 60},
              [](const Turn& turn, float s) {
                return turn.status.last_hit > 0 && turn.view.tick - turn.status.last_hit < ticks(s);
              }},
    Condition{{"out_of_ammo", "No aimed weapon has anything left to fire."}, out_of_ammo},
    Condition{{"needs_refit", "A tenth of the hull, or half of some ammunition, is gone."}, needs_refit},
    Condition{{"retreating", "Its last action was go_home."},
              [](const Turn& turn, float) { return turn.captain.retreating; }},
    Condition{{"dived", "The ship is under water."}, [](const Turn& turn, float) { return turn.self.dived; }},
    Condition{{"air_below", "Less than this share of a dive is left.", 1},
              [](const Turn& turn, float share) { return turn.status.air < share; }},
    Condition{{"home_within", "Its own base is within this many metres.", metres},
              [](const Turn& turn, float m) { return within(turn.self.position(), turn.home(), m); }},
    Condition{{"enemy_base_within", "The enemy's base is within this many metres.", metres},
              [](const Turn& turn, float m) {
                return within(turn.self.position(), turn.enemy_base().position(), m);
              }},
    Condition{{"enemy_within", "An enemy ship is within this many metres, up to 480.", metres},
              [](const Turn& turn, float m) { return seen(turn).nearest_m < m; }},
    Condition{{"quarry_within", "The enemy ship most worth attacking is within this many metres, up to 480.",
               metres},
              quarry_within},
    Condition{
        {"weapon_ready", "A weapon that can harm the quarry will be loaded within this many seconds.", 60},
        weapon_ready},
    Condition{
        {"outgunned", "The enemies near by are more than this many times as strong as the friends.", 100},
        [](const Turn& turn, float odds) {
          return seen(turn).enemy_strength > odds * seen(turn).friendly_strength;
        }},
    Condition{{"torpedo_coming", "A torpedo is running at the ship."},
              [](const Turn& turn, float) { return seen(turn).torpedo.has_value(); }},
    Condition{{"sonar_near", "An enemy's sonar reaches the ship, or nearly."},
              [](const Turn& turn, float) { return seen(turn).sonar_near; }},
    Condition{{"told_to_advance", "The admiral has sent it up a lane."}, has_mission<Mission::advance>},
    Condition{{"told_to_guard", "The admiral has it patrolling the home third."},
              has_mission<Mission::guard>},
    Condition{{"told_to_charge", "The admiral has called a charge on the enemy's base."},
              has_mission<Mission::charge>},
    Condition{{"told_to_defend", "The admiral has sent it against a raid on its own base."},
              has_mission<Mission::defend>},
    Condition{{"told_to_avenge", "The admiral has sent it to where a ship was lost."},
              has_mission<Mission::revenge>},
    Condition{{"told_to_answer", "The admiral has sent it to a team-mate's ping."},
              has_mission<Mission::answer>},
    Condition{{"bolder_than", "The captain's temperament, from 0 to 1, is above this.", 1},
              [](const Turn& turn, float boldness) { return turn.captain.boldness > boldness; }},
    Condition{{"whim", "True for this share of the admiral's plans, at random.", 1},
              [](const Turn& turn, float share) { return turn.captain.whim < share; }},
    Condition{{"easy", "The bot's level is easy."},
              [](const Turn& turn, float) { return turn.level == Level::easy; }},
    Condition{{"hard", "The bot's level is hard."},
              [](const Turn& turn, float) { return turn.level == Level::hard; }},
};

void sail_to(Turn& turn, Vec2 point) { turn.standing = {.verb = Verb::move, .point = point}; }

void attack(Turn& turn, const Contact* target) {
  if (target != nullptr) turn.standing = {.verb = Verb::attack, .target = target->id};
}

void follow_plan(Turn& turn, float /*number*/) {
  constexpr float passing_m = 200;
  Plan& plan = turn.plan;
  const Vec2 at = turn.self.position();
  if (!plan.via.empty()) {
    const bool arrived = within(at, plan.via[0], turn.status.task == Verb::stop ? 2 * passing_m : passing_m);
    if (arrived || distance_squared(at, plan.point) < distance_squared(plan.via[0], plan.point))
      plan.via.pop_front();
  }
  sail_to(turn, plan.via.empty() ? plan.point : plan.via[0]);
}

void escort(Turn& turn, float /*number*/) {
  if (const Contact* leader = turn.in_sight(seen(turn).leader))
    turn.standing = {.verb = Verb::follow, .target = leader->id};
}

void go_home(Turn& turn, float /*number*/) {
  // Each ship has its own spot behind the base, out of the way of those that are leaving.
  const Vec2 seaward = track(turn.home(), turn.enemy_base().position());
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
  const Contact* enemy = turn.in_sight(seen(turn).nearest);
  const Vec2 at = turn.self.position();
  const Vec2 threat = enemy != nullptr ? enemy->position() : turn.enemy_base().position();
  const Vec2 friends = seen(turn).friends ? track(at, *seen(turn).friends) * 0.4F : Vec2{};
  sail_to(turn, at + unit(evade(at, threat) + track(at, turn.home()) * 1.1F + friends) * 320);
}

template <WeaponKind kind>
void use(Turn& turn, float /*number*/) {
  use_ability(turn, kind);
}

template <bool under>
void change_depth(Turn& turn, float /*number*/) {
  if (turn.self.dived != under) use_ability(turn, WeaponKind::dive);
}

constexpr std::array actions{
    Action{{"follow_plan", "Sail where the admiral said."}, follow_plan},
    Action{{"escort", "Keep company with a slower friend near by that is advancing, if there is one."},
           escort},
    Action{{"engage", "Chase and fight the quarry."},
           [](Turn& turn, float) { attack(turn, turn.in_sight(seen(turn).quarry)); }},
    Action{{"attack_base", "Close with the enemy's base."},
           [](Turn& turn, float) { attack(turn, &turn.enemy_base()); }},
    Action{{"dodge", "Turn out of the way of the torpedo that is coming."}, dodge},
    Action{{"fall_back", "Draw away from the nearest enemy, towards friends and home."}, fall_back},
    Action{{"go_home", "Sail to the harbour, to repair and rearm."}, go_home},
    Action{{"stop", "Lie still."}, [](Turn& turn, float) { turn.standing = Order{}; }},
    Action{{"fire", "Fire at the quarry, or else the nearest enemy, or else the base. The tree goes on."},
           [](Turn& turn, float) {
             open_fire(turn, {turn.in_sight(seen(turn).quarry), turn.in_sight(seen(turn).nearest),
                              &turn.enemy_base()});
           }},
    Action{{"fire_at_base", "Fire at the enemy's base. The tree goes on."},
           [](Turn& turn, float) { open_fire(turn, {&turn.enemy_base()}); }},
    Action{{"smoke", "Lay smoke. The tree goes on."}, use<WeaponKind::smoke>},
    Action{{"decoy", "Drop a decoy. The tree goes on."}, use<WeaponKind::decoy>},
    Action{{"mine", "Drop a mine. The tree goes on."}, use<WeaponKind::mine>},
    Action{{"dive", "Go under. The tree goes on."}, change_depth<true>},
    Action{{"surface", "Come up. The tree goes on."}, change_depth<false>},
};

template <class Row, std::size_t count>
constexpr std::array<TreeWord, count> words_of(const std::array<Row, count>& rows) {
  std::array<TreeWord, count> words;
  std::ranges::transform(rows, words.begin(), &Row::word);
  return words;
}

}  // namespace

const TreeVocabulary& captains_vocabulary() {
  static constexpr auto condition_words = words_of(conditions);
  static constexpr auto action_words = words_of(actions);
  static constexpr TreeVocabulary vocabulary{condition_words, action_words};
  return vocabulary;
}

void run(const Tree& tree, Turn& turn) {
  const auto holds = [&](const TreeCall& test) {
    return conditions[test.word].holds(turn, test.number) != test.negated;
  };
  for (std::size_t at = 0; at < tree.nodes.size() && !turn.standing;) {
    const TreeNode& node = tree.nodes[at];
    const bool entered = std::ranges::all_of(node.tests, holds);
    at = entered ? at + 1 : node.end;
    if (!entered || !node.acts) continue;
    const Action& action = actions[node.action.word];
    action.take(turn, node.action.number);
    if (turn.standing) turn.captain.retreating = action.take == go_home;
  }
}

}  // namespace ironwake
