// The names of things in a match, each its own type, and the match's clock.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ironwake {

/// Steps of the simulation since the match began. Also a span of such steps.
using Tick = std::int32_t;

inline constexpr Tick ticks_per_second = 25;
inline constexpr float tick_s = 1.0F / ticks_per_second;

/// The nearest whole number of ticks to a span that is not negative.
constexpr Tick ticks(float seconds) { return static_cast<Tick>(seconds * 2 * ticks_per_second + 1) / 2; }
constexpr float seconds(Tick span) { return static_cast<float>(span) * tick_s; }

/// The two sides that commanders play, then the neutral factions. The numbers are on the wire.
enum class Team : std::uint8_t { blue = 0, red = 1, harvesters = 2, raiders = 3 };

enum class SeatId : std::uint8_t {};    ///< A commander's place. Even seats are blue, odd ones red.
enum class UnitId : std::uint16_t {};   ///< A row of the match's table of units: see UnitLayout.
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

constexpr std::size_t seat_count(int team_size) { return teams.size() * static_cast<std::size_t>(team_size); }

/// Of a commander's seat.
constexpr Team team_of(SeatId seat) { return static_cast<Team>(index(seat) % teams.size()); }

/// Whose a unit is.
struct Owner {
  Team team = Team::blue;
  std::optional<SeatId>
      commander;  ///< None for a neutral unit, and for one of the whole side's, such as a base.

  friend constexpr bool operator==(const Owner&, const Owner&) = default;
};

constexpr Owner owner_at(SeatId seat) { return {team_of(seat), seat}; }

// An order names ships by seat and slot, so that nobody can name another's. Neutral ships are ordered about
// in threes as well, from seats beyond those of the commanders.
constexpr UnitId ship_of(SeatId seat, std::size_t slot) {
  return static_cast<UnitId>(index(seat) * ships_per_seat + slot);
}
constexpr SeatId seat_of(UnitId ship) { return static_cast<SeatId>(index(ship) / ships_per_seat); }
constexpr std::size_t slot_of(UnitId ship) { return index(ship) % ships_per_seat; }

}  // namespace ironwake
