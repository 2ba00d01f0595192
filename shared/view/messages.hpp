// What a player and the server tell each other besides snapshots. Each arrives once, and in order.
// The numbers of its enumerations are on the wire and in replays: a new value takes the next number.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "shared/view/order.hpp"
#include "shared/view/phrase.hpp"

namespace ironwake {

/// Who is joining, and how they would like to play.
struct JoinOptions {
  std::string name;
  std::optional<Team> side;        ///< None joins the side with fewer humans.
  std::vector<std::string> fleet;  ///< Class ids by slot. One that the server lacks is ignored.

  /// Command nothing, and ask to see what `side` sees. With no side, or until that side agrees, see
  /// everything: late, unless the server is the player's own.
  bool watch = false;

  /// Any words. Players who give the same ones share a match and a side.
  std::string room_code;
};

inline constexpr std::string_view assault_mode = "assault";
inline constexpr std::string_view patrol_mode = "patrol";

/// What the simulation, the bots and the game need to know of a mode. None of them asks which mode it is.
struct ModeInfo {
  std::string id{assault_mode};

  /// Every commander is blue, red's seats have no ships, and neutral ships count in the score.
  bool co_op = false;

  /// Bases wear and are armoured by settlements, waits lengthen, drives start cold, and a blind warp costs.
  bool attrition = true;

  std::size_t side_rows = 1;  ///< How many units a side can have at once, besides its commanders' ships.
};

/// Sent on joining, on changing sides and at the start of each match.
struct MatchInfo {
  std::string server_name;
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const Map> map;
  int team_size = 0;
  std::optional<SeatId> seat;  ///< None when watching.

  std::string mission;  ///< Its id, in a mode that plays one.
  Tick time_limit_ticks = 0;
  std::optional<Team> side;  ///< Whose View the snapshots hold; none when they hold everything.
  Tick delay_ticks = 0;  ///< How far they are behind the match. A new match has none until it is that old.
  ModeInfo mode;

  [[nodiscard]] UnitLayout layout() const { return {team_size, mode.side_rows}; }
};

struct Commander {
  std::string name;
  bool human = false;
  bool away = false;  ///< A human for whom a bot is sailing, because they are idle or cut off.
  bool wants_rematch = false;
  int sunk = 0;
  int lost = 0;
};

/// A watcher who has asked for one side's live view.
struct SideWatcher {
  std::string name;
  Team side = Team::blue;
  bool live = false;  ///< They have it.
};

struct Roster {
  std::vector<Commander> commanders;  ///< By SeatId.
  bool can_pause = false;
  bool paused = false;
  std::vector<SideWatcher> watchers;
};

struct Score {
  int sunk = 0;
  int lost = 0;
  int shots = 0;
  int hits = 0;
  float ship_damage = 0;
  float base_damage = 0;
};

enum class Ending : std::uint8_t { base = 0, time = 1, objectives = 2 };
inline constexpr std::size_t ending_count = 3;

struct Outcome {
  std::optional<Team> winner;  ///< None in a draw. Red, when a mission has failed.
  Ending ending = Ending::base;
  Tick ticks = 0;
  std::vector<Score> scores;  ///< By SeatId.
  int next_match_s = 0;       ///< The wait for the next match; 0 when it waits for every player's Rematch.
};

/// Told to everyone; that of a neutral ship, only to the team that sank it.
struct Sinking {
  UnitId ship{};
  ClassId ship_class{};
  Owner by;
  WeaponId weapon{};
  Owner owner;
};

struct Damage {
  Owner by;
  WeaponId weapon{};
  float damage = 0;
};

/// What sank a ship, worst first. Told to its commander.
struct Recap {
  UnitId ship{};
  std::vector<Damage> damage_taken;
};

enum class PingKind : std::uint8_t { attack = 0, defend = 1 };
inline constexpr std::size_t ping_kinds = 2;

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
  Phrase phrase;               ///< Sent in place of the text, which the receiver then makes from it.
};

