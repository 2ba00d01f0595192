// Where the battle on the screen comes from: a server, or a replay.
#pragma once

#include "client/audio/soundtrack.hpp"
#include "client/ui/hud/hud.hpp"

namespace ironwake::client {

/// What lasts for one match.
struct MatchContext {
  explicit MatchContext(std::shared_ptr<const MatchInfo> match_info)
      : match(std::move(match_info)), battle_input(match) {}

  ClientMatch match;
  BattleInput battle_input;
  Soundtrack soundtrack;
  int orders_chimed = 0;
};

class MatchSource {
 public:
  MatchSource() = default;
  virtual ~MatchSource() = default;
  MatchSource(const MatchSource&) = delete;
  MatchSource& operator=(const MatchSource&) = delete;

  /// Call it every frame.
  virtual void listen(float elapsed_s);

  /// Brings the match's scene up to `now`, when the world is about to be drawn.
  virtual void advance(Time now) = 0;

  /// Acts on what the player has asked for. `touched` is whether they have just used a key or the mouse.
  virtual void report(bool touched, Time now) = 0;

  /// Why it is over, in words for the player; empty while it goes on.
  [[nodiscard]] virtual std::string failure() = 0;

  /// The link's part of the metrics.
  [[nodiscard]] virtual ui::NetStats net_stats(Time /*now*/) { return {}; }

  /// Whether the player is waiting to see another moment, so that the world should be drawn at once.
  [[nodiscard]] virtual bool seeking() const { return false; }

  /// Null until there is something of a match to show.
  MatchContext* match_context() {
    return match_context_ && match_context_->match.begun() ? match_context_.get() : nullptr;
  }

  ui::HudMemory memory;
  std::vector<Note> chimes;  ///< For news that has come since they were last cleared.
  float loudness = 1;        ///< Of the battle.

 protected:
  static constexpr float chime_gain = 0.3F;

  void hear(const Notice& notice, ClientMatch& match);

  std::unique_ptr<MatchContext> match_context_;
};

}  // namespace ironwake::client
