// What a snapshot holds: a row here for each column of its four tables. A new field is a member of the
// struct, and a row with the next number. A client skips a column that it does not know. A table has up to
// 64, and the first seven are the cheapest to send, so the busiest have those numbers.
#pragma once

#include "shared/protocol/columns.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/view/view.hpp"

namespace ironwake::schema {

template <std::uint64_t limit>
constexpr std::uint64_t below(const MatchInfo& /*match*/) {
  return limit;
}
inline std::uint64_t any_class(const MatchInfo& match) { return match.rules->classes.size(); }
inline std::uint64_t any_unit_or_none(const MatchInfo& match) { return match.layout().size() + 1; }
inline std::uint64_t any_site_or_none(const MatchInfo& match) { return match.map->settlements().size() + 1; }
inline constexpr auto any_amount = below<1U << 26U>;
inline constexpr auto any_tick = below<tick_limit>;

constexpr std::uint64_t bit(bool set, unsigned at) { return set ? std::uint64_t{1} << at : 0; }
constexpr bool bit_of(std::uint64_t cell, unsigned at) { return (cell >> at & 1U) != 0; }

// Units. Columns 0 to 3 are their motion: see snapshot_tables.cpp.

inline constexpr std::uint64_t presences = 4;

/// The only column that changes for a unit that is absent.
inline constexpr Column<Contact> unit_state{
    6, below<presences * unit_layers * 4>,
    [](const Contact& unit, Cursor) {
      const std::uint64_t flags = bit(unit.shielded, 0) | bit(unit.spooling, 1);
      return (flags * unit_layers + index(unit.layer)) * presences + index(unit.presence);
    },
    [](std::uint64_t cell, Cursor, Contact& unit) {
      unit.presence = static_cast<Presence>(cell % presences);
      unit.layer = static_cast<Layer>(cell / presences % unit_layers);
      unit.shielded = bit_of(cell / presences / unit_layers, 0);
      unit.spooling = bit_of(cell / presences / unit_layers, 1);
    }};

inline constexpr unsigned aim_bits = 6;
constexpr Angle aim_at(std::uint64_t cell) {
  return {static_cast<std::uint32_t>((cell - 1) << (32 - aim_bits))};
}

inline constexpr std::array unit_columns{
    Column<Contact>{
        4, any_amount,
        [](const Contact& unit, Cursor) { return static_cast<std::uint64_t>(std::ceil(unit.hull)); },
        unpack_member<&Contact::hull>},
    Column<Contact>{5, below<(1U << aim_bits) + 1>,
                    [](const Contact& unit, Cursor old) -> std::uint64_t {
                      if (!unit.aim) return 0;
                      if (old.cell != 0 && separation(*unit.aim, aim_at(old.cell)) <= radians(8))
                        return old.cell;
                      return ((unit.aim->steps + (1U << (31 - aim_bits))) >> (32 - aim_bits)) + 1;
                    },
                    [](std::uint64_t cell, Cursor, Contact& unit) {
                      if (cell != 0) unit.aim = aim_at(cell);
                    }},
    unit_state,
    member<&Contact::ship_class>(7, any_class),
    member<&Contact::beam_target>(8, any_unit_or_none),
    member<&Contact::working>(9, any_site_or_none),
    member<&Contact::owner, &Owner::commander>(
        10, [](const MatchInfo& match) -> std::uint64_t { return seat_count(match.team_size) + 1; }),
};

// Shots. Columns 0, 2, 3, 4, 6, 7 and 9 are their motion and their life: see snapshot_tables.cpp.

inline constexpr std::uint64_t fates = 6;

/// The only column that changes for a shot that is gone.
inline constexpr Column<Shot> shot_state{
    1, below<fates * shot_serials>,
    [](const Shot& shot, Cursor) { return shot.serial * fates + index(shot.fate); },
    [](std::uint64_t cell, Cursor, Shot& shot) {
      shot.fate = static_cast<Fate>(cell % fates);
      shot.serial = static_cast<std::uint8_t>(cell / fates);
    }};

inline constexpr std::array shot_columns{
    shot_state,
    member<&Shot::shooter>(5, any_unit_or_none),
    Column<Shot>{
        8,
        [](const MatchInfo& match) -> std::uint64_t { return match.rules->weapons.size() * factions.size(); },
        [](const Shot& shot, Cursor) -> std::uint64_t {
          return index(shot.weapon) * factions.size() + index(shot.team);
        },
        [](std::uint64_t cell, Cursor, Shot& shot) {
          shot.weapon = static_cast<WeaponId>(cell / factions.size());
          shot.team = static_cast<Team>(cell % factions.size());
        }},
};

// Settlements.

inline constexpr std::array site_columns{
    Column<Site>{0, below<8>,
                 [](const Site& site, Cursor) {
                   return bit(site.razed, 0) | bit(site.in_distress, 1) | bit(site.scanned, 2);
                 },
                 [](std::uint64_t cell, Cursor, Site& site) {
                   site.razed = bit_of(cell, 0);
                   site.in_distress = bit_of(cell, 1);
                   site.scanned = bit_of(cell, 2);
                 }},
    member<&Site::owner>(1, below<teams.size() + 1>),
    member<&Site::claimant>(2, below<teams.size() + 1>),
    member<&Site::claim_percent>(3, below<101>),
    member<&Site::people>(4, any_amount),
    member<&Site::stores>(5, any_amount),
};

// A commander's own ships.

inline constexpr unsigned bearing_bits = 5;
inline constexpr std::uint64_t quadrants = std::uint64_t{quadrants_across} * quadrants_across;

constexpr std::uint64_t quadrant_number(Quadrant at) {
  return static_cast<std::uint64_t>(at.y) * quadrants_across + static_cast<std::uint64_t>(at.x);
}
constexpr Quadrant quadrant_numbered(std::uint64_t cell) {
  return {static_cast<int>(cell % quadrants_across), static_cast<int>(cell % quadrants / quadrants_across)};
}

/// One column for each battery.
template <auto field>
constexpr Column<ShipStatus> of_batteries(std::size_t first) {
  return {first, any_tick,
          [](const ShipStatus& ship, Cursor cursor) { return to_cell(ship.batteries[cursor.at].*field); },
          [](std::uint64_t cell, Cursor cursor, ShipStatus& ship) {
            from_cell(cell, ship.batteries[cursor.at].*field);
          },
          max_batteries};
}

template <auto list, std::size_t capacity>
constexpr Column<ShipStatus> list_size(std::size_t number) {
  return {number, below<capacity + 1>,
          [](const ShipStatus& ship, Cursor) -> std::uint64_t { return (ship.*list).size(); },
          [](std::uint64_t cell, Cursor, ShipStatus& ship) {
            while ((ship.*list).size() < cell) (ship.*list).push_back({});
          }};
}

/// It must follow the list's size. The last point comes first, so that passing a waypoint changes only the
/// size.
template <auto list, std::size_t capacity>
constexpr Column<ShipStatus> list_points(std::size_t first) {
  constexpr std::uint64_t steps = 4096;
  constexpr float step_m = 2;
  return {first, below<steps * steps>,
          [](const ShipStatus& ship, Cursor old) {
            const auto& points = ship.*list;
            if (old.at >= points.size()) return old.cell;
            const Vec2 point = points[points.size() - 1 - old.at] / step_m;
            return std::min(static_cast<std::uint64_t>(point.y), +steps - 1) * steps +
                   std::min(static_cast<std::uint64_t>(point.x), +steps - 1);
          },
          [](std::uint64_t cell, Cursor cursor, ShipStatus& ship) {
            auto& points = ship.*list;
            if (cursor.at < points.size())
              points[points.size() - 1 - cursor.at] =
                  centre_of({static_cast<int>(cell % steps), static_cast<int>(cell / steps)}, step_m);
          },
          capacity};
}

inline constexpr std::array fleet_columns{
    member<&ShipStatus::energy>(0, any_amount),
    Column<ShipStatus>{1, below<std::uint64_t{1} << 32U>,
                       [](const ShipStatus& ship, Cursor) {
                         return to_cell(ship.last_hit) << bearing_bits |
                                ship.hit_from.steps >> (32 - bearing_bits);
                       },
                       [](std::uint64_t cell, Cursor, ShipStatus& ship) {
                         ship.last_hit = static_cast<Tick>(cell >> bearing_bits);
                         ship.hit_from = {static_cast<std::uint32_t>((2 * cell + 1) << (31 - bearing_bits))};
                       }},
    list_size<&ShipStatus::route, max_shown_waypoints>(2),
    of_batteries<&BatteryStatus::ready>(3),
    Column<ShipStatus>{9, below<4 * 32>,
                       [](const ShipStatus& ship, Cursor) {
                         return index(ship.task) << 2U | bit(ship.holding_fire, 0) | bit(ship.in_harbour, 1);
                       },
                       [](std::uint64_t cell, Cursor, ShipStatus& ship) {
                         ship.task = cell >> 2U < verb_count ? static_cast<Verb>(cell >> 2U) : Verb::move;
                         ship.holding_fire = bit_of(cell, 0);
                         ship.in_harbour = bit_of(cell, 1);
                       }},
    member<&ShipStatus::target>(10, any_unit_or_none),
    Column<ShipStatus>{
        11, below<101>, [](const ShipStatus& ship, Cursor) { return to_cell(ship.air * 100); },
        [](std::uint64_t cell, Cursor, ShipStatus& ship) { ship.air = static_cast<float>(cell) / 100; }},
    list_points<&ShipStatus::route, max_shown_waypoints>(12),
    of_batteries<&BatteryStatus::ammo>(24),
    list_size<&ShipStatus::queued, max_queued_orders>(30),
    list_points<&ShipStatus::queued, max_queued_orders>(31),
    member<&ShipStatus::next_class>(39, any_class),
    member<&ShipStatus::returns>(40, any_tick),
    member<&ShipStatus::passengers>(41, any_amount),
    Column<ShipStatus>{42, below<3 * quadrants * quadrants>,
                       [](const ShipStatus& ship, Cursor) {
                         const WarpStatus& trip = ship.warp;
                         return (index(trip.phase) * quadrants + quadrant_number(trip.from)) * quadrants +
                                quadrant_number(trip.to);
                       },
                       [](std::uint64_t cell, Cursor, ShipStatus& ship) {
                         ship.warp.phase = static_cast<WarpPhase>(cell / quadrants / quadrants);
                         ship.warp.from = quadrant_numbered(cell / quadrants);
                         ship.warp.to = quadrant_numbered(cell);
                       }},
    member<&ShipStatus::warp, &WarpStatus::began>(43, any_tick),
    member<&ShipStatus::warp, &WarpStatus::ends>(44, any_tick),
    member<&ShipStatus::warp, &WarpStatus::ready>(45, any_tick),
};

}  // namespace ironwake::schema
