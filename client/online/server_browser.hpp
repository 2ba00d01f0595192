// The list of servers to choose from, kept fresh for as long as this lives.
#pragma once

#include "client/online/address_book.hpp"
#include "shared/transport/network.hpp"

namespace ironwake::client {

struct ServerRow {
  KnownServer server;  ///< Its name is the newest heard.
  bool on_lan = false;
  std::optional<ServerStatus> status;
  std::string failure;  ///< Why there is no status; empty while there is hope.
};

/// The network and the book must outlive it.
class ServerBrowser {
 public:
  /// It calls out at `broadcasts`, and asks each favourite and recent server.
  ServerBrowser(Network& network, AddressBook& book, std::vector<Address> broadcasts);

  /// Asks again, when that is due.
  void refresh(Time now);

  /// The favourites, then the others on the local network, then the other recent ones.
  [[nodiscard]] std::vector<ServerRow> rows() const;

  [[nodiscard]] bool is_favourite(const Address& address) const;
  void set_favourite(const Address& address, bool favourite);
  void hide(const Address& address);

  /// Why the address book could not be read or written; empty while all is well.
  [[nodiscard]] const std::string& fault() const { return read_fault_.empty() ? write_fault_ : read_fault_; }

 private:
  void read_book();
  void write_book(const std::function<void()>& write);

  AddressBook* book_;
  std::unique_ptr<ServerQuery> query_;
  std::vector<Address> broadcasts_;
  std::vector<KnownServer> listed_;
  std::string read_fault_;
  std::string write_fault_;
  Time due_;
};

/// Two words and a number, easy to say aloud.
std::string make_up_room_code();

}  // namespace ironwake::client
