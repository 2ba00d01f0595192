#include "shared/transport/connection.hpp"

#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "shared/protocol/protocol.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_patience = 8s;
constexpr Duration rejoin_patience = 60s;

/// A server that has shaken hands is there, though it may be too busy to seat us at once.
constexpr Duration seating_patience = 30s;

/// After this long with no packet, the server is called again. That takes four round trips, so a distant
/// server is called sooner.
Duration silence_borne(Duration round_trip) {
  return std::clamp<Duration>(900ms - 5 * round_trip, 320ms, 700ms);
}

}  // namespace

Connection::Connection(Network& network, const Address& server, const JoinOptions& joining,
                       Credentials credentials)
    : Connection(network.make_transport(server), joining, std::move(credentials)) {
  server_ = server;
}

Connection::Connection(std::shared_ptr<Transport> transport, const JoinOptions& joining,
                       Credentials credentials)
    : transport_(std::move(transport)), credentials_(std::move(credentials)), session_(joining) {
  if (joining.watch) credentials_.secret.clear();  // A watcher must not come back as the commander they were.
  transport_->start(*this);
}

Connection::~Connection() {
  try {
    for (int repeat = 0; has_link_ && repeat < last_word_repeats; ++repeat)
      transport_->send(session_.farewell());
    transport_->close();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "Could not leave the server cleanly: %s\n", error.what());
  }
}

void Connection::fail(std::string why) {
  failure_ = std::move(why);
  state_ = LinkState::failed;
  has_link_ = false;
  transport_->close();
}

void Connection::opened(const std::string& server_key, Time now) {
  const std::string known = server_key_.empty() ? credentials_.server_key : server_key_;
  server_key_ = server_key;
  if (!known.empty() && known != server_key) {
    obstacle_ = Obstacle::changed_key;
    return fail(fmt::format("The server at {} has another key than it had before.", to_string(server_)));
  }
  if (!credentials_.secret.empty())
    session_.set_token(derive_secret(credentials_.secret, server_key).substr(0, token_bytes));
  if (!credentials_.server_key.empty()) session_.set_password(credentials_.password);
  if (std::exchange(has_link_, true)) ++transport_->traffic.rejoins;
  session_.greet();
  speak(now);
}

bool Connection::receive(std::string_view packet, Time arrived) {
  heard_ = arrived;
  state_ = LinkState::connected;
  const bool answer = session_.receive(packet, arrived);
  if (session_.refusal_id() == PhraseId::password_needed || session_.refusal_id() == PhraseId::wrong_password)
    obstacle_ = Obstacle::password;
  if (!session_.refusal().empty()) fail(session_.refusal());
  return answer;
}

void Connection::speak(Time now) {
  if (has_link_) transport_->send(session_.next_packet(now));
}

/// Gives up when there is no hope, and otherwise keeps calls to the server going.
void Connection::seek(Time now) {
  const bool first = state_ == LinkState::connecting;
  if (!first) state_ = LinkState::reconnecting;
  const Duration patience = !first ? rejoin_patience : has_link_ ? seating_patience : first_patience;
  if (now - *heard_ <= patience) return transport_->seek(now);
  const std::string where = to_string(server_);
  fail(first ? fmt::format("No answer from {}. Check the address, and that UDP port {} is open there.", where,
                           server_.port)
             : fmt::format("The connection to {} was lost.", where));
}

void Connection::tick(Time now) {
  if (!heard_) heard_ = now;
  const auto is_silent = [&] { return now - *heard_ > silence_borne(session_.round_trip()); };
  // After a stall of this program's own, the packets that it missed are waiting.
  if (is_silent()) poll(now);
  if (state_ != LinkState::failed && (state_ == LinkState::connecting || is_silent())) seek(now);
  if (state_ != LinkState::connected || session_.is_overdue(now)) speak(now);
}

}  // namespace ironwake
