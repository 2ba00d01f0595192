#include "server/sim/view_builder.hpp"

#include "server/sim/sight.hpp"

namespace ironwake::server {
namespace {

/// An ended shot keeps its id this long, so that a player who loses a few packets still learns its fate.
constexpr Tick lingering_ticks = 8;

/// A shot above this is seen over land and smoke.
constexpr float aloft_m = 20;

}  // namespace

void ViewBuilder::update(const World& world) {
  view_.tick = world.tick;
  update_ships(world);
  update_sites(world);
  // Neutral captains do not watch for shots.
  if (!is_neutral(team_.value_or(Team::blue))) update_shots(world);
}

void ViewBuilder::update_ships(const World& world) {
  view_.units.resize(world.units.size());
  for (const Unit& ship : world.units) {
    Contact& contact = view_.units[index(ship.id())];
    if (!knows(team_.value_or(ship.team), ship)) {
      if (contact.presence != Presence::absent || contact.id != ship.id()) contact = {ship.id()};
      continue;
    }
    contact = ship.contact;
    contact.owner = ship.owner();
    if (team_ && ship.team != *team_ && !ship.seen[index(*team_)]) contact.aim.reset();
    if (!contact.beam_target) continue;
    const Unit& target = world[*contact.beam_target];
    if (!knows(team_.value_or(target.team), target)) contact.beam_target.reset();
  }
}

void ViewBuilder::update_sites(const World& world) {
  view_.sites.resize(world.settlements.size());
  const bool all_seeing = !team_ || is_neutral(*team_);
  for (std::size_t id = 0; id < view_.sites.size(); ++id) {
    const Settlement& truth = world.settlements[id];
    Site& known = view_.sites[id];
    known.razed = truth.stores <= 0;
    known.in_distress = in_distress(world, truth);
    known.scanned = all_seeing || truth.scanned[index(*team_)];
    std::size_t spotter = 0;
    const bool watched = all_seeing || known.razed || known.owner == team_ ||
                         in_sight(world, *team_, world.map().settlements()[id], Layer::air, spotter);
    known.claimant = watched ? truth.claimant : std::nullopt;
    known.claim_percent = watched ? 100 * truth.claim / world.rules->settlement.win_ticks : 0;
    if (!watched) continue;
    known.owner = truth.owner;
    known.people = known.scanned ? truth.people : 0;
    known.stores = known.scanned ? static_cast<int>(std::ceil(truth.stores)) : 0;
  }
}

bool ViewBuilder::shows(const World& world, const Projectile& flying, std::size_t& spotter) const {
  const Shot& shot = flying.shot;
  const WeaponKind kind = (*world.rules)[shot.weapon].kind;
  if (!team_ || (shot.team == *team_ && is_ability(kind))) return true;
  Layer layer = shot.height_m > aloft_m || shot.fate == Fate::hit_land ? Layer::air : traits_of(kind).seen_as;
  if (layer == Layer::submerged && shot.fate == Fate::hit_ship) layer = Layer::surface;
  return in_sight(world, *team_, shot.motion.position, layer, spotter);
}

ShotId ViewBuilder::unused_id(const Shot& shot) {
  // An id that last held the same weapon is preferred, because less of its row then changes on the wire.
  std::size_t found = view_.shots.size();
  for (std::size_t id = 0; id < view_.shots.size(); ++id) {
    const Shot& old = view_.shots[id];
    if (old.fate == Fate::live || view_.tick < old.ends + lingering_ticks) continue;
    found = id;
    if (old.weapon == shot.weapon && old.team == shot.team) break;
  }
  if (found == view_.shots.size()) view_.shots.emplace_back();
  return static_cast<ShotId>(found);
}

void ViewBuilder::update_shots(const World& world) {
  std::swap(sightings_, earlier_);
  sightings_.clear();
  auto earlier = earlier_.begin();
  for (const Projectile& flying : world.projectiles) {
    const bool known = earlier != earlier_.end() && earlier->number == flying.number;
    Sighting sighting = known ? *earlier++ : Sighting{flying.number};
    if (!shows(world, flying, sighting.spotter)) {
      if (!known) continue;
      view_.shots[index(sighting.id)].fate = Fate::gone;
      view_.shots[index(sighting.id)].ends = world.tick;
      continue;
    }
    if (!known) sighting.id = unused_id(flying.shot);
    Shot& shown = view_.shots[index(sighting.id)];
    const auto serial = static_cast<std::uint8_t>(known ? shown.serial : (shown.serial + 1) % shot_serials);
    std::optional<UnitId> shooter = known ? shown.shooter : std::nullopt;
    if (flying.launched == world.tick && view_[flying.shooter].presence != Presence::absent)
      shooter = flying.shooter;
    shown = flying.shot;
    shown.serial = serial;
    shown.shooter = shooter;
    if (shown.fate == Fate::live) {
      sightings_.push_back(sighting);
    } else {
      shown.ends = world.tick;
    }
  }
}

std::optional<std::uint8_t> slot_at_helm(const World& world, SeatId seat) {
  for (std::uint8_t slot = 0; slot < ships_per_seat; ++slot) {
    if (world[ship_of(seat, slot)].task.verb == Verb::helm) return slot;
  }
  return std::nullopt;
}

Fleet fleet_of(const World& world, SeatId seat) {
  return {world[ship_of(seat, 0)].status, world[ship_of(seat, 1)].status, world[ship_of(seat, 2)].status};
}

}  // namespace ironwake::server
