#include "shared/protocol/snapshot_tables.hpp"

#include "shared/core/warm.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake {
namespace {

// The first seven columns of a table share one byte of a row's mask, so the busiest come first.
namespace ship {
enum Column : std::size_t { pose, speed, turn, acceleration, hull, aim, state, ship_class, beam, working };
constexpr std::uint64_t presence_mask = 3;
constexpr std::uint64_t dived_bit = 4;
constexpr std::uint64_t shielded_bit = 8;
constexpr std::uint64_t spooling_bit = 16;
}  // namespace ship

namespace shot {
enum Column : std::size_t { pose, state, life, speed, climb, shooter, height, turn, weapon, gravity };
constexpr std::uint64_t fates = 6;
}  // namespace shot

namespace site {
enum Column : std::size_t { flags, owner, claimant, claim, people, stores };
constexpr std::uint64_t razed_bit = 1;
constexpr std::uint64_t distress_bit = 2;
constexpr std::uint64_t scanned_bit = 4;
}  // namespace site

constexpr std::size_t max_shots = 16384;
constexpr std::uint64_t poses = std::uint64_t{1}
                                << (2 * QuantizedMotion::position_bits + QuantizedMotion::heading_bits);

constexpr std::uint64_t rates = fold(QuantizedMotion::largest_rate) + 1;
constexpr std::uint64_t hulls = 1U << 26U;

constexpr unsigned aim_bits = 6;
constexpr float aim_tolerance_rad = radians(8);
constexpr float speed_tolerance_mps = 2;
constexpr float shot_tolerance_m = 2.5F;
constexpr float burst_tolerance_m = 4;

std::uint64_t rate(float value) {
  const float bounded =
      std::clamp(value, -float{QuantizedMotion::largest_rate}, float{QuantizedMotion::largest_rate});
  return fold(static_cast<std::int64_t>(bounded + (bounded < 0 ? -0.5F : 0.5F)));
}

std::uint64_t turn_rate(const Motion& motion) {
  return rate(motion.turn_rps / radians(1) * QuantizedMotion::steps_per_dps);
}

// An optional is stored as 0 for none, and otherwise as one more than its value.
template <class Id>
std::uint64_t pack_id(std::optional<Id> id) {
  return id ? index(*id) + 1 : 0;
}
template <class Id>
std::optional<Id> unpack_id(std::uint64_t cell) {
  return cell == 0 ? std::nullopt : std::optional(static_cast<Id>(cell - 1));
}
std::uint64_t pack_aim(std::optional<Angle> aim) {
  return aim ? ((aim->steps + (1U << (31 - aim_bits))) >> (32 - aim_bits)) + 1 : 0;
}
std::optional<Angle> unpack_aim(std::uint64_t cell) {
  return cell == 0 ? std::nullopt
                   : std::optional(Angle{static_cast<std::uint32_t>((cell - 1) << (32 - aim_bits))});
}

bool is_stale(const DeadReckoning& reckoning) {
  return reckoning.is_moving() && reckoning.tick() >= reckoning.stamp() + longest_reckoning_ticks;
}

}  // namespace

SnapshotTables::SnapshotTables(const MatchInfo& match)
    : ships(
          {poses, rates, rates, rates, hulls, (1U << aim_bits) + 1, 2 * ship::spooling_bit,
           match.rules->classes.size(), ship_count(match.team_size) + 1, match.map->settlements().size() + 1},
          ship_count(match.team_size), true),
      shots({poses, shot::fates * shot_serials, rates, rates, rates, ship_count(match.team_size) + 1, rates,
             rates, match.rules->weapons.size() * factions.size(), rates},
            max_shots, true),
      sites({2 * site::scanned_bit, teams.size() + 1, teams.size() + 1, 101, hulls, hulls},
            match.map->settlements().size(), false),
      rules_(match.rules),
      ship_reckonings_(ship_count(match.team_size)),
      last_speeds_mps_(ship_count(match.team_size)) {
  ships.grow(ship_count(match.team_size));
  sites.grow(max_settlements);
}

const DeadReckoning& SnapshotTables::reckon_ship(std::size_t row, Tick tick) {
  DeadReckoning& reckoning = ship_reckonings_[row];
  if (reckoning.stamp() != ships.stamp(row)) {
    const auto get = [&](ship::Column column) {
      return static_cast<std::int32_t>(unfold(ships.get(row, column)));
    };
    reckoning = {{ships.get(row, ship::pose), get(ship::speed), get(ship::turn), get(ship::acceleration)},
                 ships.stamp(row)};
  }
  reckoning.run_to(tick);
  return reckoning;
}

