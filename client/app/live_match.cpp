#include "client/app/live_match.hpp"

#include <utility>

#include <fmt/core.h>

#include "server/in_process/in_process_transport.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::client {
namespace {

constexpr Duration awake_period = std::chrono::seconds(5);

/// While a bot sails for the player, a touch says so at once, but not in every frame.
constexpr Duration waking_period = std::chrono::milliseconds(300);

}  // namespace

LiveMatch::LiveMatch(Network& network, const Address& server, const JoinOptions& joining,
                     const Credentials& credentials)
    : remote_(server), connection_(network, server, joining, credentials) {
  memory.server_address = to_string(server);
  memory.room_code = plain_text(joining.room_code, max_room_code_letters);
  subscribe();
}

LiveMatch::LiveMatch(Network& network, const LocalMatch& match, const JoinOptions& joining)
    : server_(std::in_place, match),
      connection_(network, server_->address(), joining,
                  {.server_key = server_->key(), .password = match.password}) {
  memory.invitation = {server_->outside_addresses(), server_->address().port, server_->key(),
                       !match.password.empty()};
  subscribe();
}

LiveMatch::LiveMatch(const LocalMatch& match, const JoinOptions& joining)
    : connection_(server::make_in_process_transport(settings_for(match)), joining) {
  subscribe();
}

void LiveMatch::subscribe() {
  connection_.session().on_snapshot = [this](const Snapshot& snapshot, Time arrived) {
    match().receive(snapshot, arrived);
    snapshots_.count(arrived);
  };
  connection_.session().on_notice = [this](const Notice& notice) { hear(notice, match()); };
}

ClientMatch& LiveMatch::match() {
  const std::shared_ptr<const MatchInfo>& match_info = connection_.session().match_info();
  if (!match_context_ || match_context_->match.match_info != match_info)
    match_context_ = std::make_unique<MatchContext>(match_info);
  return match_context_->match;
}

void LiveMatch::poll(Time now) {
  // A match on this machine has stood still too, which moves its clock as a pause does.
  const bool slept = now - std::exchange(last_poll_, now) > server::longest_catch_up;
  if (slept && !remote_ && match_context_) match_context_->match.snapshots.forget_arrivals();
  connection_.poll(now);
}

void LiveMatch::listen(float elapsed_s) {
  MatchSource::listen(elapsed_s);
  const ClientSession& session = connection_.session();
  if (!session.match_info()) return;
  ClientMatch& current = match();
  current.roster = session.roster();
  current.outcome = session.outcome();
  current.objectives = session.objectives();
  current.round_trip = session.round_trip();
}

void LiveMatch::report(bool touched, Time now) {
  if (!match_context_) return;
  ClientMatch& current = match_context_->match;
  ClientSession& session = connection_.session();
  if (touched && current.seat()) {
    const bool away = current.roster.commanders[index(*current.seat())].away;
    // It goes first, so that an order given with the same touch is not given to a bot's ships.
    if (now - last_request_ > (away ? waking_period : awake_period)) {
      session.send(Awake{});
      last_request_ = now;
    }
  }
  if (const int given = match_context_->battle_input.orders().orders_given();
      given != std::exchange(match_context_->orders_chimed, given)) {
    chimes.push_back({Cue::order, chime_gain / 2});
  }
  for (const Request& request : current.requests) {
    session.send(request);
    last_request_ = now;
  }
  for (const Steering& input : current.steering) session.steer(input.tick, input.helm);
  current.requests.clear();
  current.steering.clear();
}

std::string LiveMatch::failure() {
  if (!connection_.session().refusal().empty()) return connection_.session().refusal();
  return connection_.state() == LinkState::failed ? connection_.failure() : "";
}

std::string LiveMatch::waiting_for() {
  const std::shared_ptr<const MatchInfo>& match_info = session().match_info();
  if (match_info && match_info->delay_ticks > 0) {
    return fmt::format(
        "{} shows everything {:.0f} s late, so that watching cannot help either side. The picture "
        "starts when the match is that old{}.",
        match_info->server_name, seconds(match_info->delay_ticks),
        session().roster().watchers.empty()
            ? ""
            : ", or when a side that you have asked allows you its live view");
  }
  return !remote_ || match_info ? "Charting the sea…" : fmt::format("Calling {}…", to_string(*remote_));
}

ui::NetStats LiveMatch::net_stats(Time now) {
  if (connection_.session().roster().paused) last_paused_ = now;
  const Time last_heard = std::max(snapshots_.last().value_or(now), last_paused_);
  return {.snapshot_hz = snapshots_.recent_hz(now),
          .loss = connection_.session().loss(),
          .silence_s = static_cast<float>(to_seconds(now - last_heard)),
          .reconnecting = connection_.state() == LinkState::reconnecting};
}

}  // namespace ironwake::client
