#include "shared/protocol/snapshot_tables.hpp"

#include "shared/protocol/snapshot_schema.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake {
namespace {

// The columns that hold motion. snapshot_schema.hpp has the rest.
namespace unit_motion {
enum Column : std::size_t { pose = 0, speed = 1, turn = 2, acceleration = 3 };
}
namespace shot_motion {
enum Column : std::size_t { pose = 0, life = 2, speed = 3, climb = 4, height = 6, turn = 7, gravity = 9 };
}

constexpr std::size_t max_shots = 16384;
constexpr std::uint64_t poses = std::uint64_t{1}
                                << (2 * QuantizedMotion::position_bits + QuantizedMotion::heading_bits);

constexpr std::uint64_t rates = fold(QuantizedMotion::largest_rate) + 1;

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

bool is_stale(const DeadReckoning& reckoning) {
  return reckoning.is_moving() && reckoning.tick() >= reckoning.stamp() + longest_reckoning_ticks;
}

}  // namespace

SnapshotTables::SnapshotTables(const MatchInfo& match)
    : units(limits_of(schema::unit_columns, match, {poses, rates, rates, rates}), match.layout().size(),
            true),
      shots(
          limits_of(schema::shot_columns, match, {poses, 0, rates, rates, rates, 0, rates, rates, 0, rates}),
          max_shots, true),
      sites(limits_of(schema::site_columns, match), match.map->settlements().size(), false),
      rules_(match.rules),
      layout_(match.layout()),
      unit_reckonings_(layout_.size()),
      last_speeds_mps_(layout_.size()) {
  units.grow(layout_.size());
  sites.grow(max_settlements);
}

const DeadReckoning& SnapshotTables::reckon_unit(std::size_t row, Tick tick) {
  DeadReckoning& reckoning = unit_reckonings_[row];
  if (reckoning.stamp() != units.stamp(row)) {
    const auto get = [&](unit_motion::Column column) {
      return static_cast<std::int32_t>(unfold(units.get(row, column)));
    };
    reckoning = {{units.get(row, unit_motion::pose), get(unit_motion::speed), get(unit_motion::turn),
                  get(unit_motion::acceleration)},
                 units.stamp(row)};
  }
  reckoning.run_to(tick);
  return reckoning;
}

const DeadReckoning& SnapshotTables::reckon_shot(std::size_t row, Tick tick) {
  DeadReckoning& reckoning = shot_reckonings_[row];
  if (reckoning.stamp() != shots.stamp(row) || reckoning.tick() > tick) {
    const auto get = [&](shot_motion::Column column) {
      return static_cast<std::int32_t>(unfold(shots.get(row, column)));
    };
    reckoning = {{shots.get(row, shot_motion::pose), get(shot_motion::speed), get(shot_motion::turn), 0,
                  get(shot_motion::height), get(shot_motion::climb), get(shot_motion::gravity)},
                 shots.stamp(row)};
  }
  reckoning.run_to(tick);
  return reckoning;
}

void SnapshotTables::record_unit(const Contact& contact, Tick now) {
  const std::size_t row = index(contact.id);
  const auto set = [&](std::size_t column, std::uint64_t value) { units.set(row, column, value, now); };
  const bool was_present =
      units.get(row, schema::unit_state.number) % schema::presences != index(Presence::absent);
  if (contact.presence == Presence::absent)
    return set(schema::unit_state.number, schema::unit_state.pack(contact, {}));
  pack_row<schema::unit_columns>(contact, now, units, row);

  const Motion& truth = contact.motion;
  const float gained_mps = was_present ? truth.speed_mps - last_speeds_mps_[row] : 0;
  last_speeds_mps_[row] = truth.speed_mps;
  if (was_present) {
    const DeadReckoning& reckoning = reckon_unit(row, now);
    const Motion shown = reckoning.motion();
    if (within(shown.position, truth.position, ship_tolerance_m) && !is_stale(reckoning) &&
        separation(shown.heading, truth.heading) <= ship_tolerance_rad &&
        std::abs(shown.speed_mps - truth.speed_mps) <= speed_tolerance_mps) {
      return;
    }
  }
  const float most_mps2 = (*rules_)[contact.ship_class].acceleration_mps2;
  set(unit_motion::pose, pack_pose(truth));
  set(unit_motion::speed, rate(truth.speed_mps * QuantizedMotion::steps_per_m));
  set(unit_motion::turn, turn_rate(truth));
  set(unit_motion::acceleration,
      rate(std::clamp(gained_mps / tick_s, -most_mps2, most_mps2) * QuantizedMotion::steps_per_m));
}

