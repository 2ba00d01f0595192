// One visit to a server, from calling it to leaving: the link, and the battle of each match in turn.
#pragma once

#include "client/app/local_server.hpp"
#include "client/app/rate_meter.hpp"
#include "client/audio/soundtrack.hpp"
#include "client/ui/hud.hpp"
#include "shared/net/connection.hpp"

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

class Game {
 public:
  Game(Network& network, const Address& server, const Joining& joining);

  /// Starts a server, and joins it.
  Game(Network& network, const LocalMatch& match, const Joining& joining);

  /// Takes in what the session has heard, apart from the snapshots and notices that come by themselves.
  void listen(float elapsed_s);

  /// Sends what the player has asked for. `touched` is whether they have just used a key or the mouse.
  void report(bool touched, Time now);

  /// Null until the first snapshot of a match.
  Engagement* engagement() {
    return engagement_ && engagement_->battle.begun() ? engagement_.get() : nullptr;
  }

  Session& session() { return connection_.session(); }

  /// Why it is over, in words for the player; empty while it goes on.
  [[nodiscard]] std::string failure();

  /// Whether any match has begun.
  [[nodiscard]] bool joined() const { return snapshots_.last().has_value(); }

  /// What the player is waiting for, while there is no engagement.
  [[nodiscard]] std::string waiting_for() const;

  /// The link's part of the vitals.
  [[nodiscard]] ui::Vitals vitals(Time now);

  ui::HudMemory memory;
  std::vector<Note> chimes;  ///< For news that has come since they were last cleared.

 private:
  void subscribe();
  Battle& battle();
  void hear(const Notice& notice);

  std::optional<LocalServer> server_;
  Address address_;
  Connection connection_;
  std::unique_ptr<Engagement> engagement_;
  RateMeter snapshots_;
  Time last_request_;
  Time last_paused_;
};

}  // namespace ironwake
