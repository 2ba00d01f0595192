// The bot captain of one ship: what it has noticed, and the turn in which its tree decides what to do.
#pragma once

#include "server/ai/plan.hpp"
#include "shared/core/random.hpp"
#include "shared/view/messages.hpp"

namespace ironwake::server {

/// What a captain made of its surroundings when it last looked. It looks as often as its reactions allow.
struct Appraisal {
  std::optional<UnitId> quarry;   ///< The enemy ship most worth attacking.
  std::optional<UnitId> nearest;  ///< The nearest enemy ship.
  std::optional<UnitId> leader;   ///< A slower friend near by that is making for the enemy.
  float nearest_m = 1e9F;
  float enemy_strength = 0;
  float friendly_strength = 0;    ///< Its own included.
  std::optional<Vec2> friends;    ///< The middle of the friendly ships around it.
  std::optional<Motion> torpedo;  ///< The nearest that is running at it.
  bool sonar_near = false;
};

struct Captain {
  Random random;
  float boldness = 0;  ///< Its temperament, from 0 to 1.
  float whim = 0;      ///< From 0 to 1, drawn again with each plan.
  Appraisal appraisal;
  Tick appraised = -1;
  bool retreating = false;
  Vec2 refuge;  ///< Where it is falling back to.
  Tick falls_back_until = 0;
  bool calling = false;                        ///< For its faction's help.
  Tick idle = 0;                               ///< How long the ship has had nothing to do.
  std::array<Tick, max_batteries> next_try{};  ///< Stops an order being repeated while it is on its way.
};

/// Everything that conditions read and actions change, for one ship in one tick.
struct AiContext {
  const Rules& rules;
  const Map& map;
  const View& view;
  Level level;
  const Contact& self;
  const ShipStatus& status;
  Plan& plan;
  Captain& captain;
  std::vector<Order>& orders;     ///< Those that take effect at once.
  std::optional<Order> standing;  ///< What the ship should be doing.

  [[nodiscard]] const ShipClass& design() const { return rules[self.ship_class]; }
  [[nodiscard]] Team team() const { return self.owner.team; }
  [[nodiscard]] const Weapon& weapon(std::size_t slot) const {
    return rules[design().batteries[slot].weapon];
  }

  /// Whether enough of the hull is gone to be worth repairing.
  [[nodiscard]] bool is_damaged() const { return self.hull < 0.9F * design().hull; }

  /// Null when there is none. A neutral ship's is the nearer of those that it is hostile to.
  [[nodiscard]] const Contact* enemy_base() const;

  /// A neutral ship has none, so for it this is the way out of the battle: to the edge of the sea.
  [[nodiscard]] Vec2 home() const;

  /// An enemy from the appraisal, if it is still afloat and in sight.
  [[nodiscard]] const Contact* in_sight(std::optional<UnitId> id) const {
    return id && view[*id].afloat() ? &view[*id] : nullptr;
  }
};

Appraisal appraise(const AiContext& ai);

/// Whether the ship has a weapon that could harm the target, and will have it loaded within `soon`.
bool can_harm(const AiContext& ai, const Contact& target, Tick soon);

/// Lists the weapons that could really hit one of the targets, picks one at random, and fires it with the
/// aim of the captain's level. Earlier targets come first, and null ones are skipped.
void open_fire(AiContext& ai, std::initializer_list<const Contact*> targets);

/// Uses the ship's ability of that kind, if it has one ready.
void use_ability(AiContext& ai, WeaponKind kind);

}  // namespace ironwake::server