const DeadReckoning& SnapshotTables::reckon_shot(std::size_t row, Tick tick) {
  DeadReckoning& reckoning = shot_reckonings_[row];
  if (reckoning.stamp() != shots.stamp(row) || reckoning.tick() > tick) {
    const auto get = [&](shot::Column column) {
      return static_cast<std::int32_t>(unfold(shots.get(row, column)));
    };
    reckoning = {{shots.get(row, shot::pose), get(shot::speed), get(shot::turn), 0, get(shot::height),
                  get(shot::climb), get(shot::gravity)},
                 shots.stamp(row)};
  }
  reckoning.run_to(tick);
  return reckoning;
}

void SnapshotTables::record_ship(const Contact& contact, Tick now) {
  const std::size_t row = index(contact.id);
  const auto set = [&](ship::Column column, std::uint64_t value) { ships.set(row, column, value, now); };
  const bool was_present = (ships.get(row, ship::state) & ship::presence_mask) != 0;
  set(ship::state, index(contact.presence) | (contact.dived ? ship::dived_bit : 0) |
                       (contact.shielded ? ship::shielded_bit : 0) |
                       (contact.spooling ? ship::spooling_bit : 0));
  if (contact.presence == Presence::absent) return;

  set(ship::ship_class, index(contact.ship_class));
  set(ship::hull, static_cast<std::uint64_t>(std::ceil(contact.hull)));
  set(ship::working, pack_id(contact.working));
  set(ship::beam, pack_id(contact.beam_target));
  const std::optional<Angle> shown_aim = unpack_aim(ships.get(row, ship::aim));
  if (!contact.aim || !shown_aim || separation(*contact.aim, *shown_aim) > aim_tolerance_rad)
    set(ship::aim, pack_aim(contact.aim));

  const Motion& truth = contact.motion;
  const float gained_mps = was_present ? truth.speed_mps - last_speeds_mps_[row] : 0;
  last_speeds_mps_[row] = truth.speed_mps;
  if (was_present) {
    const DeadReckoning& reckoning = reckon_ship(row, now);
    const Motion shown = reckoning.motion();
    if (within(shown.position, truth.position, ship_tolerance_m) && !is_stale(reckoning) &&
        separation(shown.heading, truth.heading) <= ship_tolerance_rad &&
        std::abs(shown.speed_mps - truth.speed_mps) <= speed_tolerance_mps) {
      return;
    }
  }
  const float most_mps2 = (*rules_)[contact.ship_class].acceleration_mps2;
  set(ship::pose, pack_pose(truth));
  set(ship::speed, rate(truth.speed_mps * QuantizedMotion::steps_per_m));
  set(ship::turn, turn_rate(truth));
  set(ship::acceleration,
      rate(std::clamp(gained_mps / tick_s, -most_mps2, most_mps2) * QuantizedMotion::steps_per_m));
}

void SnapshotTables::record_shot(std::size_t row, const Shot& flying, Tick now) {
  const auto set = [&](shot::Column column, std::uint64_t value) { shots.set(row, column, value, now); };
  const std::uint64_t state = flying.serial * shot::fates + index(flying.fate);
  const std::uint64_t shown_state = shots.get(row, shot::state);
  if (flying.fate != Fate::live && flying.ends < now) return;
  set(shot::state, state);
  if (flying.fate == Fate::gone) return;

  bool strays = shown_state != flying.serial * shot::fates + index(Fate::live);
  if (!strays) {
    const DeadReckoning& reckoning = reckon_shot(row, now);
    const float tolerance_m = flying.fate == Fate::live ? shot_tolerance_m : burst_tolerance_m;
    strays = !within(reckoning.motion().position, flying.motion.position, tolerance_m) ||
             std::abs(reckoning.height_m() - flying.height_m) > tolerance_m || is_stale(reckoning);
  }
  if (strays) {
    set(shot::pose, pack_pose(flying.motion));
    set(shot::speed, rate(flying.motion.speed_mps * QuantizedMotion::steps_per_m));
    set(shot::turn, turn_rate(flying.motion));
    set(shot::height, rate(flying.height_m));
    set(shot::climb, rate(flying.climb_mps));
    set(shot::gravity, rate(gravity_mps2((*rules_)[flying.weapon]) * QuantizedMotion::steps_per_m));
    set(shot::weapon, index(flying.weapon) * factions.size() + index(flying.team));
    set(shot::shooter, pack_id(flying.shooter));
  }
  set(shot::life, static_cast<std::uint64_t>(flying.ends - shots.stamp(row)));
}