void SnapshotTables::record_shot(std::size_t row, const Shot& flying, Tick now) {
  const auto set = [&](std::size_t column, std::uint64_t value) { shots.set(row, column, value, now); };
  if (flying.fate != Fate::live && flying.ends < now) return;
  if (flying.fate == Fate::gone) return set(schema::shot_state.number, schema::shot_state.pack(flying, {}));

  bool strays =
      shots.get(row, schema::shot_state.number) != schema::shot_state.pack({Fate::live, flying.serial}, {});
  pack_row<schema::shot_columns>(flying, now, shots, row);
  if (!strays) {
    const DeadReckoning& reckoning = reckon_shot(row, now);
    const float tolerance_m = flying.fate == Fate::live ? shot_tolerance_m : burst_tolerance_m;
    strays = !within(reckoning.motion().position, flying.motion.position, tolerance_m) ||
             std::abs(reckoning.height_m() - flying.height_m) > tolerance_m || is_stale(reckoning);
  }
  if (strays) {
    set(shot_motion::pose, pack_pose(flying.motion));
    set(shot_motion::speed, rate(flying.motion.speed_mps * QuantizedMotion::steps_per_m));
    set(shot_motion::turn, turn_rate(flying.motion));
    set(shot_motion::height, rate(flying.height_m));
    set(shot_motion::climb, rate(flying.climb_mps));
    set(shot_motion::gravity, rate(gravity_mps2((*rules_)[flying.weapon]) * QuantizedMotion::steps_per_m));
  }
  set(shot_motion::life, static_cast<std::uint64_t>(flying.ends - shots.stamp(row)));
}

void SnapshotTables::record(const View& view) {
  for (std::size_t row = 0; row < sites.rows(); ++row)
    pack_row<schema::site_columns>(view.sites[row], view.tick, sites, row);
  for (const Contact& contact : view.units) record_unit(contact, view.tick);
  shots.grow(view.shots.size());
  shot_reckonings_.resize(shots.rows());
  for (std::size_t row = 0; row < shots.rows(); ++row) record_shot(row, view.shots[row], view.tick);
}

void SnapshotTables::recall_units(Tick tick, View& view) {
  view.units.resize(units.rows());
  for (std::size_t row = 0; row < units.rows(); ++row) {
    Contact& contact = view.units[row] = {static_cast<UnitId>(row)};
    if (units.get(row, schema::unit_state.number) % schema::presences == index(Presence::absent)) continue;
    unpack_row<schema::unit_columns>(units, row, contact);
    contact.owner.team = layout_.owner_of(contact.id).team;
    contact.motion = reckon_unit(row, tick).motion();
  }
  for (Contact& contact : view.units) {
    if (contact.beam_target && view[*contact.beam_target].presence == Presence::absent)
      contact.beam_target.reset();
  }
}

void SnapshotTables::recall_shots(Tick tick, View& view) {
  view.shots.resize(shots.rows());
  shot_reckonings_.resize(shots.rows());
  for (std::size_t row = 0; row < shots.rows(); ++row) {
    Shot& flying = view.shots[row] = {};
    schema::shot_state.unpack(shots.get(row, schema::shot_state.number), {}, flying);
    if (flying.fate == Fate::gone) continue;
    unpack_row<schema::shot_columns>(shots, row, flying);
    flying.ends = shots.stamp(row) + static_cast<Tick>(shots.get(row, shot_motion::life));
    const DeadReckoning& reckoning = reckon_shot(row, std::min(tick, flying.ends));
    flying.motion = reckoning.motion();
    flying.height_m = reckoning.height_m();
    flying.climb_mps = reckoning.climb_mps();
  }
}

void SnapshotTables::recall(Tick tick, View& view) {
  view.tick = tick;
  view.sites.assign(sites.rows(), {});
  for (std::size_t row = 0; row < sites.rows(); ++row)
    unpack_row<schema::site_columns>(sites, row, view.sites[row]);
  recall_units(tick, view);
  recall_shots(tick, view);
}

}  // namespace ironwake
