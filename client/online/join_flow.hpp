// The player's dealings with someone else's server: its key, its password, and the seat to come back to.
#pragma once

#include "client/online/address_book.hpp"
#include "client/online/identity.hpp"
#include "shared/transport/connection.hpp"

namespace ironwake::client {

/// What the player must decide before the server is called again.
struct JoinPrompt {
  enum class Kind : std::uint8_t {
    unchecked,  ///< The address book cannot be read, so nothing is known of the server's key.
    changed_key,
    password,
  };

  Kind kind = Kind::password;
  std::string reason;
  std::string known_key;  ///< Empty on a first visit.
  std::string shown_key;
  bool wrong_password = false;
  std::string password;  ///< What the player has typed.
};

/// The wait for a server that has stopped or restarted under the player.
struct ReconnectWait {
  static constexpr std::chrono::seconds patience{60};

  Time ends;
  Time next_call;
};

/// It outlasts any one Connection. The book and the identity must outlive it.
class JoinFlow {
 public:
  JoinFlow(AddressBook& book, Identity& identity, Address server, JoinOptions options);

  /// For the next Connection. There must be no prompt.
  [[nodiscard]] const Credentials& credentials() const { return credentials_; }

  /// Call it often. When it sets a prompt, that connection is over. One that fails during a reconnect wait is
  /// to be dropped, and another made at that wait's `next_call`.
  void follow(Connection& connection, Time now);

  /// The player has said yes to the prompt.
  void accept();

  /// The player has chosen to go, so there is no match to come back to.
  void leave();

  Address address;
  JoinOptions joining;
  std::optional<JoinPrompt> prompt;
  std::optional<ReconnectWait> reconnect_wait;

  /// What could not be saved, for the caller to tell the player and clear. Joining goes on.
  std::string fault;

 private:
  void arrive(const MatchInfo& match_info, const std::string& key);
  void wait_to_reconnect(const ClientSession& session, Time now);
  void save(const std::function<void()>& write);

  AddressBook* book_;
  Identity* identity_;
  Credentials credentials_;
  std::string trusted_key_;  ///< From an earlier visit, or accepted as a change.
  bool book_is_sound_ = true;
  bool arrived_ = false;
  Time next_stay_;
};

}  // namespace ironwake::client
