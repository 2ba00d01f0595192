#include "server/ai/intelligence.hpp"

namespace ironwake::server {
namespace {

constexpr Tick fresh_ticks = ticks(12);

/// After this long unseen, a ship could be anywhere, and is assumed to be at home.
constexpr Tick stale_ticks = ticks(50);

bool is_commanded(const Contact& ship) { return ship.afloat() && ship.owner.commander; }

}  // namespace

Intelligence::Intelligence(const MatchInfo& match_info, Team team)
    : match_info_(&match_info), team_(team), sightings_(match_info.layout().fleets().count) {
  const Rules& rules = *match_info.rules;
  for (std::size_t row = 0; row < sightings_.size() && !match_info.mode.co_op; ++row) {
    const auto id = static_cast<UnitId>(row);
    const ClassId guess = rules.match.fleet[slot_of(id)];
    if (team_of(seat_of(id)) != team)
      sightings_[row] = {match_info.map->base(opponent(team)), 0, strength(rules, guess, rules[guess].hull)};
  }
}

void Intelligence::note(const View& view) {
  for (const Contact& ship : std::span(view.units).first(sightings_.size())) {
    if (!ship.afloat() || ship.owner.team == team_) continue;
    sightings_[index(ship.id)] = {ship.position(), view.tick,
                                  strength(*match_info_->rules, ship.ship_class, ship.hull)};
  }
}

void Intelligence::note(const Sinking& sunk, Tick now) {
  if (index(sunk.ship) >= sightings_.size() || team_of(seat_of(sunk.ship)) == team_) return;
  const Rules& rules = *match_info_->rules;
  sightings_[index(sunk.ship)] = {match_info_->map->base(opponent(team_)),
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
  const Vec2 home = match_info_->map->base(team_);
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
  const Map& map = *match_info_->map;
  float defence = 0;
  for (const Sighting& one : sightings_) {
    const bool sunk = one.when > view.tick;
    if (view.tick - one.when > stale_ticks || progress(map, team_, one.position) > 0.5F)
      defence += one.strength * (sunk ? 0.4F : 1);
  }
  float attack = 0;
  for (const Contact& ship : view.units) {
    if (!is_commanded(ship) || ship.owner.team != team_) continue;
    attack += strength(*match_info_->rules, ship.ship_class, ship.hull) *
              std::clamp(2 * progress(map, team_, ship.position()), 0.0F, 1.0F);
  }
  // As time runs out, worse odds will do.
  const float patience =
      1 - static_cast<float>(view.tick) / static_cast<float>(match_info_->rules->match.time_limit_ticks);
  return attack > defence * mix(0.1F, 1.3F, patience);
}

bool Intelligence::is_losing_on_time(const View& view) const {
  if (match_info_->mode.co_op || view.tick <= match_info_->rules->match.time_limit_ticks * 2 / 3)
    return false;
  return base_lead(view, team_).value_or(1) <= 0;
}

std::vector<Insight::Belief> Intelligence::beliefs(Tick now) const {
  std::vector<Insight::Belief> found;
  for (std::size_t id = 0; id < sightings_.size(); ++id) {
    const Sighting& one = sightings_[id];
    if (one.strength > 0)
      found.push_back(
          {static_cast<UnitId>(id), one.position, std::max(0, now - one.when) / ticks_per_second});
  }
  return found;
}

float friendly_strength(const Rules& rules, const View& view, UnitId besides, Vec2 point, float range_m) {
  float total = 0;
  for (const Contact& ship : view.units) {
    if (!is_commanded(ship) || ship.id == besides || ship.owner.team != team_of(seat_of(besides))) continue;
    if (within(ship.position(), point, range_m)) total += strength(rules, ship.ship_class, ship.hull);
  }
  return total;
}

}  // namespace ironwake::server
