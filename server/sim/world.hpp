// Everything that is true in a match, and step(), which moves it on. No clock, socket or thread comes here.
#pragma once

#include <memory>
#include <vector>

#include "server/nav/nav_map.hpp"
#include "shared/core/random.hpp"
#include "shared/view/messages.hpp"
#include "shared/view/view.hpp"

namespace ironwake::server {

/// Later than any match lasts.
inline constexpr Tick never = 1 << 27;

/// A standing order, as one ship carries it out.
struct Task {
  Verb verb = Verb::stop;
  Vec2 point;   ///< Its own place in the formation, or where its target was last seen.
  Vec2 origin;  ///< The other end of a patrol.
  std::optional<UnitId> target;
  Slots company;             ///< The ships of its seat that were sent with it.
  std::uint32_t serial = 0;  ///< The same for ships that were sent together, and for no others.
  Tick given = 0;
  Tick begun = 0;
  std::optional<SiteId> site;
  bool had_work = false;  ///< There has been something to do at `site` since it began.
  float circled_m = 0;    ///< How far it has sailed on the ring of an orbit.
};

/// A way out of a tight place, which a ship follows on its thrusters.
struct Manoeuvre {
  std::vector<Motion> poses;  ///< Those still ahead, last first. Empty when there is no manoeuvre.
  std::size_t marks = 0;      ///< How many waypoints are left when the next is the one that it leads to.
  Tick until = 0;  ///< When it is given up unless it reaches a pose. With none, when one may begin.
};

/// A ship's progress along its route.
struct RouteState {
  std::vector<Vec2> route;  ///< The waypoints ahead, last first. Empty when it has nowhere to go.
  Vec2 asked;               ///< The goal before it was moved into the fairway.
  float beyond_m = 0;       ///< The length of the route after the next waypoint.
  Tick planned = 0;
  Vec2 on_route;  ///< Where it last had a clear run to its next waypoint.

  float best_to_go_m = 0;  ///< Ground is made only by getting nearer than this.
  Tick made_way = 0;       ///< It has been held up since then.

  Vec2 anchor;  ///< Where it was when it last moved.
  Tick anchored = 0;
  Tick backing_until = 0;
  Manoeuvre manoeuvre;

  float circling = 1;  ///< 1 keeps what it circles to starboard, -1 to port.
};

struct Turrets {
  std::array<float, max_mounts> train_rad{};
  Vec2 laid_on;  ///< The point of the salvo that has been ordered.
  Tick laid_until = -1;
};

/// A ship or a structure, or a vacant row for one.
struct Unit {
  Contact contact;    ///< What anyone in sight can tell.
  ShipStatus status;  ///< What its commander knows as well.

  Team team = Team::blue;
  std::optional<SeatId> commander;
  bool in_fleet = false;       ///< One of a commander's three ships, which return to a berth and can warp.
  Motion entry;                ///< Where any other comes on the sea.
  Tick respawn_ticks = never;  ///< How long such a one is away after sinking.
  const ShipClass* design = nullptr;
  Motion last_motion;  ///< A tick ago.
  Controls controls;
  Vec2 thrust;  ///< The drift, in metres a second, that its thrusters add when it is held up.
  Tick shielded_until = 0;
  Tick sunk = 0;

  Task task;
  std::vector<Task> queue;  ///< Up to max_queued_orders.
  RouteState route_state;
  Slots triggers;

  std::optional<UnitId> quarry;  ///< The enemy that its turrets follow.
  std::array<Turrets, max_batteries> turrets{};
  std::uint8_t beam_battery = 0;
  Tick beam_until = 0;

  int warp_speed = 0;
  bool guided = false;        ///< This trip ends at a beacon.
  bool tempted_fate = false;  ///< This trip's mishap, if any, has happened.
  Tick unscanned_ticks = 0;   ///< How long it has been steered round settlements that were not scanned.

  PerFaction<bool> seen{};            ///< By each other faction.
  PerFaction<std::size_t> spotter{};  ///< Which of its lookouts saw this ship last, and so is tried first.
  std::vector<UnitId> neighbours;
  std::vector<Damage> damage_taken;  ///< Since it was last whole.
  Random random;                     ///< Its own, so that what one ship does never changes another's luck.

