// Deals with strangers: answers status queries, and shakes hands with players until the lobby can take them.
// It runs on a thread apart from the matches, so that a crowd at the door makes no tick late.
#pragma once

#include "server/host/lobby.hpp"

namespace ironwake {

class Door {
 public:
  Door(asio::io_context& context, const ServerSettings& settings, const DtlsContext& dtls, Port& port,
       Lobby& lobby, Vitals& vitals);

 private:
  void take_strangers();
  void answer_query(const Path& path, std::string_view datagram, Time arrived) const;
  void challenge(const Path& path, std::string_view datagram, Time now);
  void shake_hands(const std::shared_ptr<Link>& link, std::string_view datagram);
  std::optional<Denial> let_in(Greeting greeting, const std::shared_ptr<Link>& link);
  void charge(const Path& path, Duration cost);
  void keep_retrying();

  const ServerSettings* settings_;
  const DtlsContext* dtls_;
  Port* port_;
  Lobby* lobby_;
  Vitals* vitals_;
  asio::steady_timer timer_;
  bool retrying_ = false;
  std::uint64_t instance_ = secret_number();
  std::map<asio::ip::address, Allowance> allowances_;  ///< Of households that have lately shaken hands.
  std::shared_ptr<Link> listener_;
  std::unordered_map<asio::ip::udp::endpoint, std::shared_ptr<Link>>
      callers_;  ///< Proven, and not yet admitted.
};

}  // namespace ironwake
