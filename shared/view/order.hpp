// What a player, human or bot, can tell their ships to do.
// The numbers of its enumerations are on the wire and in replays: a new value takes the next number.
#pragma once

#include <optional>

#include "shared/rules/motion.hpp"

namespace ironwake {

enum class Verb : std::uint8_t {
  // Standing orders, which replace what a ship is doing or, when queued, wait their turn.
  stop = 0,
  move = 1,    ///< To `point`. Ships sent together keep formation.
  attack = 2,  ///< Chase and fight `target`, a visible enemy. If it is lost, go to where it was last seen.
  attack_move = 3,  ///< To `point`, stopping to fight whatever is met.
  patrol = 4,       ///< Attack-move between here and `point`, for good.
  follow = 5,       ///< Keep near `target`, or near `point` when there is none: resend it to follow a cursor.
  orbit = 6,        ///< Circle `site`, or else `target`, or else `point`.
  evade = 7,        ///< Run from `target`, or from `point` when there is none.
  warp = 8,         ///< To the quadrant of `point`, at `warp_speed`; never queued. Stop breaks a trip off.
  helm = 9,         ///< Steer by `controls`, aim at `point`, and fire the batteries in `triggers`.

  // Orders that take effect at once and leave the standing order alone.
  hold_fire = 10,
  fire_at_will = 11,
  fire = 12,          ///< One salvo from `battery` at `point`, as soon as a mount has trained on it.
  use = 13,           ///< The ability in `battery`.
  scan = 14,          ///< Learn the people and stores of `site`, from within scanning range.
  choose_class = 15,  ///< Return as `ship_class`. An undamaged ship in harbour changes at once.
};

inline constexpr std::size_t verb_count = 16;

/// Whether it is a standing order that the crew carries out, by steering for a place or a target.
constexpr bool is_voyage(Verb verb) {
  return verb == Verb::move || verb == Verb::attack || verb == Verb::attack_move || verb == Verb::patrol ||
         verb == Verb::follow || verb == Verb::orbit || verb == Verb::evade;
}

constexpr bool is_standing(Verb verb) {
  return is_voyage(verb) || verb == Verb::stop || verb == Verb::warp || verb == Verb::helm;
}

/// A set of small numbers: the slots of a seat's ships, or of a ship's batteries.
struct Slots {
  std::uint8_t bits = 0;

  static constexpr Slots only(std::size_t slot) { return {static_cast<std::uint8_t>(1U << slot)}; }
  [[nodiscard]] constexpr bool has(std::size_t slot) const { return (bits & only(slot).bits) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  constexpr void add(std::size_t slot) { bits |= only(slot).bits; }
  constexpr void remove(std::size_t slot) { bits &= static_cast<std::uint8_t>(~only(slot).bits); }
  friend constexpr bool operator==(Slots, Slots) = default;
};

inline constexpr Slots whole_fleet{0b111};

struct Order {
  Verb verb = Verb::stop;
  Slots ships;  ///< Of the sender's own seat, so nobody can name another's ship.
  bool queued = false;
  Vec2 point;
  std::optional<UnitId> target;
  std::uint8_t battery = 0;
  ClassId ship_class{};
  Controls controls;
  Slots triggers;
  std::optional<SiteId> site;
  std::uint8_t warp_speed = 0;

  friend bool operator==(const Order&, const Order&) = default;
};

struct SeatOrder {
  SeatId seat{};
  Order order;
};

}  // namespace ironwake
