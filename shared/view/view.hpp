// What a player, human or bot, knows at one tick: the team's View, and the status of their own three ships.
// The numbers of its enumerations are on the wire and in replays: a new value takes the next number.
#pragma once

#include <optional>
#include <vector>

#include "shared/rules/motion.hpp"
#include "shared/view/order.hpp"

namespace ironwake {

enum class Presence : std::uint8_t {
  absent = 0,  ///< In the fog, in warp, or sunk and not yet back.
  afloat = 1,
  sinking = 2,
  arriving = 3,  ///< Not there yet: this is where it is about to come out of warp.
};

/// How long a wreck takes to go down.
inline constexpr Tick sinking_ticks = ticks(4);

/// What anyone in sight can tell about a unit. An absent one has only its id.
struct Contact {
  UnitId id{};
  Presence presence = Presence::absent;
  ClassId ship_class{};
  Layer layer = Layer::surface;
  bool shielded = false;
  bool spooling = false;  ///< About to warp.
  Motion motion;
  float hull = 0;
  std::optional<Angle> aim;           ///< The compass bearing on which its turrets train; none at rest.
  std::optional<UnitId> beam_target;  ///< Always a ship that the View holds.
  std::optional<SiteId> working;      ///< The settlement that it is winning over, evacuating or stripping.
  Owner owner;

  [[nodiscard]] bool afloat() const { return presence == Presence::afloat; }
  [[nodiscard]] bool dived() const { return layer == Layer::submerged; }
  [[nodiscard]] Vec2 position() const { return motion.position; }
  friend bool operator==(const Contact&, const Contact&) = default;
};

enum class Fate : std::uint8_t {
  gone = 0,  ///< Out of sight, expired quietly, or an id that is not in use.
  live = 1,
  splashed = 2,
  hit_ship = 3,
  hit_land = 4,
  shot_down = 5,
};

/// Shot::serial counts round this many values.
inline constexpr int shot_serials = 8;

/// Anything that a weapon has put in the air or the water: shells, torpedoes, mines, smoke.
struct Shot {
  Fate fate = Fate::gone;   ///< A shot that has ended keeps its fate, and lies where it ended, for a moment.
  std::uint8_t serial = 0;  ///< Changes whenever this ShotId is given to another shot.
  WeaponId weapon{};
  Team team = Team::blue;
  std::optional<UnitId> shooter;  ///< Only when the team saw it fired.
  Motion motion;
  float height_m = 0;
  float climb_mps = 0;
  Tick ends = 0;  ///< When it falls or expires, if nothing stops it first.

  friend bool operator==(const Shot&, const Shot&) = default;
};

/// What a team knows of a settlement. Out of sight, all but `razed` and `in_distress` stay as they were last
/// seen.
struct Site {
  bool razed = false;
  bool in_distress = false;  ///< It is under attack, and its people can be evacuated.
  bool scanned = false;      ///< Until then, its people and stores are 0.
  std::optional<Team> owner;
  std::optional<Team> claimant;  ///< Who is winning it over.
  int claim_percent = 0;
  int people = 0;
  int stores = 0;

  friend bool operator==(const Site&, const Site&) = default;
};

struct View {
  Tick tick = 0;
  std::vector<Contact> units;  ///< By UnitId. Structures are always present.
  std::vector<Shot> shots;     ///< By ShotId.
  std::vector<Site> sites;     ///< By SiteId.

  const Site& operator[](SiteId id) const { return sites[index(id)]; }
  const Contact& operator[](UnitId id) const { return units[index(id)]; }
  friend bool operator==(const View&, const View&) = default;
};

/// A side's base, afloat or sunk. Null when it has none.
inline const Contact* find_base(const View& view, Team side) {
  const auto found = std::find_if(view.units.rbegin(), view.units.rend(), [&](const Contact& unit) {
    return unit.presence != Presence::absent && unit.ship_class == base_class && unit.owner.team == side;
  });
  return found != view.units.rend() ? &*found : nullptr;
}

inline bool has_base_afloat(const View& view, Team side) {
  const Contact* base = find_base(view, side);
  return base != nullptr && base->afloat();
}

inline constexpr std::size_t max_shown_waypoints = 12;
inline constexpr std::size_t max_queued_orders = 8;

struct BatteryStatus {
  Tick ready = 0;  ///< The tick from which it can fire.
  int ammo = 0;

  friend bool operator==(const BatteryStatus&, const BatteryStatus&) = default;
};

enum class WarpPhase : std::uint8_t {
  none = 0,
  spooling = 1,    ///< Still afloat. A hit or another standing order cancels it.
  in_transit = 2,  ///< Off the sea: absent, and for the last moments arriving.
};

struct WarpStatus {
  WarpPhase phase = WarpPhase::none;
  Quadrant from;
  Quadrant to;
  Tick began = 0;  ///< Of this phase, like `ends`, which a mishap or breaking off can change.
  Tick ends = 0;
  Tick ready = 0;  ///< When the drive has cooled.

  friend bool operator==(const WarpStatus&, const WarpStatus&) = default;
};

/// What only a ship's own commander knows.
struct ShipStatus {
  Verb task = Verb::stop;  ///< The standing order that it is carrying out.
  std::optional<UnitId> target;
  bool holding_fire = false;
  bool in_harbour = false;
  int passengers = 0;
  WarpStatus warp;
  ClassId next_class{};  ///< What it returns as. While the ship is sunk, this is its only class.
  Tick returns = 0;      ///< When a sunk ship is back.
  float energy = 0;
  float air = 1;      ///< The share of a dive that is left.
  Tick last_hit = 0;  ///< 0 until it has been hit.
  Angle hit_from;     ///< The compass bearing from which that came.
  std::array<BatteryStatus, max_batteries> batteries{};
  SmallList<Vec2, max_shown_waypoints> route;  ///< The next waypoints.
  SmallList<Vec2, max_queued_orders>
      queued;  ///< Where each order that waits will take it, also while it is away.

  friend bool operator==(const ShipStatus&, const ShipStatus&) = default;
};

/// By slot.
using Fleet = std::array<ShipStatus, ships_per_seat>;

/// Whether a battery has reloaded and has something to fire.
inline bool is_loaded(const BatteryStatus& battery, const Weapon& weapon, Tick now) {
  return battery.ready <= now && (weapon.ammo == 0 || battery.ammo > 0);
}

}  // namespace ironwake
