#include "server/host/door.hpp"

#include <asio/post.hpp>
#include <spdlog/spdlog.h>

#include "proto/packets.pb.h"
#include "shared/core/version.hpp"
#include "shared/net/protocol.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

constexpr Duration handshake_patience = 10s;
constexpr Duration retry_period = 100ms;
constexpr std::size_t most_callers = 2048;

// What each costs a household, which has enough in hand for all its players to join twice.
constexpr Duration handshake_cost = 200ms;
constexpr Duration wrong_password_cost = 3s;

}  // namespace

Door::Door(asio::io_context& context, const ServerSettings& settings, const DtlsContext& dtls, Port& port,
           Lobby& lobby, Vitals& vitals)
    : settings_(&settings), dtls_(&dtls), port_(&port), lobby_(&lobby), vitals_(&vitals), timer_(context) {
  port.on_strangers = [this, &context] { asio::post(context, [this] { take_strangers(); }); };
}

void Door::take_strangers() {
  port_->collect(port_->strangers);
  const Datagrams& collected = port_->strangers.collected;
  for (const Datagrams::Item& item : collected.items()) {
    const std::string_view datagram = collected.bytes(item);
    if (datagram.starts_with(query_mark)) {
      answer_query(item.path, datagram, item.arrived);
    } else if (const auto caller = callers_.find(item.path.peer); caller != callers_.end()) {
      shake_hands(std::shared_ptr(caller->second), datagram);
    } else if (is_one_packet(datagram)) {
      lobby_->offer_stray(item, datagram);
    } else {
      challenge(item.path, datagram, item.arrived);
    }
  }
  if (!retrying_) keep_retrying();
}

void Door::answer_query(const Path& path, std::string_view datagram, Time arrived) const {
  wire::Query query;
  if (!query.ParseFromString(std::string(datagram.substr(query_mark.size())))) return;
  wire::Status status;
  status.set_nonce(query.nonce());
  status.set_name(settings_->name);
  status.set_version(std::string(version()));
  status.set_protocol(protocol_version);
  status.set_players(static_cast<std::uint32_t>(vitals_->connected));
  status.set_matches(static_cast<std::uint32_t>(lobby_->rooms()));
  status.set_team_size(static_cast<std::uint32_t>(settings_->team_size));
  status.set_mission(std::string(settings_->first_mission()));
  status.set_has_password(!settings_->password.empty());
  status.set_can_be_watched(settings_->max_watchers > 0);
  status.set_instance(instance_);
  status.set_held_us(number((Clock::now() - arrived) / 1us));
  const std::string reply = std::string(status_mark) + status.SerializeAsString();
  // The sender's address is unproven, so the server must be of no use for multiplying traffic at someone
  // else.
  if (reply.size() <= datagram.size()) port_->send(path, reply);
}

void Door::challenge(const Path& path, std::string_view datagram, Time now) {
  const auto allowance = allowances_.find(household(path.peer.address()));
  if (callers_.size() >= most_callers ||
      (allowance != allowances_.end() &&
       allowance->second.debt(now) > 2 * settings_->max_per_address * handshake_cost)) {
    return vitals_->rebuffs[index(Rebuff::handshake_limit)].add();
  }
  if (!listener_) listener_ = std::make_shared<Link>(*dtls_, *port_);
  listener_->path = path;
  listener_->heard = now;
  if (listener_->dtls.listen(datagram, {reinterpret_cast<const char*>(path.peer.data()), path.peer.size()},
                             now)) {
    callers_[path.peer] = std::move(listener_);
    charge(path, handshake_cost);
  }
}

/// Only a proven address is charged, so nobody can spend another's allowance.
void Door::charge(const Path& path, Duration cost) {
  const asio::ip::address address = household(path.peer.address());
  if (!address.is_loopback()) allowances_[address].spend(Clock::now(), cost);
}

void Door::shake_hands(const std::shared_ptr<Link>& link, std::string_view datagram) {
  std::optional<Greeting> greeting;
  std::optional<Denial> denial;
  link->dtls.receive(datagram, [&](std::string_view packet) {
    try {
      if (!greeting) greeting = read_greeting(packet);
    } catch (const ProtocolError& error) {
      denial = {Rebuff::protocol, error.what()};
    }
  });
  if (!greeting && !denial) return;
  callers_.erase(link->path.peer);
  link->heard = Clock::now();
  if (!denial) denial = let_in(std::move(*greeting), link);
  if (!denial) return;
  vitals_->rebuffs[index(denial->cause)].add();
  spdlog::debug("Refused {}: {:?}", household(link->path.peer.address()).to_string(), denial->words);
  for (int repeat = 0; repeat < last_word_repeats; ++repeat)
    link->dtls.send(refusal_packet(denial->words, denial->cause == Rebuff::password));
}

/// A player who has a place needs no password, since a reload may have changed it since they gave it.
std::optional<Denial> Door::let_in(Greeting greeting, const std::shared_ptr<Link>& link) {
  if (std::optional<Denial> ban = lobby_->barred(link->path.peer.address())) return ban;
  if (settings_->password.empty() || lobby_->knows(greeting.token) ||
      same_secret(greeting.password, settings_->password))
    return lobby_->admit(std::move(greeting), link);
  if (greeting.password.empty()) return Denial{Rebuff::password, "This server needs a password."};
  charge(link->path, wrong_password_cost);
  return Denial{Rebuff::password, "That is not this server's password."};
}

void Door::keep_retrying() {
  const Time now = Clock::now();
  std::erase_if(callers_, [&](const auto& caller) {
    return caller.second->dtls.broken() || now - caller.second->heard > handshake_patience;
  });
  std::erase_if(allowances_, [&](const auto& entry) { return entry.second.debt(now) == Duration::zero(); });
  retrying_ = !callers_.empty();
  if (!retrying_) return;
  timer_.expires_after(retry_period);
  timer_.async_wait([this](std::error_code) {
    for (const auto& [peer, link] : callers_) link->dtls.retry();
    keep_retrying();
  });
}

}  // namespace ironwake
