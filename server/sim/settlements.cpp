#include "server/sim/settlements.hpp"

#include <utility>

#include "server/sim/respawn.hpp"

namespace ironwake::server {
namespace {

constexpr Tick tending_ticks = 5;

/// The call goes on for this long after the last attack, so that those who drive it off can still evacuate.
constexpr Tick distress_ticks = ticks(30);

/// A ship is on the ring when it is no further out than this share of the ring's radius.
constexpr float ring_share = 1.5F;
constexpr float steerage_mps = 3;

bool is_orbiting(const World& world, const Unit& ship, SiteId site) {
  if (!ship.afloat() || ship.contact.layer != Layer::surface) return false;
  if (!within(ship.position(), world.map().settlement(site), world.rules->settlement.orbit_m * ring_share))
    return false;
  return ship.task.verb == Verb::helm ? ship.contact.motion.speed_mps > steerage_mps : ship.task.site == site;
}

void strip(World& world, SiteId id, Unit& harvester) {
  Settlement& site = world[id];
  harvester.contact.working = id;
  site.stores -= harvester.design->harvest_per_s * seconds(tending_ticks);
  raise_distress(world, id, world.tick + distress_ticks);
  if (site.stores > 0) return;
  site = {.scanned = site.scanned};
  world.notices.emplace_back(Report{News::razed, std::nullopt, id});
}

void evacuate(World& world, SiteId id, Unit& ship) {
  Settlement& site = world[id];
  const auto boarded_by = [&](Tick tick) {
    return static_cast<int>(world.rules->settlement.evacuation_per_s * seconds(tick));
  };
  const int room = ship.design->passengers - ship.status.passengers;
  const int boarding =
      std::min({boarded_by(world.tick) - boarded_by(world.tick - tending_ticks), site.people, room});
  site.people -= boarding;
  ship.status.passengers += boarding;
  world.evacuated[index(ship.team)] += boarding;
  if (room > 0) ship.contact.working = id;
}

/// A ship under orders scans by itself. At the helm, its officer speaks up once the settlement could have
/// been won.
void advise_scan(World& world, SiteId id, Unit& ship) {
  const Tick patience = world.rules->settlement.win_ticks;
  if (ship.unscanned_ticks >= patience) return;
  ship.unscanned_ticks += tending_ticks;
  if (ship.unscanned_ticks >= patience)
    world.notices.emplace_back(Report{News::unscanned, ship.team, id, ship.id()});
}

/// One team alone on the ring makes headway. With both there nothing changes, and with neither it ebbs away.
void court(World& world, SiteId id, PerTeam<bool> present) {
  Settlement& site = world[id];
  if (present[0] && present[1]) return;
  const Team team = present[0] ? Team::blue : Team::red;
  if (!present[index(team)] || site.owner == team || site.claimant.value_or(team) != team) {
    site.claim = std::max(0, site.claim - tending_ticks);
    if (site.claim == 0) site.claimant.reset();
    return;
  }
  site.claimant = team;
  site.claim += tending_ticks;
  if (site.claim < world.rules->settlement.win_ticks) return;
  if (site.owner) world.notices.emplace_back(Report{News::taken, site.owner, id});
  world.notices.emplace_back(Report{News::won, team, id});
  site.owner = std::exchange(site.claimant, std::nullopt);
  site.claim = 0;
}

void tend(World& world, SiteId id) {
  PerTeam<bool> present{};
  const float ring_m = world.rules->settlement.orbit_m * ring_share;
  for (const std::vector<Sensor>& sensors : world.sensors) {
    for (const Sensor& sensor : sensors) {
      if (!within(sensor.position, world.map().settlement(id), ring_m)) continue;
      Unit& ship = world[sensor.id];
      const Settlement& site = world[id];
      if (site.stores <= 0 || !is_orbiting(world, ship, id)) continue;
      if (ship.design->harvest_per_s > 0) strip(world, id, ship);
      if (is_neutral(ship.team) || site.stores <= 0) continue;
      if (in_distress(world, site)) evacuate(world, id, ship);
      if (site.scanned[index(ship.team)]) {
        present[index(ship.team)] = true;
        if (site.owner != ship.team) ship.contact.working = id;
      } else if (!in_distress(world, site)) {
        advise_scan(world, id, ship);
      }
    }
  }
  court(world, id, present);
}

}  // namespace

void found_settlements(World& world, Random random) {
  const SettlementRules& rules = world.rules->settlement;
  world.settlements.resize(world.map().settlements().size());
  for (std::size_t id = 0; id < world.settlements.size(); ++id) {
    // They are listed in opposite pairs, and each pair is alike.
    world.settlements[id] =
        id % 2 == 1
            ? world.settlements[id - 1]
            : Settlement{1 + static_cast<int>(static_cast<float>(rules.people) * random.between(0.6F, 1.4F)),
                         rules.stores * random.between(0.8F, 1.2F)};
  }
}

void scan(World& world, const Unit& ship, SiteId site) {
  if (is_neutral(ship.team)) return;
  const bool in_range = within(ship.position(), world.map().settlement(site), world.rules->settlement.scan_m);
  bool& scanned = world[site].scanned[index(ship.team)];
  if (!scanned)
    world.notices.emplace_back(Report{in_range ? News::scanned : News::too_far, ship.team, site, ship.id()});
  scanned = scanned || in_range;
}

bool has_work_at(const World& world, const Unit& ship, SiteId id) {
  const Settlement& site = world.settlements[index(id)];
  return site.owner != ship.team ||
         (in_distress(world, site) && ship.status.passengers < ship.design->passengers);
}

void raise_distress(World& world, SiteId id, Tick until) {
  Settlement& site = world[id];
  if (!in_distress(world, site) && site.people > 0)
    world.notices.emplace_back(Report{News::distress, std::nullopt, id});
  site.attacked_until = std::max(site.attacked_until, until);
}

void tend_settlements(World& world) {
  if (world.tick % tending_ticks != 0 || world.outcome) return;
  for (Unit& ship : world.units) ship.contact.working.reset();
  for (std::size_t id = 0; id < world.settlements.size(); ++id) tend(world, static_cast<SiteId>(id));
}

bool is_in_haven(const World& world, const Unit& ship) {
  return std::ranges::any_of(world.beacons[index(ship.team)], [&](Vec2 site) {
    return within(ship.position(), site, world.rules->settlement.haven_m);
  });
}

void land_passengers(World& world, Unit& ship) {
  const int people = std::exchange(ship.status.passengers, 0);
  if (people == 0) return;
  world.landed[index(ship.team)] += people;
  world.notices.emplace_back(Report{
      News::landed, ship.team, {}, ship.id(), people, respawn_wait(world, ship.team) / ticks_per_second});
}

}  // namespace ironwake::server
