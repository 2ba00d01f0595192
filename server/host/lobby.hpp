// Decides which room each player goes to, and when rooms open and close.
#pragma once

#include <set>

#include "server/host/server.hpp"
#include "server/host/shard.hpp"

namespace ironwake {

struct Denial {
  Rebuff cause = Rebuff::protocol;
  std::string words;  ///< For the player.
};

/// Belongs to the door's thread.
class Lobby {
 public:
  Lobby(asio::io_context& context, const ServerSettings& settings, Venue& venue, Port& port, Vitals& vitals,
        ServerHooks hooks);

  /// Hands a player and their link to a shard, or returns why not.
  std::optional<Denial> admit(Greeting greeting, const std::shared_ptr<Link>& link);

  /// Passes on a packet from an unknown port, if there is a player at its address.
  void offer_stray(const Datagrams::Item& item, std::string_view datagram) const;

  /// Why nobody at that address may come in, if that is so.
  [[nodiscard]] std::optional<Denial> barred(const asio::ip::address& address) const;
  void set_bar(AddressBar bar) { hooks_.bar = std::move(bar); }

  void drain();

  /// Brings the vitals' occupancy up to date.
  void publish();

  /// Any thread may call this one.
  [[nodiscard]] std::span<const std::unique_ptr<Shard>> shards() const { return shards_; }

  /// Whether the player with that token has a place already.
  [[nodiscard]] bool knows(const std::string& token) const { return members_.contains(token); }

  [[nodiscard]] std::size_t rooms() const { return rooms_.size(); }

 private:
  struct OpenRoom {
    std::size_t shard = 0;
    std::size_t commanders = 0;
    std::size_t watchers = 0;
    std::multiset<std::string> codes;  ///< Of its commanders.
    Time held_until;                   ///< For the friends of whoever opened it with a code.
    std::deque<std::string> leavers;   ///< Their tokens, newest first.
    std::optional<asio::steady_timer> lingers;
  };

  struct Member {
    std::uint64_t id = 0;
    RoomId room{};
    bool watching = false;
    std::string code;

    // Of their newest link.
    asio::ip::address address;
    std::uint64_t admission = 0;
    std::uint64_t instance = 0;
  };

  [[nodiscard]] bool has_space(const OpenRoom& room, bool watching) const;
  [[nodiscard]] std::optional<RoomId> awaited_in(const Greeting& greeting) const;
  std::optional<RoomId> choose_room(const Joining& joining, Time now);
  std::optional<Denial> enrol(const Greeting& greeting, const asio::ip::address& address, Time now);
  void part_with(const std::string& token, std::uint64_t admission);
  void discount(const asio::ip::address& address);
  void close_if_empty(RoomId id);

  asio::io_context* context_;
  const ServerSettings* settings_;
  Port* port_;
  Vitals* vitals_;
  ServerHooks hooks_;
  bool draining_ = false;
  std::uint64_t enrolled_ = 0;
  std::uint64_t joins_ = 0;
  std::map<RoomId, OpenRoom> rooms_;
  std::map<std::string, Member> members_;  ///< By token.
  std::map<asio::ip::address, int> per_address_;
  std::uint32_t rooms_opened_ = 0;
  std::uint64_t admissions_ = 0;
  std::vector<std::unique_ptr<Shard>> shards_;
};

/// What counts as one address for limits: an IPv4 address, or an IPv6 /64.
asio::ip::address household(const asio::ip::address& address);

}  // namespace ironwake
