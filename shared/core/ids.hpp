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

enum class Team : std::uint8_t { blue, red };
enum class SeatId : std::uint8_t {};    ///< A commander's place. Even seats are blue, odd ones red.
enum class ShipId : std::uint16_t {};   ///< The two bases, then three ships a seat. The same all match.
enum class ShotId : std::uint16_t {};   ///< Given by each team to what it sees, so gaps reveal nothing.
enum class ClassId : std::uint8_t {};   ///< An index into Rules::classes.
enum class WeaponId : std::uint8_t {};  ///< An index into Rules::weapons.

template <class Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

inline constexpr std::array teams{Team::blue, Team::red};
inline constexpr std::size_t ships_per_seat = 3;
inline constexpr int max_team_size = 32;

template <class T>
using PerTeam = std::array<T, teams.size()>;

constexpr Team opponent(Team team) { return team == Team::blue ? Team::red : Team::blue; }
constexpr std::string_view name(Team team) { return team == Team::blue ? "blue" : "red"; }

constexpr std::size_t seat_count(int team_size) { return teams.size() * static_cast<std::size_t>(team_size); }
constexpr std::size_t ship_count(int team_size) {
  return teams.size() + seat_count(team_size) * ships_per_seat;
}

constexpr Team team_of(SeatId seat) { return static_cast<Team>(index(seat) % teams.size()); }
constexpr ShipId base_of(Team team) { return static_cast<ShipId>(team); }
constexpr bool is_base(ShipId ship) { return index(ship) < teams.size(); }

/// The ship in one of a seat's three slots.
constexpr ShipId ship_of(SeatId seat, std::size_t slot) {
  return static_cast<ShipId>(teams.size() + index(seat) * ships_per_seat + slot);
}

/// Bases have no seat and no slot.
constexpr SeatId seat_of(ShipId ship) {
  return static_cast<SeatId>((index(ship) - teams.size()) / ships_per_seat);
}
constexpr std::size_t slot_of(ShipId ship) { return (index(ship) - teams.size()) % ships_per_seat; }

constexpr Team team_of(ShipId ship) {
  return is_base(ship) ? static_cast<Team>(ship) : team_of(seat_of(ship));
}

}  // namespace ironwake
