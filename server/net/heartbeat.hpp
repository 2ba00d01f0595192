// Shows that a thread is still taking work, even while it has none.
#pragma once

#include <atomic>

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>

#include "shared/core/clock.hpp"

namespace ironwake::server {

class Heartbeat {
 public:
  /// Keeps `due` at the time of the next beat, which falls into the past if the context's thread is stuck.
  Heartbeat(asio::io_context& context, std::atomic<Time>& due) : timer_(context), due_(&due) { beat(); }

 private:
  void beat() {
    timer_.expires_after(std::chrono::seconds(1));
    due_->store(timer_.expiry());
    timer_.async_wait([this](std::error_code cancelled) {
      if (!cancelled) beat();
    });
  }

  asio::steady_timer timer_;
  std::atomic<Time>* due_;
};

}  // namespace ironwake::server
