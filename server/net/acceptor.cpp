#include "server/net/acceptor.hpp"

#include <asio/post.hpp>
#include <spdlog/spdlog.h>

#include "proto/packets.pb.h"
#include "shared/core/version.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

constexpr Duration handshake_patience = 10s;
constexpr Duration retry_period = 100ms;
constexpr std::size_t most_handshakes = 2048;

// What each costs an address group, which has enough in hand for all its players to join twice.
constexpr Duration handshake_cost = 200ms;
constexpr Duration wrong_password_cost = 3s;

}  // namespace

Acceptor::Acceptor(asio::io_context& context, const ServerSettings& settings, const DtlsContext& dtls,
                   UdpSocket& socket, Lobby& lobby, ServerMetrics& metrics)
    : settings_(&settings),
      dtls_(&dtls),
      socket_(&socket),
      lobby_(&lobby),
      metrics_(&metrics),
      timer_(context) {
  socket.on_unknown_sender = [this, &context] { asio::post(context, [this] { handle_unknown_senders(); }); };
}

void Acceptor::handle_unknown_senders() {
  socket_->unknown_senders.collect();
  const Datagrams& collected = socket_->unknown_senders.collected;
  for (const Datagrams::Item& item : collected.items()) {
    const std::string_view datagram = collected.bytes(item);
    if (datagram.starts_with(query_mark)) {
      answer_query(item.path, datagram, item.arrived);
    } else if (const auto caller = handshakes_.find(item.path.peer); caller != handshakes_.end()) {
      continue_handshake(std::shared_ptr(caller->second), datagram);
    } else if (is_one_packet(datagram)) {
      lobby_->offer_stray(item, datagram);
    } else {
      begin_handshake(item.path, datagram, item.arrived);
    }
  }
  if (!retrying_) keep_retrying();
}

void Acceptor::answer_query(const Path& path, std::string_view datagram, Time arrived) const {
  wire::Query query;
  if (!query.ParseFromString(std::string(datagram.substr(query_mark.size())))) return;
  wire::Status status;
  status.set_nonce(query.nonce());
  status.set_name(settings_->name);
  status.set_version(std::string(version()));
  status.set_protocol(protocol_version);
  status.set_players(static_cast<std::uint32_t>(metrics_->connected));
  status.set_matches(static_cast<std::uint32_t>(lobby_->rooms()));
  status.set_team_size(static_cast<std::uint32_t>(settings_->team_size));
  status.set_mode(std::string(settings_->first_mode()));
  status.set_mission(std::string(settings_->first_mission()));
  status.set_has_password(!settings_->password.empty());
  status.set_can_be_watched(settings_->max_watchers > 0);
  status.set_instance(instance_);
  status.set_held_us(number((Clock::now() - arrived) / 1us));
  const std::string reply = std::string(status_mark) + status.SerializeAsString();
  // The sender's address is unproven, so the server must be of no use for multiplying traffic at someone
  // else.
  if (reply.size() <= datagram.size()) socket_->send(path, reply);
}

void Acceptor::begin_handshake(const Path& path, std::string_view datagram, Time now) {
  const auto limiter = limiters_.find(address_group(path.peer.address()));
  if (handshakes_.size() >= most_handshakes ||
      (limiter != limiters_.end() &&
       limiter->second.debt(now) > 2 * settings_->max_per_address * handshake_cost)) {
    return metrics_->rejections[index(RejectReason::handshake_limit)].add();
  }
  if (!listener_) listener_ = std::make_shared<DtlsPeer>(*dtls_, *socket_);
  listener_->path = path;
  listener_->heard = now;
  if (listener_->dtls.listen(datagram, {reinterpret_cast<const char*>(path.peer.data()), path.peer.size()},
                             now)) {
    handshakes_[path.peer] = std::move(listener_);
    charge(path, handshake_cost);
  }
}

/// Only a proven address is charged, so nobody can use up another's limit.
void Acceptor::charge(const Path& path, Duration cost) {
  const asio::ip::address address = address_group(path.peer.address());
  if (!address.is_loopback()) limiters_[address].spend(Clock::now(), cost);
}

void Acceptor::continue_handshake(const std::shared_ptr<DtlsPeer>& peer, std::string_view datagram) {
  std::optional<JoinRequest> request;
  std::optional<Rejection> rejection;
  peer->dtls.receive(datagram, [&](std::string_view packet) {
    try {
      if (!request) request = read_join_request(packet);
    } catch (const BadHello& error) {
      rejection = {RejectReason::protocol, error.why};
    }
  });
  if (!request && !rejection) return;
  handshakes_.erase(peer->path.peer);
  peer->heard = Clock::now();
  if (!rejection) rejection = authorize(std::move(*request), peer);
  if (!rejection) return;
  metrics_->rejections[index(rejection->cause)].add();
  spdlog::debug("Refused {}: {:?}", address_group(peer->path.peer.address()).to_string(),
                in_words(rejection->why));
  for (int repeat = 0; repeat < last_word_repeats; ++repeat) peer->dtls.send(refusal_packet(rejection->why));
}

/// A player who has a place needs no password, since a reload may have changed it since they gave it.
std::optional<Rejection> Acceptor::authorize(JoinRequest request, const std::shared_ptr<DtlsPeer>& peer) {
  if (std::optional<Rejection> ban = lobby_->ban_for(peer->path.peer.address())) return ban;
  if (settings_->password.empty() || lobby_->knows(request.token) ||
      same_secret(request.password, settings_->password))
    return lobby_->admit(std::move(request), peer);
  if (request.password.empty()) return Rejection{RejectReason::password, {PhraseId::password_needed}};
  charge(peer->path, wrong_password_cost);
  return Rejection{RejectReason::password, {PhraseId::wrong_password}};
}

void Acceptor::keep_retrying() {
  const Time now = Clock::now();
  std::erase_if(handshakes_, [&](const auto& caller) {
    return caller.second->dtls.broken() || now - caller.second->heard > handshake_patience;
  });
  std::erase_if(limiters_, [&](const auto& entry) { return entry.second.debt(now) == Duration::zero(); });
  retrying_ = !handshakes_.empty();
  if (!retrying_) return;
  timer_.expires_after(retry_period);
  timer_.async_wait([this](std::error_code) {
    for (const auto& [endpoint, peer] : handshakes_) peer->dtls.retry();
    keep_retrying();
  });
}

}  // namespace ironwake::server
