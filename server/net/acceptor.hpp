// Takes datagrams from unknown senders: answers status queries, and shakes hands with players until the lobby
// can take them. It runs on a thread apart from the matches, so that a crowd of new players makes no tick
// late.
#pragma once

#include "server/net/lobby.hpp"

namespace ironwake::server {

class Acceptor {
 public:
  Acceptor(asio::io_context& context, const ServerSettings& settings, const DtlsContext& dtls,
           UdpSocket& socket, Lobby& lobby, ServerMetrics& metrics);

 private:
  void handle_unknown_senders();
  void answer_query(const Path& path, std::string_view datagram, Time arrived) const;
  void begin_handshake(const Path& path, std::string_view datagram, Time now);
  void continue_handshake(const std::shared_ptr<DtlsPeer>& peer, std::string_view datagram);
  std::optional<Rejection> authorize(JoinRequest request, const std::shared_ptr<DtlsPeer>& peer);
  void charge(const Path& path, Duration cost);
  void keep_retrying();

  const ServerSettings* settings_;
  const DtlsContext* dtls_;
  UdpSocket* socket_;
  Lobby* lobby_;
  ServerMetrics* metrics_;
  asio::steady_timer timer_;
  bool retrying_ = false;
  std::uint64_t instance_ = secret_number();
  std::map<asio::ip::address, RateLimiter> limiters_;  ///< Of address groups that have lately shaken hands.
  std::shared_ptr<DtlsPeer> listener_;
  std::unordered_map<asio::ip::udp::endpoint, std::shared_ptr<DtlsPeer>>
      handshakes_;  ///< Proven, and not yet admitted.
};

}  // namespace ironwake::server
