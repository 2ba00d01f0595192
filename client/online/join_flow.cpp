#include "client/online/join_flow.hpp"

#include <utility>

#include "shared/files/files.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake::client {
namespace {

constexpr Duration stay_period = std::chrono::seconds(2);

/// A server's players must not all call it in the same moment.
constexpr Duration least_pause = std::chrono::seconds(1);
constexpr std::uint64_t pause_spread_ms = 2000;

bool tells_of_restart(PhraseId refusal) {
  return refusal == PhraseId::shut_down || refusal == PhraseId::draining ||
         refusal == PhraseId::session_lapsed;
}

}  // namespace

JoinFlow::JoinFlow(AddressBook& book, Identity& identity, Address server, JoinOptions options)
    : address(std::move(server)),
      joining(std::move(options)),
      book_(&book),
      identity_(&identity),
      credentials_{.secret = identity.secret()} {
  try {
    credentials_.server_key = trusted_key_ = book.key_of(address);
  } catch (const InputError& error) {
    book_is_sound_ = false;
    prompt = {JoinPrompt::Kind::unchecked, error.what()};
  }
}

void JoinFlow::save(const std::function<void()>& write) {
  try {
    write();
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
}

void JoinFlow::arrive(const MatchInfo& match_info, const std::string& key) {
  arrived_ = true;
  credentials_.server_key = trusted_key_ = key;
  if (!joining.watch) {
    fault = identity_->fault();
    save([&] { identity_->enter({address, match_info.server_name, joining.room_code}); });
  }
  if (book_is_sound_) save([&] { book_->note_visit(address, match_info.server_name, key); });
}

void JoinFlow::wait_to_reconnect(const ClientSession& session, Time now) {
  const PhraseId refusal = session.refusal_id();
  if (tells_of_restart(refusal) && arrived_ && !reconnect_wait)
    reconnect_wait = {now + ReconnectWait::patience};
  if (reconnect_wait)
    reconnect_wait->next_call =
        now + least_pause + std::chrono::milliseconds(secret_number() % pause_spread_ms);
  if (session.refusal().empty() || tells_of_restart(refusal)) return;
  reconnect_wait.reset();
  leave();
}

void JoinFlow::follow(Connection& connection, Time now) {
  if (connection.obstacle() != Obstacle::none) reconnect_wait.reset();
  if (connection.obstacle() == Obstacle::changed_key) {
    prompt = {JoinPrompt::Kind::changed_key, connection.failure(), credentials_.server_key,
              connection.server_key()};
    return;
  }
  if (connection.obstacle() == Obstacle::password) {
    prompt = {JoinPrompt::Kind::password, connection.failure(), trusted_key_, connection.server_key(),
              !credentials_.password.empty()};
    return;
  }
  const ClientSession& session = connection.session();
  if (session.match_info() && !arrived_) arrive(*session.match_info(), connection.server_key());
  if (connection.state() == LinkState::failed) return wait_to_reconnect(session, now);
  if (session.match_info()) reconnect_wait.reset();
  if (arrived_ && !joining.watch && now >= next_stay_) {
    identity_->stay();
    next_stay_ = now + stay_period;
  }
}

void JoinFlow::accept() {
  const JoinPrompt answered = *std::exchange(prompt, std::nullopt);
  if (answered.kind == JoinPrompt::Kind::unchecked) return;
  // After a change of key this is empty, so a password that was meant for the old key never reaches the new.
  credentials_.password = answered.password;
  credentials_.server_key = answered.shown_key;
  if (answered.kind == JoinPrompt::Kind::changed_key) trusted_key_ = answered.shown_key;
  if (book_is_sound_) save([&] { book_->trust(address, answered.shown_key); });
}

void JoinFlow::leave() {
  if (arrived_ && !joining.watch) identity_->leave();
}

}  // namespace ironwake::client
