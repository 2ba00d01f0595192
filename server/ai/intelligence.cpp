#include "server/ai/intelligence.hpp"

namespace ironwake {
namespace {

constexpr Tick fresh_ticks = ticks(12);

/// After this long unseen, a ship could be anywhere, and is assumed to be at home.
constexpr Tick stale_ticks = ticks(50);

std::span<const Contact> commanded(const View& view) {
  return std::span(view.ships).subspan(first_commanded_ship);
}

}  // namespace

Intelligence::Intelligence(const Briefing& briefing, Team team)
    : briefing_(&briefing), team_(team), sightings_(ship_count(briefing.team_size)) {
  const Rules& rules = *briefing.rules;
  for (std::size_t id = first_commanded_ship; id < sightings_.size() && briefing.mission.empty(); ++id) {
    const ClassId guess = rules.match.fleet[slot_of(static_cast<ShipId>(id))];
    if (team_of(static_cast<ShipId>(id)) != team)
      sightings_[id] = {briefing.sea->base(opponent(team)), 0, strength(rules, guess, rules[guess].hull)};
  }
}

void Intelligence::note(const View& view) {
  for (const Contact& ship : commanded(view)) {
    if (!ship.afloat() || team_of(ship.id) == team_) continue;
    sightings_[index(ship.id)] = {ship.position(), view.tick,
                                  strength(*briefing_->rules, ship.ship_class, ship.hull)};
  }
}

void Intelligence::note(const Sinking& sunk, Tick now) {
  if (!is_commanded(sunk.ship) || team_of(sunk.ship) == team_) return;
  const Rules& rules = *briefing_->rules;
  sightings_[index(sunk.ship)] = {briefing_->sea->base(opponent(team_)),
                                  now + rules.match.respawn_ticks + late_respawn_ticks(rules, now),
                                  strength(rules, sunk.ship_class, rules[sunk.ship_class].hull)};
}

float Intelligence::strength_near(Vec2 point, float range_m, Tick now) const {
  float total = 0;
  for (const Sighting& one : sightings_)
    total += now - one.when <= fresh_ticks && within(one.position, point, range_m) ? one.strength : 0;
  return total;
}

std::optional<Sighting> Intelligence::raid(Tick now, float range_m) const {
  const Vec2 home = briefing_->sea->base(team_);
  const float total = strength_near(home, range_m, now);
  std::optional<Sighting> nearest;
  for (const Sighting& one : sightings_) {
    if (one.strength <= 0 || now - one.when > fresh_ticks || !within(one.position, home, range_m)) continue;
    nearest = {one.position, one.when, total};
    range_m = distance(one.position, home);
  }
  return nearest;
}

bool Intelligence::defence_looks_weak(const View& view) const {
  const Sea& sea = *briefing_->sea;
  float defence = 0;
  for (const Sighting& one : sightings_) {
    const bool sunk = one.when > view.tick;
    if (view.tick - one.when > stale_ticks || progress(sea, team_, one.position) > 0.5F)
      defence += one.strength * (sunk ? 0.4F : 1);
  }
  float attack = 0;
  for (const Contact& ship : commanded(view)) {
    if (!ship.afloat() || team_of(ship.id) != team_) continue;
    attack += strength(*briefing_->rules, ship.ship_class, ship.hull) *
              std::clamp(2 * progress(sea, team_, ship.position()), 0.0F, 1.0F);
  }
  // As time runs out, worse odds will do.
  const float patience =
      1 - static_cast<float>(view.tick) / static_cast<float>(briefing_->rules->match.time_limit_ticks);
  return attack > defence * mix(0.1F, 1.3F, patience);
}

bool Intelligence::is_losing_on_time(const View& view) const {
  return briefing_->mission.empty() && view.tick > briefing_->rules->match.time_limit_ticks * 2 / 3 &&
         view[base_of(team_)].hull <= view[base_of(opponent(team_))].hull;
}

std::vector<Insight::Belief> Intelligence::beliefs(Tick now) const {
  std::vector<Insight::Belief> found;
  for (std::size_t id = 0; id < sightings_.size(); ++id) {
    const Sighting& one = sightings_[id];
    if (one.strength > 0)
      found.push_back(
          {static_cast<ShipId>(id), one.position, std::max(0, now - one.when) / ticks_per_second});
  }
  return found;
}

float friendly_strength(const Rules& rules, const View& view, ShipId besides, Vec2 point, float range_m) {
  float total = 0;
  for (const Contact& ship : commanded(view)) {
    if (!ship.afloat() || ship.id == besides || team_of(ship.id) != team_of(besides)) continue;
    if (within(ship.position(), point, range_m)) total += strength(rules, ship.ship_class, ship.hull);
  }
  return total;
}

}  // namespace ironwake
