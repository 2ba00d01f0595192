// Reaches servers through UDP sockets, with DTLS.
#pragma once

#include "shared/transport/network.hpp"

namespace asio {
class io_context;
}

namespace ironwake {

/// It opens no socket and starts no thread until a server is called or asked.
class UdpNetwork final : public Network {
 public:
  UdpNetwork();
  ~UdpNetwork() override;
  UdpNetwork(const UdpNetwork&) = delete;
  UdpNetwork& operator=(const UdpNetwork&) = delete;

  void run_until(Time deadline) override;
  std::shared_ptr<Transport> make_transport(const Address& server) override;
  std::unique_ptr<ServerQuery> make_query() override;
  [[nodiscard]] std::vector<Address> lan_broadcasts() const override;

  asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<asio::io_context> context_;
};

/// Waits for the answer. Throws std::runtime_error, in words for a user, when there is none.
ServerStatus query_server(const Address& server);

}  // namespace ironwake
