// One match from start to end: the world, a bot for each seat that wants one, and each team's View.
#pragma once

#include "server/ai/bot.hpp"
#include "server/sim/fog.hpp"

namespace ironwake {

struct MatchSetup {
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const Waters> waters;
  PerTeam<std::shared_ptr<const Doctrine>> doctrines;
  PerTeam<Level> levels{Level::normal, Level::normal};
  int team_size = 4;
  std::uint64_t seed = 0;  ///< Of the simulation and the bots. It is never sent to a player.

  /// By SeatId. Where there is none, the seat's bot chooses.
  std::vector<std::optional<FleetChoice>> fleets;
};

class Match {
 public:
  /// Every seat starts with a bot. Throws InputError when the map is too small for the teams.
  explicit Match(MatchSetup setup);

  /// Gives a seat's ships to a bot, or takes them from it.
  void set_bot(SeatId seat, bool wanted);

  /// Takes effect in the next tick().
  void order(SeatId seat, const Order& order) { orders_.push_back({seat, order}); }

  /// Lets the bots on the sender's team hear a ping.
  void ping(const Ping& ping);

  void tick();

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const View& view(Team team) const { return fogs_[index(team)].view(); }
  [[nodiscard]] Briefing briefing(std::optional<SeatId> seat) const;

  /// Null while a human has the seat.
  [[nodiscard]] const Bot* bot(SeatId seat) const { return bots_[index(seat)].get(); }

 private:
  MatchSetup setup_;
  World world_;
  PerTeam<Fog> fogs_{Fog(Team::blue), Fog(Team::red)};
  std::vector<std::unique_ptr<Bot>> bots_;
  std::vector<SeatOrder> orders_;
};

}  // namespace ironwake
