// What a player, human or bot, can tell their ships to do.
#pragma once

#include <optional>

#include "shared/rules/motion.hpp"

namespace ironwake {

enum class Verb : std::uint8_t {
  // Standing orders, which replace what a ship is doing or, when queued, wait their turn.
  stop,
  move,         ///< To `point`. Ships sent together keep formation.
  attack,       ///< Chase and fight `target`, a visible enemy. If it is lost, go to where it was last seen.
  attack_move,  ///< To `point`, stopping to fight whatever is met.
  patrol,       ///< Attack-move between here and `point`, for good.
  follow,       ///< Keep near `target`, or near `point` when there is none: resend it to follow a cursor.
  orbit,        ///< Circle `site`, or else `target`, or else `point`.
  evade,        ///< Run from `target`, or from `point` when there is none.
  warp,         ///< To the quadrant of `point`, at `warp_speed`; never queued. Stop breaks a trip off.
  helm,         ///< Steer by `controls`, aim at `point`, and fire the batteries in `triggers`.

  // Orders that take effect at once and leave the standing order alone.
  hold_fire,
  fire_at_will,
  fire,          ///< One salvo from `battery` at `point`, as soon as a mount has trained on it.
  use,           ///< The ability in `battery`.
  scan,          ///< Learn the people and stores of `site`, from within scanning range.
  choose_class,  ///< Return as `ship_class`. An undamaged ship in harbour changes at once.
};

constexpr bool is_standing(Verb verb) { return verb <= Verb::helm; }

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
