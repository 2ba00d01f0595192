// The names of things in a match, each its own type, and the match's clock.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ironwake {

/// Steps of the simulation since the match began. Also a span of such steps.
using Tick = std::int32_t;

inline constexpr Tick ticks_per_second = 25;
inline constexpr float tick_s = 1.0F / ticks_per_second;

/// The nearest whole number of ticks to a span that is not negative.
constexpr Tick ticks(float seconds) { return static_cast<Tick>(seconds * 2 * ticks_per_second + 1) / 2; }
constexpr float seconds(Tick span) { return static_cast<float>(span) * tick_s; }

/// The two sides that commanders play, then the neutral factions.
enum class Team : std::uint8_t { blue, red, harvesters, raiders };

enum class SeatId : std::uint8_t {};    ///< A commander's place. Even seats are blue, odd ones red.
enum class UnitId : std::uint16_t {};   ///< The bases, the neutral ships, then three a seat. Fixed all match.
enum class ShotId : std::uint16_t {};   ///< Given by each team to what it sees, so gaps reveal nothing.
enum class SiteId : std::uint8_t {};    ///< An index into Map::settlements().
enum class ClassId : std::uint8_t {};   ///< An index into Rules::classes.
enum class WeaponId : std::uint8_t {};  ///< An index into Rules::weapons.

template <class Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

inline constexpr std::array teams{Team::blue, Team::red};
inline constexpr std::array neutrals{Team::harvesters, Team::raiders};
inline constexpr std::array factions{Team::blue, Team::red, Team::harvesters, Team::raiders};
inline constexpr std::array<std::string_view, factions.size()> faction_names{"blue", "red", "harvesters",
                                                                             "raiders"};
inline constexpr std::size_t ships_per_seat = 3;
inline constexpr int max_team_size = 32;

template <class T>
using PerTeam = std::array<T, teams.size()>;
template <class T>
using PerFaction = std::array<T, factions.size()>;

constexpr Team opponent(Team team) { return team == Team::blue ? Team::red : Team::blue; }
constexpr std::string_view name(Team team) { return faction_names[index(team)]; }
constexpr bool is_neutral(Team team) { return index(team) >= teams.size(); }

// Neutral ships are ordered about in threes like any others, from seats beyond those of the commanders. Those
// seats are in no roster and have no score.
inline constexpr std::size_t seats_per_neutral = 3;
inline constexpr std::size_t ships_per_neutral = seats_per_neutral * ships_per_seat;
inline constexpr std::size_t first_neutral_seat = teams.size() * max_team_size;
inline constexpr std::size_t first_commanded_ship = teams.size() + neutrals.size() * ships_per_neutral;

constexpr std::size_t seat_count(int team_size) { return teams.size() * static_cast<std::size_t>(team_size); }
constexpr std::size_t ship_count(int team_size) {
  return first_commanded_ship + seat_count(team_size) * ships_per_seat;
}

// Every ship is exactly one of these three.
constexpr bool is_base(UnitId ship) { return index(ship) < teams.size(); }
constexpr bool is_commanded(UnitId ship) { return index(ship) >= first_commanded_ship; }
constexpr bool is_neutral(UnitId ship) { return !is_base(ship) && !is_commanded(ship); }

/// Neutral factions have none.
constexpr UnitId base_of(Team team) { return static_cast<UnitId>(team); }

constexpr UnitId neutral_ship(Team faction, std::size_t number) {
  return static_cast<UnitId>(teams.size() + (index(faction) - teams.size()) * ships_per_neutral + number);
}

/// The ship in one of a seat's three slots.
constexpr UnitId ship_of(SeatId seat, std::size_t slot) {
  if (index(seat) < first_neutral_seat)
    return static_cast<UnitId>(first_commanded_ship + index(seat) * ships_per_seat + slot);
  return static_cast<UnitId>(teams.size() + (index(seat) - first_neutral_seat) * ships_per_seat + slot);
}

/// Bases have no seat and no slot.
constexpr SeatId seat_of(UnitId ship) {
  if (is_commanded(ship)) return static_cast<SeatId>((index(ship) - first_commanded_ship) / ships_per_seat);
  return static_cast<SeatId>(first_neutral_seat + (index(ship) - teams.size()) / ships_per_seat);
}
constexpr std::size_t slot_of(UnitId ship) { return (index(ship) - teams.size()) % ships_per_seat; }

constexpr Team team_of(SeatId seat) {
  if (index(seat) < first_neutral_seat) return static_cast<Team>(index(seat) % teams.size());
  return neutrals[(index(seat) - first_neutral_seat) / seats_per_neutral];
}
constexpr Team team_of(UnitId ship) {
  return is_base(ship) ? static_cast<Team>(ship) : team_of(seat_of(ship));
}

}  // namespace ironwake
