// One connection to a server, from calling it to leaving: the link, and the battle of each match in turn.
#pragma once

#include "client/app/feed.hpp"
#include "client/app/local_server.hpp"
#include "client/app/rate_meter.hpp"
#include "shared/net/connection.hpp"

namespace ironwake {

class Game : public Feed {
 public:
  Game(Network& network, const Address& server, const Joining& joining, const Credentials& credentials);

  /// Starts a server, and joins it.
  Game(Network& network, const LocalMatch& match, const Joining& joining);

  /// Takes in what the session has heard, apart from the snapshots and notices that come by themselves.
  void listen(float elapsed_s) override;

  void advance(Time now) override { engagement_->battle.advance(now); }
  void report(bool touched, Time now) override;
  [[nodiscard]] std::string failure() override;
  [[nodiscard]] ui::Vitals vitals(Time now) override;

  Connection& connection() { return connection_; }
  Session& session() { return connection_.session(); }

  /// Whether any match has begun.
  [[nodiscard]] bool joined() const { return snapshots_.last().has_value(); }

  /// What the player is waiting for, while there is no engagement.
  [[nodiscard]] std::string waiting_for();

 private:
  void subscribe();
  Battle& battle();

  std::optional<LocalServer> server_;
  Address address_;
  Connection connection_;
  RateMeter snapshots_;
  Time last_request_;
  Time last_paused_;
};

}  // namespace ironwake
