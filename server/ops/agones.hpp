// Talks to the Agones sidecar over its REST SDK, on threads of its own, and tries again until it answers.
#pragma once

#include <functional>
#include <memory>

#include "server/net/server_metrics.hpp"

namespace ironwake::server {

class Agones {
 public:
  /// `retire` is called, on another thread, when the Fleet wants this server gone.
  Agones(std::uint16_t sdk_port, std::shared_ptr<const ServerMetrics> metrics, std::function<void()> retire);

  /// Reports the shutdown.
  ~Agones();
  Agones(const Agones&) = delete;
  Agones& operator=(const Agones&) = delete;

  /// Call when the occupancy has changed.
  void update();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ironwake::server
