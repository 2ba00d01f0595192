// Where the battle on the screen comes from: a server, or a replay.
#pragma once

#include "client/audio/soundtrack.hpp"
#include "client/ui/hud.hpp"

namespace ironwake {

/// What lasts for one match.
struct Engagement {
  explicit Engagement(std::shared_ptr<const Briefing> briefing)
      : battle(std::move(briefing)), bridge(battle) {}

  Battle battle;
  Bridge bridge;
  Soundtrack soundtrack;
  int orders_chimed = 0;
};

class Feed {
 public:
  Feed() = default;
  virtual ~Feed() = default;
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  /// Call it every frame.
  virtual void listen(float elapsed_s);

  /// Brings the engagement's scene up to `now`, when the world is about to be drawn.
  virtual void advance(Time now) = 0;

  /// Acts on what the player has asked for. `touched` is whether they have just used a key or the mouse.
  virtual void report(bool touched, Time now) = 0;

  /// Why it is over, in words for the player; empty while it goes on.
  [[nodiscard]] virtual std::string failure() = 0;

  /// The link's part of the vitals.
  [[nodiscard]] virtual ui::Vitals vitals(Time /*now*/) { return {}; }

  /// Whether the player is waiting to see another moment, so that the world should be drawn at once.
  [[nodiscard]] virtual bool seeking() const { return false; }

  /// Null until there is something of a match to show.
  Engagement* engagement() {
    return engagement_ && engagement_->battle.begun() ? engagement_.get() : nullptr;
  }

  ui::HudMemory memory;
  std::vector<Note> chimes;  ///< For news that has come since they were last cleared.
  float loudness = 1;        ///< Of the battle.

 protected:
  static constexpr float chime_gain = 0.3F;

  void hear(const Notice& notice, Battle& battle);

  std::unique_ptr<Engagement> engagement_;
};

}  // namespace ironwake
