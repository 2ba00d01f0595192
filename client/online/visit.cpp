#include "client/online/visit.hpp"

#include <utility>

#include "shared/core/input.hpp"

namespace ironwake {
namespace {

constexpr Duration stay_period = std::chrono::seconds(2);

}  // namespace

Visit::Visit(AddressBook& book, Identity& identity, Address server, Joining wishes)
    : address(std::move(server)),
      joining(std::move(wishes)),
      book_(&book),
      identity_(&identity),
      credentials_{.secret = identity.secret()} {
  try {
    credentials_.server_key = trusted_key_ = book.key_of(address);
  } catch (const InputError& error) {
    book_is_sound_ = false;
    challenge = {Challenge::Kind::unchecked, error.what()};
  }
}

void Visit::save(const std::function<void()>& write) {
  try {
    write();
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
}

void Visit::arrive(const Briefing& briefing, const std::string& key) {
  arrived_ = true;
  credentials_.server_key = trusted_key_ = key;
  if (!joining.watch) {
    fault = identity_->fault();
    save([&] { identity_->enter({address, briefing.server_name, joining.room_code}); });
  }
  if (book_is_sound_) save([&] { book_->note_visit(address, briefing.server_name, key); });
}

void Visit::follow(Connection& connection, Time now) {
  if (connection.obstacle() == Obstacle::changed_key) {
    challenge = {Challenge::Kind::changed_key, connection.failure(), credentials_.server_key,
                 connection.server_key()};
    return;
  }
  if (connection.obstacle() == Obstacle::password) {
    challenge = {Challenge::Kind::password, connection.failure(), trusted_key_, connection.server_key(),
                 !credentials_.password.empty()};
    return;
  }
  const Session& session = connection.session();
  if (session.briefing() && !arrived_) arrive(*session.briefing(), connection.server_key());
  if (!session.refusal().empty()) leave();
  if (arrived_ && !joining.watch && now >= next_stay_) {
    identity_->stay();
    next_stay_ = now + stay_period;
  }
}

void Visit::accept() {
  const Challenge answered = *std::exchange(challenge, std::nullopt);
  if (answered.kind == Challenge::Kind::unchecked) return;
  // After a change of key this is empty, so a password that was meant for the old key never reaches the new.
  credentials_.password = answered.password;
  credentials_.server_key = answered.shown_key;
  if (answered.kind == Challenge::Kind::changed_key) trusted_key_ = answered.shown_key;
  if (book_is_sound_) save([&] { book_->trust(address, answered.shown_key); });
}

void Visit::leave() {
  if (arrived_ && !joining.watch) identity_->leave();
}

}  // namespace ironwake
