// Everything that the player knows about one match, and what they have yet to tell the server.
#pragma once

#include <deque>

#include "client/match/conversation.hpp"
#include "client/match/inbox.hpp"
#include "client/match/scene_builder.hpp"

namespace ironwake::client {

/// News, and how long ago it came.
template <class News>
struct Recent {
  News news;
  float age_s = 0;
};

struct ClientMatch {
  /// How long a ping, and a line of the kill feed, stay.
  static constexpr float news_s = 8;

  explicit ClientMatch(std::shared_ptr<const MatchInfo> orders);

  void receive(const Snapshot& snapshot, Time arrived);
  void receive(const Sinking& sinking);
  void receive(const Recap& told);
  void receive(const Ping& ping);
  void receive(const Report& report);
  void receive(const Dialogue& dialogue) { conversation.hear(dialogue); }

  /// Whether the game waits for the player to read a line of dialogue, as it does when they play alone.
  [[nodiscard]] bool listening() const {
    return roster.can_pause && seat() && conversation.line() != nullptr;
  }

  /// Pauses a game that can be paused while the player reads, and afterwards leaves it as it was found.
  void pause_for_reading(bool reading);
  [[nodiscard]] bool paused_for_reading() const { return paused_for_reading_; }

  /// False also in the moment between the end of the reading and the server's answer.
  [[nodiscard]] bool paused_by_player() const { return roster.paused && !paused_for_reading_ && !resuming_; }

  /// Brings `scene` up to `now`, apart from its viewpoint, colours and lines.
  void advance(Time now);

  /// Likewise up to the moment that the snapshot buffer has been moved to, which is that much later in the
  /// match.
  void compose(float elapsed_s);

  /// Forgets all that was shown, before a replay goes on from another moment or from another side.
  void cut(std::optional<Team> side);

  /// False until the first snapshot, when `latest` and `scene` hold no ships.
  [[nodiscard]] bool begun() const { return !snapshots.empty(); }

  [[nodiscard]] const Rules& rules() const { return *match_info->rules; }
  [[nodiscard]] const Map& map() const { return *match_info->map; }
  [[nodiscard]] std::optional<SeatId> seat() const { return match_info->seat; }
  [[nodiscard]] bool is_mine(UnitId ship) const {
    return seat() && UnitRows{index(ship_of(*seat(), 0)), ships_per_seat}.has(ship);
  }
  [[nodiscard]] Team team_at(UnitId unit) const { return match_info->layout().owner_of(unit).team; }
  [[nodiscard]] bool is_enemy(Team team) const { return seat() && at_war(rules(), team_of(*seat()), team); }
  [[nodiscard]] bool is_enemy(UnitId ship) const { return is_enemy(team_at(ship)); }
  [[nodiscard]] const ModeInfo& mode() const { return match_info->mode; }

  /// The newest word on one of the player's own ships. There must be a seat.
  [[nodiscard]] const Contact& own(std::size_t slot) const { return latest.view[ship_of(*seat(), slot)]; }

  /// The class of one of them, or the class that it returns as.
  [[nodiscard]] ClassId own_class(std::size_t slot) const;

  /// The player's ships that are afloat: none when watching.
  [[nodiscard]] Slots afloat() const;

  /// Those that have left the sea for warp.
  [[nodiscard]] Slots in_warp() const;

  /// Where one of them that is sunk or in warp will go on its return.
  [[nodiscard]] std::optional<Vec2> rally_point(std::size_t slot) const;

  /// Such as "Cruiser (3)".
  [[nodiscard]] std::string name_of(std::size_t slot) const;

  /// A ship as it is drawn, if it is in sight and on the sea.
  [[nodiscard]] const SceneShip* shown(UnitId ship) const;

  /// Likewise one of the player's own.
  [[nodiscard]] const SceneShip* shown(std::size_t slot) const;

  /// The neutral ship that an objective's mark stands on, if it stands on one.
  [[nodiscard]] const SceneShip* quarry_at(Vec2 mark) const;

  /// Whether one of the player's ships has people aboard, and no room for more.
  [[nodiscard]] bool is_full(std::size_t slot) const;

  /// Where the losing base is going down, for the few seconds after it is sunk.
  [[nodiscard]] std::optional<Vec2> finale() const;

  /// A commander's name, or that of a side's base or a neutral faction.
  [[nodiscard]] std::string name_of(Owner owner) const;

  std::shared_ptr<const MatchInfo> match_info;
  Roster roster;
  std::optional<Outcome> outcome;
  std::vector<Objective> objectives;
  Duration round_trip{};
  Snapshot latest;
  SnapshotBuffer snapshots;
  SceneBuilder scene_builder;
  Scene scene;
  std::optional<Prediction> helm;
  std::vector<WaterLine> overlay;  ///< Drawn with the player's own markings, until it is changed.

  Conversation conversation;
  PlayerInbox inbox;
  std::deque<Recent<Sinking>> sinkings;
  std::deque<Recent<Ping>> pings;
  std::deque<Recent<Recap>> recaps;  ///< Only the first is shown, and ages.
  bool at_end_of_replay = false;
  std::optional<Tick> base_hit;  ///< When the player's base last lost hull.

  std::vector<Request> requests;
  std::vector<Steering> steering;

 private:
  std::optional<Time> advanced_;
  std::array<std::optional<ClassId>, ships_per_seat> last_class_;  ///< The view omits that of a ship in warp.
  bool paused_for_reading_ = false;
  bool resuming_ = false;
};

/// How many objectives there are besides the sides' gauges.
inline std::ptrdiff_t listed_objectives(const ClientMatch& match) {
  return std::ranges::count(match.objectives, std::optional<Team>(), &Objective::side);
}

/// The slots in a set, in order.
SmallList<std::size_t, ships_per_seat> slots_in(Slots ships);

}  // namespace ironwake::client