void SnapshotTables::record_site(std::size_t row, const Site& known, Tick now) {
  const auto set = [&](site::Column column, auto value) {
    sites.set(row, column, static_cast<std::uint64_t>(value), now);
  };
  set(site::flags, (known.razed ? site::razed_bit : 0) | (known.in_distress ? site::distress_bit : 0) |
                       (known.scanned ? site::scanned_bit : 0));
  set(site::owner, pack_id(known.owner));
  set(site::claimant, pack_id(known.claimant));
  set(site::claim, known.claim_percent);
  set(site::people, known.people);
  set(site::stores, known.stores);
}

Site SnapshotTables::recall_site(std::size_t row) const {
  const auto get = [&](site::Column column) { return sites.get(row, column); };
  return {(get(site::flags) & site::razed_bit) != 0,   (get(site::flags) & site::distress_bit) != 0,
          (get(site::flags) & site::scanned_bit) != 0, unpack_id<Team>(get(site::owner)),
          unpack_id<Team>(get(site::claimant)),        static_cast<int>(get(site::claim)),
          static_cast<int>(get(site::people)),         static_cast<int>(get(site::stores))};
}

void SnapshotTables::record(const View& view) {
  for (std::size_t row = 0; row < sites.rows(); ++row) record_site(row, view.sites[row], view.tick);
  for (const Contact& contact : view.units) record_ship(contact, view.tick);
  shots.grow(view.shots.size());
  shot_reckonings_.resize(shots.rows());
  for (std::size_t row = 0; row < shots.rows(); ++row) record_shot(row, view.shots[row], view.tick);
}

void SnapshotTables::warm() const {
  for (const DeltaTable* table : {&ships, &shots, &sites}) table->warm();
  warm_items(ship_reckonings_, shot_reckonings_, last_speeds_mps_);
}

void SnapshotTables::recall(Tick tick, View& view) {
  view.tick = tick;
  view.sites.resize(sites.rows());
  for (std::size_t row = 0; row < sites.rows(); ++row) view.sites[row] = recall_site(row);
  view.units.resize(ships.rows());
  for (std::size_t row = 0; row < ships.rows(); ++row) {
    Contact& contact = view.units[row] = {static_cast<UnitId>(row)};
    const std::uint64_t state = ships.get(row, ship::state);
    contact.presence = static_cast<Presence>(state & ship::presence_mask);
    if (contact.presence == Presence::absent) continue;
    contact.ship_class = static_cast<ClassId>(ships.get(row, ship::ship_class));
    contact.dived = (state & ship::dived_bit) != 0;
    contact.shielded = (state & ship::shielded_bit) != 0;
    contact.spooling = (state & ship::spooling_bit) != 0;
    contact.working = unpack_id<SiteId>(ships.get(row, ship::working));
    contact.motion = reckon_ship(row, tick).motion();
    contact.hull = static_cast<float>(ships.get(row, ship::hull));
    contact.aim = unpack_aim(ships.get(row, ship::aim));
    contact.beam_target = unpack_id<UnitId>(ships.get(row, ship::beam));
  }
  for (Contact& contact : view.units) {
    if (contact.beam_target && view[*contact.beam_target].presence == Presence::absent)
      contact.beam_target.reset();
  }

  view.shots.resize(shots.rows());
  shot_reckonings_.resize(shots.rows());
  for (std::size_t row = 0; row < shots.rows(); ++row) {
    const std::uint64_t state = shots.get(row, shot::state);
    Shot& flying = view.shots[row] = {static_cast<Fate>(state % shot::fates),
                                      static_cast<std::uint8_t>(state / shot::fates)};
    if (flying.fate == Fate::gone) continue;
    flying.weapon = static_cast<WeaponId>(shots.get(row, shot::weapon) / factions.size());
    flying.team = static_cast<Team>(shots.get(row, shot::weapon) % factions.size());
    flying.shooter = unpack_id<UnitId>(shots.get(row, shot::shooter));
    flying.ends = shots.stamp(row) + static_cast<Tick>(shots.get(row, shot::life));
    const DeadReckoning& reckoning = reckon_shot(row, std::min(tick, flying.ends));
    flying.motion = reckoning.motion();
    flying.height_m = reckoning.height_m();
    flying.climb_mps = reckoning.climb_mps();
  }
}

}  // namespace ironwake
