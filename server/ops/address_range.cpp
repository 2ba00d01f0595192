#include "server/ops/address_range.hpp"

#include <algorithm>

#include <arpa/inet.h>
#include <fmt/format.h>

#include "shared/core/number.hpp"
#include "shared/files/files.hpp"
#include "shared/transport/address.hpp"

namespace ironwake::server {
namespace {

constexpr int v4_bits = 32;
constexpr int v6_bits = 128;
constexpr int network_bits = 64;
constexpr std::array<unsigned char, 12> v4_in_v6{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

/// Empty when there is none.
std::string host_in(std::string_view text) {
  try {
    const std::string host = parse_address(text).host;
    return host.substr(0, host.find('%'));
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

AddressRange::AddressRange(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string address = host_in(text.substr(0, slash));
  bits_ = width_ = address.find(':') == std::string::npos ? v4_bits : v6_bits;
  if (inet_pton(width_ == v4_bits ? AF_INET : AF_INET6, address.c_str(), bytes_.data()) != 1) {
    throw InputError(fmt::format("{:?} is not an IP address or a range such as 203.0.113.0/24", text));
  }
  if (slash != std::string_view::npos) {
    bits_ = number_in<int>(text.substr(slash + 1)).value_or(-1);
    if (bits_ < 0 || bits_ > width_)
      throw InputError(fmt::format("in {:?}, the number after the / must be from 0 to {}", text, width_));
  }
  if (bits_ >= v6_bits - v4_bits && std::equal(v4_in_v6.begin(), v4_in_v6.end(), bytes_.begin())) {
    std::shift_left(bytes_.begin(), bytes_.end(), v4_in_v6.size());
    width_ = v4_bits;
    bits_ -= v6_bits - v4_bits;
  }
  if (slash == std::string_view::npos && names_network()) bits_ = network_bits;
  bytes_ = prefix(bytes_, bits_);
}

AddressRange AddressRange::of_household(std::string_view text) {
  AddressRange range(text);
  // Strangers share these: loopback, the local link, and IPv4 players who come through NAT64.
  const bool shared =
      std::ranges::any_of(std::array{"::/64", "fe80::/10", "64:ff9b::/32"},
                          [&](const char* block) { return AddressRange(block).holds(range); });
  if (range.width_ == v4_bits || shared || text.find('/') != std::string_view::npos) return range;
  range.bits_ = network_bits;
  range.bytes_ = prefix(range.bytes_, network_bits);
  return range;
}

bool AddressRange::names_network() const {
  return width_ == v6_bits && bytes_ != Bytes{} && bytes_ == prefix(bytes_, network_bits);
}

AddressRange::Bytes AddressRange::prefix(Bytes bytes, int bits) {
  for (unsigned char& byte : bytes) {
    byte &= static_cast<unsigned char>(0xFF00 >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return bytes;
}

bool AddressRange::holds(const AddressRange& other) const {
  return width_ == other.width_ && bits_ <= other.bits_ && prefix(other.bytes_, bits_) == bytes_;
}

std::string AddressRange::text() const {
  std::array<char, INET6_ADDRSTRLEN> address{};
  inet_ntop(width_ == v4_bits ? AF_INET : AF_INET6, bytes_.data(), address.data(), address.size());
  return bits_ == width_ && !names_network() ? address.data() : fmt::format("{}/{}", address.data(), bits_);
}

}  // namespace ironwake::server
