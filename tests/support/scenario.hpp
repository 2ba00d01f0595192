// Small staged battles for tests: a drawn sea, a few ships put where the story needs them, and orders.
#pragma once

#include <functional>

#include "server/match/invariant_checker.hpp"
#include "server/match/match.hpp"
#include "tests/support/unit_ids.hpp"

namespace ironwake::server {

std::shared_ptr<const Rules> stock_rules();

/// The stock rules, with the first `from` in their text replaced.
std::shared_ptr<const Rules> rules_with(std::string_view from, std::string_view to);

namespace weapon_kinds {
inline constexpr WeaponKind gun = weapon_kind("gun");
inline constexpr WeaponKind torpedo = weapon_kind("torpedo");
inline constexpr WeaponKind missile = weapon_kind("missile");
inline constexpr WeaponKind beam = weapon_kind("beam");
inline constexpr WeaponKind depth_charge = weapon_kind("depth_charge");
inline constexpr WeaponKind mine = weapon_kind("mine");
inline constexpr WeaponKind smoke = weapon_kind("smoke");
inline constexpr WeaponKind decoy = weapon_kind("decoy");
inline constexpr WeaponKind dive = weapon_kind("dive");
inline constexpr WeaponKind point_defence = weapon_kind("point_defence");
}  // namespace weapon_kinds

struct Island {
  Vec2 north_west;
  Vec2 south_east;
};

/// A sea 4,096 m square, with the bases far out of the way in its north-west and south-east corners.
std::shared_ptr<const NavMap> draw_nav_map(const std::vector<Island>& islands = {},
                                           std::vector<Vec2> settlements = {});

/// A match of bots with the stock rules, on a generated map.
MatchSetup bot_match(std::uint64_t seed, int team_size = 4);

/// The middle of draw_nav_map().
inline constexpr Vec2 mid_sea{2048, 2048};

inline constexpr Angle east{};
inline constexpr Angle south = quarter_turn;
inline constexpr Angle west = half_turn;
inline constexpr Angle north = half_turn + quarter_turn;

/// Every tick is inspected, and a violation throws.
class Scenario {
 public:
  explicit Scenario(std::shared_ptr<const NavMap> nav_map = draw_nav_map(),
                    std::shared_ptr<const Rules> rules = stock_rules(), int team_size = 1,
                    std::uint64_t seed = 1);

  /// Brings a team's next ship out of harbour, as that class, holding its fire.
  Unit& place(Team team, std::string_view class_id, Vec2 at, Angle heading = east);

  /// Brings the neutral ship in one of a faction's rows on the sea, near a place.
  Unit& summon(Team faction, std::size_t number, Vec2 at);

  /// Gives an order to one ship, in the next tick.
  void order(const Unit& ship, Order order);

  /// Orders the ship's weapon of that kind to fire at a point, or to be used.
  void fire(const Unit& ship, WeaponKind kind, Vec2 point);
  void use(const Unit& ship, WeaponKind kind);

  void step();
  void run(float seconds);

  /// Runs until `done`, for at most `seconds`. Returns whether it came true.
  bool run_until(float seconds, const std::function<bool()>& done);

  [[nodiscard]] float damage(const Unit& ship) const;
  [[nodiscard]] const View& view(Team team) const { return fogs_[index(team)].view(); }
  [[nodiscard]] bool sees(Team team, const Unit& ship) const {
    return view(team)[ship.id()].presence != Presence::absent;
  }

  /// How many live shots of that kind a team sees.
  [[nodiscard]] std::ptrdiff_t shots_seen(Team team, WeaponKind kind) const;

  std::unique_ptr<Mode> mode = make_mode(assault_mode);
  World world;
  std::function<void()> before_step;
  InvariantChecker checker;
  std::vector<SeatOrder> orders;
  std::vector<Notice> notices;  ///< All so far.

 private:
  PerFaction<ViewBuilder> fogs_{ViewBuilder(Team::blue), ViewBuilder(Team::red),
                                ViewBuilder(Team::harvesters), ViewBuilder(Team::raiders)};
  PerTeam<std::size_t> placed_{};
};

}  // namespace ironwake::server