  [[nodiscard]] UnitId id() const { return contact.id; }
  [[nodiscard]] Owner owner() const { return {team, commander}; }
  [[nodiscard]] Vec2 position() const { return contact.motion.position; }
  [[nodiscard]] bool afloat() const { return contact.afloat(); }
};

struct Projectile {
  Shot shot;
  std::uint32_t number = 0;  ///< Rises through World::projectiles.
  UnitId shooter{};
  Owner owner;  ///< It outlasts the shooter, whose row may go to another unit.
  Vec2 origin;
  Tick launched = 0;
  std::optional<UnitId> lock;
  bool has_hit = false;
};

/// A ship that is afloat, packed small for the loops that compare everything with every ship.
struct Sensor {
  Vec2 position;
  float sight_m = 0;
  float sonar_m = 0;
  float half_length_m = 0;
  UnitId id{};
};

/// Smoke, or the reach of a decoy or a mine.
struct Patch {
  Vec2 position;
  float radius_m = 0;
  Team team = Team::blue;
};

struct Settlement {
  int people = 0;
  float stores = 0;  ///< With none left, it is razed.
  PerTeam<bool> scanned{};
  std::optional<Team> owner;
  std::optional<Team> claimant;
  Tick claim = 0;
  Tick attacked_until = 0;
};

struct World {
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const NavMap> nav_map;
  Navigator navigator;
  int team_size = 0;
  ModeInfo mode;
  Tick time_limit_ticks = 0;

  Tick tick = 0;
  std::vector<Unit> units;                       ///< By UnitId.
  PerTeam<Random> row_luck{Random(), Random()};  ///< Picks the row of each new unit of a side.
  std::vector<Projectile> projectiles;  ///< One that has ended stays until the next step, with its fate.
  std::uint32_t launches = 0;
  std::uint32_t standing_orders = 0;    ///< How many have been given.
  std::vector<Settlement> settlements;  ///< By SiteId.
  PerTeam<int> evacuated{};
  PerTeam<int> landed{};
  PerTeam<double> strained_until{};  ///< The tick by which each base will have got over its latest hits.
  std::vector<Score> scores;         ///< By SeatId.
  std::vector<double> damage_dealt;  ///< By WeaponId, all match.
  std::optional<Outcome> outcome;
  std::vector<Notice> notices;  ///< What happened in the last step. Not all of it is for everyone.

  std::vector<std::pair<UnitId, Vec2>> sent;  ///< Neutral ships that the mode has just sent somewhere.

  // Worked out afresh in each step.
  PerFaction<std::vector<Sensor>> sensors;
  PerFaction<std::vector<Vec2>> beacons;    ///< The settlements that each has won.
  PerFaction<std::vector<UnitId>> targets;  ///< The enemies afloat that each may attack.
  std::vector<Patch> smoke;
  std::vector<Patch> decoys;
  PerFaction<std::vector<Patch>> mines_found;  ///< The enemy mines that each has on sonar.

  [[nodiscard]] UnitLayout layout() const { return {team_size, mode.side_rows}; }
  [[nodiscard]] const Map& map() const { return nav_map->map(); }
  Settlement& operator[](SiteId id) { return settlements[index(id)]; }
  Unit& operator[](UnitId id) { return units[index(id)]; }
  const Unit& operator[](UnitId id) const { return units[index(id)]; }
};

using FleetChoice = std::array<ClassId, ships_per_seat>;

/// Throws InputError when a map has too few berths for teams of that size.
void check_berths(const NavMap& nav_map, int team_size);

/// A match about to begin, with each commander's ship in its berth and no other unit. `fleets` has one choice
/// for each seat. Throws as check_berths() does.
World make_world(std::shared_ptr<const Rules> rules, std::shared_ptr<const NavMap> nav_map,
                 std::span<const FleetChoice> fleets, std::uint64_t seed, ModeInfo mode);

/// Ends the match, unless it is over already.
void conclude(World& world, std::optional<Team> winner, Ending ending);

/// Advances the world by one tick. Who has won is for the mode to judge. An order that is not allowed is
/// dropped.
void step(World& world, std::span<const SeatOrder> orders);

/// Changes whenever the course of the match does.
std::uint64_t hash(const World& world);

/// Whether a team knows where a ship is. Structures are on every chart.
inline bool knows(Team team, const Unit& ship) {
  return ship.contact.presence != Presence::absent &&
         (ship.team == team || ship.seen[index(team)] || ship.design->fixed);
}

inline float full_speed_mps(const Unit& ship) { return top_speed_mps(*ship.design, ship.contact.layer); }

inline float whole_hull(const World& world, const Unit& ship) {
  return full_hull(*world.rules, ship.contact.ship_class, world.team_size);
}

inline int full_ammo(const World& world, const Unit& ship, std::size_t slot) {
  return (*world.rules)[ship.design->batteries[slot].weapon].ammo;
}

inline bool in_distress(const World& world, const Settlement& site) {
  return site.people > 0 && world.tick < site.attacked_until;
}

/// Calls `visit(sensor)` for each ship afloat that a faction is at war with, seen or not.
template <class Visit>
void each_foe(const World& world, Team team, Visit visit) {
  for (const Team other : factions) {
    if (!at_war(*world.rules, team, other)) continue;
    for (const Sensor& sensor : world.sensors[index(other)]) visit(sensor);
  }
}

/// True for each ship once in `period` ticks, spread so that no tick has all of them.
inline bool takes_turn(const World& world, const Unit& ship, Tick period) {
  return (world.tick + static_cast<Tick>(ship.id())) % period == 0;
}

}  // namespace ironwake::server
