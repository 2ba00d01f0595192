// Serves /metrics, /healthz and /readyz. Its threads sleep until a request comes, and never wait for a
// match's.
#pragma once

#include <memory>

#include "server/host/vitals.hpp"
#include "shared/net/address.hpp"

namespace ironwake {

class Monitor {
 public:
  /// Returns once it is listening. Throws std::runtime_error, in words for a user.
  Monitor(const Address& address, std::shared_ptr<const Vitals> vitals);
  ~Monitor();
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;

  [[nodiscard]] const Address& address() const { return address_; }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  Address address_;
};

}  // namespace ironwake
