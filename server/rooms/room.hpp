// A group of players and the matches that they play, one after another. It has no socket, thread or clock of
// its own: a transport calls admit(), and then joins the player's ServerSession to their link.
#pragma once

#include <set>
#include <utility>

#include "server/rooms/hosted_match.hpp"
#include "server/rooms/seating.hpp"
#include "server/rooms/server_listing.hpp"

namespace ironwake::server {

class Room {
 public:
  /// `assets` must outlive it. `seed` is secret, and decides the luck of its matches.
  Room(ServerAssets& assets, std::uint64_t seed);

  /// Seats a new player, or finds the one whose token this is. Null when there is no place for them.
  std::shared_ptr<Player> admit(const JoinRequest& request, Time now);

  /// Takes the players' requests, plays one tick, and sends each player the result.
  void tick(Time now);

  /// Refuses everyone.
  void close(const Phrase& why);

  /// A line of chat from the server to everyone, at once.
  void say(const std::string& text);

  /// Makes this match the last, and takes nobody new.
  void retire();

  [[nodiscard]] Players players() const { return players_; }

  /// All but its id. There must be a match.
  [[nodiscard]] MatchEntry entry() const;

  /// The players who have left or timed out since the last call.
  std::vector<std::shared_ptr<Player>> take_departed() { return std::exchange(departed_, {}); }

  /// The result of a match that has ended since the last call.
  std::optional<Outcome> take_outcome() { return std::exchange(outcome_, std::nullopt); }

  /// Null until the first player has come.
  [[nodiscard]] const Match* match() const { return hosted_ ? &hosted_->match : nullptr; }

 private:
  void start_match(Time now);
  void take_seat(Player& player);
  void send_match_info(Player& player);
  void remove_leavers(Time now);

  // In room_requests.cpp.
  void handle_requests(Player& player, Time now);
  void handle(Player& player, const Request& request, Time now);
  void change_side(Player& player, Team side, Time now);
  void edit_tree(Player& player, const EditTree& edit);

  // In room_watchers.cpp.
  void share_view(const Player& commander, const ShareView& answer, Time now);
  [[nodiscard]] Phrase objection_to(const Player& watcher, Time now) const;
  [[nodiscard]] bool has_consent(const Player& watcher) const;
  void review_watchers(Time now);

  /// Tells those who may hear it, and records it.
  void announce(const Announcement& announcement);
  bool send_as_dialogue(const Announcement& announcement);

  void play(Time now);
  [[nodiscard]] bool is_time_for_rematch(Time now) const;
  [[nodiscard]] Roster roster() const;
  [[nodiscard]] bool is_private() const { return assets_->settings.embedded && players_.size() == 1; }
  void deliver(Time now);

  ServerAssets* assets_;
  Random random_;
  std::shared_ptr<const TreeSet> tree_set_;
  decltype(TreeSources::edits) tree_edits_;
  std::vector<std::shared_ptr<Player>> players_;
  std::vector<std::shared_ptr<Player>> departed_;
  Seating seating_;
  std::set<std::pair<std::string, Team>> refused_views_;  ///< In this match, by address group.

  Rotation::Position position_;
  RotationEntry rotation_entry_;
  bool retiring_ = false;

  SpectatorFeed feed_;
  std::optional<HostedMatch> hosted_;
  std::optional<Dialogue> opening_;  ///< A mission's first words, for those who join after them.
  std::optional<Time> ended_;
  std::optional<Outcome> outcome_;
  bool paused_ = false;
  bool roster_changed_ = false;
  Time roster_sent_;
};

/// Tells a watcher who waits for a side's consent that they do.
void explain_wait(Player& watcher);

/// A line of chat from the server to one player: an operator's or a file's own words, or a phrase.
void send_notice(Player& player, std::string text);
void send_phrase(Player& player, Phrase phrase);

}  // namespace ironwake::server
