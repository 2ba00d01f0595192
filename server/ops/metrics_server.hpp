// Serves /metrics, /healthz and /readyz. Its threads sleep until a request comes, and never wait for a
// match's.
#pragma once

#include <memory>

#include "server/net/server_metrics.hpp"
#include "shared/transport/address.hpp"

namespace ironwake::server {

class MetricsServer {
 public:
  /// Returns once it is listening. Throws std::runtime_error, in words for a user.
  MetricsServer(const Address& address, std::shared_ptr<const ServerMetrics> metrics);
  ~MetricsServer();
  MetricsServer(const MetricsServer&) = delete;
  MetricsServer& operator=(const MetricsServer&) = delete;

  [[nodiscard]] const Address& address() const { return address_; }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  Address address_;
};

}  // namespace ironwake::server
