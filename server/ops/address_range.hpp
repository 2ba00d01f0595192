// An IP address, or a block of them.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace ironwake::server {

class AddressRange {
 public:
  /// Reads ADDRESS or ADDRESS/BITS, ignoring brackets and a port. An IPv4 address in IPv6 form is the IPv4
  /// one, and an IPv6 address whose last 64 bits are 0 names that network. Throws InputError.
  explicit AddressRange(std::string_view text);

  /// The same, but an IPv6 address with no /BITS stands for its /64, within which a player can move at will.
  static AddressRange of_household(std::string_view text);

  /// IPv4 and IPv6 never hold each other.
  [[nodiscard]] bool holds(const AddressRange& other) const;

  /// The shortest form, with the bits past the prefix cleared.
  [[nodiscard]] std::string text() const;

  bool operator==(const AddressRange&) const = default;

 private:
  using Bytes = std::array<unsigned char, 16>;

  static Bytes prefix(Bytes bytes, int bits);
  [[nodiscard]] bool names_network() const;

  Bytes bytes_{};
  int width_ = 0;  ///< 32 or 128.
  int bits_ = 0;
};

}  // namespace ironwake::server
