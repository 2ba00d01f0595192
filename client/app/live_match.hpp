// One connection to a server, from calling it to leaving: the link, and the battle of each match in turn.
#pragma once

#include "client/app/local_server.hpp"
#include "client/app/match_source.hpp"
#include "client/app/rate_meter.hpp"
#include "shared/transport/connection.hpp"

namespace ironwake::client {

class LiveMatch : public MatchSource {
 public:
  LiveMatch(Network& network, const Address& server, const JoinOptions& joining,
            const Credentials& credentials);

  /// Starts a server for friends, and joins it.
  LiveMatch(Network& network, const LocalMatch& match, const JoinOptions& joining);

  /// Plays the match in this process, with no socket and no thread.
  LiveMatch(const LocalMatch& match, const JoinOptions& joining);

  /// Takes the packets that have come, or plays the ticks that are due. Call it every frame, before listen().
  void poll(Time now);

  /// Takes in what the session has heard, apart from the snapshots and notices that come by themselves.
  void listen(float elapsed_s) override;

  void advance(Time now) override { match_context_->match.advance(now); }
  void report(bool touched, Time now) override;
  [[nodiscard]] std::string failure() override;
  [[nodiscard]] ui::NetStats net_stats(Time now) override;

  Connection& connection() { return connection_; }
  ClientSession& session() { return connection_.session(); }

  /// Whether any match has begun.
  [[nodiscard]] bool joined() const { return snapshots_.last().has_value(); }

  /// What the player is waiting for, while there is no match to show.
  [[nodiscard]] std::string waiting_for();

 private:
  void subscribe();
  ClientMatch& match();

  std::optional<LocalServer> server_;
  std::optional<Address> remote_;  ///< None for a match on this machine.
  Connection connection_;
  RateMeter snapshots_;
  Time last_poll_;
  Time last_request_;
  Time last_paused_;
};

}  // namespace ironwake::client
