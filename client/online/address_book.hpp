// The servers that the player knows: their keys, the favourites, and those lately visited.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "shared/transport/address.hpp"

namespace ironwake::client {

struct KnownServer {
  Address address;
  std::string name;
  std::string key;  ///< Its fingerprint; empty until it has been visited.
  bool favourite = false;
  bool recent = false;

  friend bool operator==(const KnownServer&, const KnownServer&) = default;
};

/// With the host in lower case, as the book holds it.
Address canonical(Address address);

/// Every call goes to the file, which several games may share. Each throws InputError when the file is
/// damaged, and then leaves it alone, or std::system_error when it cannot be written.
class AddressBook {
 public:
  static constexpr std::size_t most_recent = 12;
  static constexpr std::size_t most_servers = 5000;

  /// With an empty path, the book lasts only as long as this does.
  explicit AddressBook(std::filesystem::path file) : file_(std::move(file)) {}

  /// The last visited first.
  [[nodiscard]] std::vector<KnownServer> servers() const;

  /// Empty when none is known.
  [[nodiscard]] std::string key_of(const Address& address) const;

  /// Keeps `key` only if none is known.
  void note_visit(const Address& address, const std::string& name, const std::string& key);

  void trust(const Address& address, const std::string& key);
  void set_favourite(const Address& address, bool favourite);

  /// Takes it off both lists, and goes on knowing its key.
  void hide(const Address& address);

 private:
  enum class Move : bool { nowhere, to_front };
  void amend(const Address& address, Move move, const std::function<void(KnownServer&)>& change);

  std::filesystem::path file_;
  std::vector<KnownServer> unfiled_;
};

}  // namespace ironwake::client
