#include "server/in_process/in_process_transport.hpp"

#include <spdlog/spdlog.h>

#include "server/in_process/memory_link.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake::server {
namespace {

class InProcessTransport final : public Transport {
 public:
  explicit InProcessTransport(const ServerSettings& settings)
      : assets_(settings), room_(assets_, secret_number()) {
    link_.transmit = [this](std::string_view packet) { down_.emplace_back(packet); };
  }

  void start(Listener& listener) override { listener_ = &listener; }
  void send(std::string_view packet) override { up_.emplace_back(packet); }
  void close() override { listener_ = nullptr; }

  /// Both ends are told the time at which a tick was due, so the rate of frames never looks like jitter.
  void poll(Time now) override {
    if (listener_ == nullptr) return;
    if (!due_) listener_->opened("", now);
    if (!due_ || now - *due_ > longest_catch_up) due_ = now;
    for (; listener_ != nullptr && *due_ <= now; *due_ += tick_period) {
      listener_->speak(*due_);
      play(*due_);
      for (const std::string& packet : std::exchange(down_, {})) {
        if (listener_ != nullptr) listener_->receive(packet, *due_);
      }
    }
  }

 private:
  void play(Time now) {
    try {
      for (const std::string& packet : std::exchange(up_, {})) link_.receive(room_, packet, now);
      room_.tick(now);
    } catch (const std::exception& error) {
      spdlog::error("A match failed, and has been ended: {}", error.what());
      down_ = {refusal_packet({link_.player ? PhraseId::match_failed : PhraseId::match_could_not_start})};
    }
  }

  ServerAssets assets_;
  Room room_;
  MemoryLink link_;
  Listener* listener_ = nullptr;  ///< Null once it is closed.
  std::optional<Time> due_;       ///< Of the next tick.
  std::vector<std::string> up_;
  std::vector<std::string> down_;
};

}  // namespace

std::shared_ptr<Transport> make_in_process_transport(const ServerSettings& settings) {
  return std::make_shared<InProcessTransport>(settings);
}

}  // namespace ironwake::server
