// Decides which room each player goes to, and when rooms open and close.
#pragma once

#include <set>

#include "server/net/server.hpp"
#include "server/net/shard.hpp"

namespace ironwake::server {

struct Rejection {
  RejectReason cause = RejectReason::protocol;
  Phrase why;  ///< For the player.
};

/// Belongs to the acceptor's thread.
class Lobby {
 public:
  Lobby(asio::io_context& context, const ServerSettings& settings, ServerAssets& assets, UdpSocket& socket,
        ServerMetrics& metrics, ServerHooks hooks);

  /// Hands a player and their link to a shard, or returns why not.
  std::optional<Rejection> admit(JoinRequest request, const std::shared_ptr<DtlsPeer>& peer);

  /// Passes on a packet from an unknown port, if there is a player at its address.
  void offer_stray(const Datagrams::Item& item, std::string_view datagram) const;

  /// Why nobody at that address may come in, if that is so.
  [[nodiscard]] std::optional<Rejection> ban_for(const asio::ip::address& address) const;
  void set_ban_check(BanCheck ban_check) { hooks_.ban_check = std::move(ban_check); }

  void drain();

  /// Brings the metrics' occupancy up to date.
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
  [[nodiscard]] std::optional<RoomId> awaited_in(const JoinRequest& request) const;
  std::optional<RoomId> choose_room(const JoinOptions& joining, Time now);
  std::optional<Rejection> add_member(const JoinRequest& request, const asio::ip::address& address, Time now);
  void remove_member(const std::string& token, std::uint64_t admission);
  void release_address(const asio::ip::address& address);
  void close_if_empty(RoomId id);

  asio::io_context* context_;
  const ServerSettings* settings_;
  UdpSocket* socket_;
  ServerMetrics* metrics_;
  ServerHooks hooks_;
  bool draining_ = false;
  std::uint64_t members_added_ = 0;
  std::uint64_t joins_ = 0;
  std::map<RoomId, OpenRoom> rooms_;
  std::map<std::string, Member> members_;  ///< By token.
  std::map<asio::ip::address, int> per_address_;
  std::uint32_t rooms_opened_ = 0;
  std::uint64_t admissions_ = 0;
  std::vector<std::unique_ptr<Shard>> shards_;
};

/// What counts as one address for limits: an IPv4 address, or an IPv6 /64.
asio::ip::address address_group(const asio::ip::address& address);

}  // namespace ironwake::server
