#include "shared/udp/udp_network.hpp"

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

namespace ironwake {

UdpNetwork::UdpNetwork() : context_(std::make_unique<asio::io_context>(1)) {}
UdpNetwork::~UdpNetwork() = default;

void UdpNetwork::run_until(Time deadline) {
  // The timer also keeps the loop from returning early when there are no connections.
  const auto due = std::make_shared<bool>(false);
  asio::steady_timer timer(*context_, deadline);
  timer.async_wait([due](std::error_code) { *due = true; });
  context_->restart();
  while (!*due) context_->run_one();
}

}  // namespace ironwake
