// One match from start to end: the world, a bot for each seat that wants one, and each team's View.
#pragma once

#include "server/ai/bot.hpp"
#include "server/ai/neutral_ai.hpp"
#include "server/modes/mode_table.hpp"
#include "server/sim/view_builder.hpp"

namespace ironwake::server {

struct MatchSetup {
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const NavMap> nav_map;
  std::shared_ptr<const Mission> mission;  ///< Null unless the mode is Patrol.
  PerFaction<std::shared_ptr<const TreeSet>> tree_sets;
  PerTeam<Level> levels{Level::normal, Level::normal};
  int team_size = 4;
  std::uint64_t seed = 0;  ///< Of the simulation and the bots. It is never sent to a player.

  /// By SeatId. Where neither this nor the mission has one, the seat's bot chooses.
  std::vector<std::optional<FleetChoice>> fleets;

  std::string mode{assault_mode};  ///< What is played when there is no mission.
};

/// Gives a seat's ships to a bot, or takes them from it.
struct Handover {
  SeatId seat{};
  bool by_bot = false;
};

/// All that can steer a match from outside. A Ping is heard by the bots on its sender's team, and a TreeSet
/// is followed by every bot and neutral ship.
using MatchInput = std::variant<SeatOrder, Handover, Ping, std::shared_ptr<const TreeSet>>;

/// How often objectives are brought up to date, when nothing else happens.
inline constexpr Tick news_ticks = 5;

/// Whether the match is over, and the base has had time to go down.
inline bool is_wound_up(const World& world) {
  return world.outcome && world.tick >= world.outcome->ticks + sinking_ticks;
}

class Match {
 public:
  /// Every seat starts with a bot. Throws InputError when the map is too small for the teams.
  explicit Match(MatchSetup setup);

  /// Takes effect in the next tick().
  void take(MatchInput input) { waiting_.push_back(std::move(input)); }

  void tick();

  /// What went into the last tick. With the setup, these decide the whole match.
  [[nodiscard]] std::span<const MatchInput> inputs() const { return inputs_; }
  [[nodiscard]] const MatchSetup& setup() const { return setup_; }

  /// What the bots said to their teams in the last tick.
  [[nodiscard]] std::span<const Chat> remarks() const { return remarks_; }

  /// None unless the ship is afloat with a bot for its captain.
  [[nodiscard]] std::optional<Insight> insight(UnitId ship) const;

  [[nodiscard]] const std::vector<Objective>& objectives() const { return objectives_; }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const View& view(Team team) const { return view_builders_[index(team)].view(); }
  [[nodiscard]] MatchInfo match_info(std::optional<SeatId> seat) const;

  /// Null while a human has the seat.
  [[nodiscard]] const Bot* bot(SeatId seat) const { return bots_[index(seat)].get(); }

 private:
  void order(SeatId seat, const Order& order) { orders_.push_back({seat, order}); }
  void set_bot(SeatId seat, bool wanted);
  void ping(const Ping& ping);
  void set_tree_set(const std::shared_ptr<const TreeSet>& tree_set);
  void let_bots_think();
  void let_neutrals_think();
  void update_objectives();

  MatchSetup setup_;
  std::unique_ptr<Mode> mode_;
  World world_;
  PerFaction<ViewBuilder> view_builders_{ViewBuilder(Team::blue), ViewBuilder(Team::red),
                                         ViewBuilder(Team::harvesters), ViewBuilder(Team::raiders)};
  std::vector<Objective> objectives_;
  std::vector<NeutralAi> neutral_ais_;
  std::vector<Chat> remarks_;
  PerTeam<Tick> last_remark_{-ticks(60), -ticks(60)};
  std::vector<std::unique_ptr<Bot>> bots_;
  std::vector<SeatOrder> orders_;
  std::vector<MatchInput> waiting_;
  std::vector<MatchInput> inputs_;
};

}  // namespace ironwake::server
