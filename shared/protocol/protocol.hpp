// The numbers that both ends of the protocol agree on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace ironwake {

/// Peers with different numbers do not play together.
inline constexpr std::uint32_t protocol_version = 2;

inline constexpr std::size_t max_datagram_bytes = 1200;

/// What is left of a datagram after DTLS has added its header and tag.
inline constexpr std::size_t max_packet_bytes = max_datagram_bytes - 40;

inline constexpr std::size_t max_request_bytes = 2048;
inline constexpr std::size_t max_server_message_bytes = std::size_t{1024} * 1024;
inline constexpr std::size_t token_bytes = 16;
inline constexpr std::size_t max_password_bytes = 200;
inline constexpr std::size_t max_room_code_letters = 20;

/// Every tick of a match is below this.
inline constexpr std::size_t tick_limit = 1U << 28U;

/// Nothing acknowledges a farewell or a refusal, so each is sent this many times.
inline constexpr int last_word_repeats = 3;

/// A player who trusts their link answers at least one snapshot in this many.
inline constexpr int snapshots_an_answer = 8;

inline constexpr std::string_view query_mark = "IWQ?";
inline constexpr std::string_view status_mark = "IWQ!";

/// A peer has sent something that no honest one would.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A number from the wire as an id or an enumeration with `count` values.
template <class Id>
Id checked(std::uint64_t number, std::size_t count) {
  if (number >= count) throw ProtocolError("a number is out of range");
  return static_cast<Id>(number);
}

/// A peer has sent something that only a later release knows. The message that holds it is skipped.
class NotUnderstood : public ProtocolError {
 public:
  NotUnderstood() : ProtocolError("a message is of no known kind") {}
};

/// A number from the wire as an enumeration that later releases may add to.
template <class Enum>
Enum known(std::uint64_t number, std::size_t count) {
  if (number >= count) throw NotUnderstood();
  return static_cast<Enum>(number);
}

/// A Protobuf message from its bytes.
template <class Message>
Message parse(std::string_view bytes) {
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    throw ProtocolError("a message cannot be read");
  return message;
}

/// An id, an enumeration or a count, for the wire.
template <class Value>
std::uint32_t number(Value value) {
  return static_cast<std::uint32_t>(value);
}

}  // namespace ironwake
