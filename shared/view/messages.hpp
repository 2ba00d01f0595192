// What a player and the server tell each other besides snapshots. Each arrives once, and in order.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "shared/view/order.hpp"

namespace ironwake {

/// Who is joining, and how they would like to play.
struct Joining {
  std::string name;
  std::optional<Team> side;        ///< None joins the side with fewer humans.
  std::vector<std::string> fleet;  ///< Class ids by slot. One that the server lacks is ignored.
  bool watch = false;              ///< See everything and command nothing. Only a solo server allows it.
};

/// Sent on joining, on changing sides and at the start of each match.
struct Briefing {
  std::string server_name;
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const Sea> sea;
  int team_size = 0;
  std::optional<SeatId> seat;  ///< None when watching.
};

struct Commander {
  std::string name;
  bool human = false;
  bool away = false;  ///< A human for whom a bot is sailing, because they are idle or cut off.
  bool wants_rematch = false;
  int sunk = 0;
  int lost = 0;
};

struct Roster {
  std::vector<Commander> commanders;  ///< By SeatId.
  bool can_pause = false;
  bool paused = false;
};

struct Score {
  int sunk = 0;
  int lost = 0;
  int shots = 0;
  int hits = 0;
  float ship_damage = 0;
  float base_damage = 0;
};

enum class Ending : std::uint8_t { base, time };

struct Outcome {
  std::optional<Team> winner;  ///< None in a draw.
  Ending ending = Ending::base;
  Tick ticks = 0;
  std::vector<Score> scores;  ///< By SeatId.
  int next_match_s = 0;       ///< The wait for the next match; 0 when it waits for every player's Rematch.
};

/// Told to everyone.
struct Sinking {
  ShipId ship{};
  ClassId ship_class{};
  ShipId by{};
  WeaponId weapon{};
};

struct Harm {
  ShipId by{};
  WeaponId weapon{};
  float damage = 0;
};

/// What sank a ship, worst first. Told to its commander.
struct Recap {
  ShipId ship{};
  std::vector<Harm> harms;
};

enum class PingKind : std::uint8_t { attack, defend };

/// A mark on the chart, told to the team.
struct Ping {
  PingKind kind = PingKind::attack;
  Vec2 point;
  SeatId from{};  ///< Filled in by the server.
};

struct Chat {
  std::string text;
  bool team_only = false;
  std::optional<SeatId> from;  ///< Filled in by the server; none when the server itself speaks.
  std::string name;            ///< The speaker's, likewise.
};

using Notice = std::variant<Sinking, Recap, Ping, Chat>;

/// Take a bot's seat on that side.
struct ChooseSide {
  Team side = Team::blue;
};

/// Heeded when Roster::can_pause.
struct Pause {
  bool paused = false;
};

/// After the Outcome: ready for the next match.
struct Rematch {};

/// The player has touched a key or the mouse. After a minute with no request, a bot sails for them.
struct Awake {};

using Request = std::variant<Order, Ping, Chat, ChooseSide, Pause, Rematch, Awake>;

/// A visitor for std::visit, made of lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ironwake