enum class News : std::uint8_t {
  // Of `site`.
  scanned = 0,   ///< By `ship`.
  won = 1,       ///< By the team.
  taken = 2,     ///< From the team.
  distress = 3,  ///< Told to both teams, like the next.
  razed = 4,
  too_far = 5,    ///< `ship` was told to scan it from out of range. Its commander gets a Dialogue instead.
  unscanned = 6,  ///< `ship` is orbiting it to no purpose. Likewise.

  // Of `ship`.
  landed = 7,  ///< It put `number` people ashore, and sunk ships now return in `seconds`.
  warped = 8,  ///< It has left the sea.
  warp_cancelled = 9,
  mishap_hull = 10,    ///< It lost `number` of its hull.
  mishap_energy = 11,  ///< It lost `number` energy.
  mishap_delay = 12,   ///< It is `seconds` late.
  mishap_astray = 13,
};

inline constexpr std::size_t news_count = 14;

constexpr bool is_about_site(News news) {
  return news == News::scanned || news == News::won || news == News::taken || news == News::distress ||
         news == News::razed || news == News::too_far || news == News::unscanned;
}

struct Report {
  News news = News::scanned;
  std::optional<Team> team;  ///< Who is told; none is both.
  SiteId site{};
  UnitId ship{};
  int number = 0;
  int seconds = 0;
};

enum class Portrait : std::uint8_t {
  admiral = 0,
  officer = 1,
  navigator = 2,
  settler = 3,
  harvester = 4,
  raider = 5
};

struct Speech {
  std::string speaker;
  Portrait portrait = Portrait::officer;
  std::string text;  ///< {ACTION} stands for the player's key for that action, such as {scan}.
};

struct Dialogue {
  std::vector<Speech> lines;  ///< At least one.
};

using Notice = std::variant<Sinking, Recap, Ping, Chat, Report, Dialogue>;

/// Something that the mode asks of the players. The game lists and marks it, and bots make for its mark.
struct Objective {
  std::string text;
  bool done = false;
  int count = 0;  ///< Progress, when `goal` is above 1.
  int goal = 0;
  std::optional<Vec2> mark;

  /// Set for one that shows how that side stands. It is drawn as a gauge beside the clock, and not listed.
  std::optional<Team> side;
  std::optional<UnitId> unit;  ///< A gauge shows this unit's hull, or else `count`.

  friend bool operator==(const Objective&, const Objective&) = default;
};

/// Whatever is told of a match besides its snapshots.
using Announcement = std::variant<Roster, Outcome, Notice, std::vector<Objective>>;

/// What a bot is thinking, for the watcher who is studying its ship.
struct Insight {
  struct Step {
    std::string tree;
    std::uint32_t line = 0;  ///< TreeLine::number.
  };
  struct Intent {
    UnitId ship{};
    std::string duty;          ///< Such as "advance".
    std::vector<Vec2> points;  ///< Where it is to go, in order.

    friend bool operator==(const Intent&, const Intent&) = default;
  };
  struct Belief {
    UnitId ship{};
    Vec2 position;
    int age_s = 0;
  };

  UnitId ship{};
  std::string tree;  ///< The one that it follows.
  float boldness = 0;
  std::vector<Step>
      entered;  ///< The lines whose conditions held, in order. The last one is steering, if `decided`.
  bool decided = false;
  std::vector<Intent> intents;  ///< Its admiral's plan for each ship.
  std::vector<Belief> beliefs;  ///< Where its admiral last saw each enemy ship.
};

/// Take a bot's seat on that side: now, or in the next match if that would carry news across.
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

/// From a watcher of their own server: send an Insight into this ship a few times a second, or stop.
struct Study {
  std::optional<UnitId> ship;
};

/// Likewise: every bot in the room follows this text for that tree from now on. Empty text takes an
/// earlier edit back. A fault in it is reported as Chat, and changes nothing.
struct EditTree {
  std::string name;
  std::string text;
};

/// From a commander: gives a watcher who asked for it their side's live view, or refuses or ends that.
struct ShareView {
  std::string watcher;
  bool shared = false;
};

using Request =
    std::variant<Order, Ping, Chat, ChooseSide, Pause, Rematch, Awake, Study, EditTree, ShareView>;

/// A visitor for std::visit, made of lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ironwake
