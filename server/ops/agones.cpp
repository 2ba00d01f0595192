#include "server/ops/agones.hpp"

#include <condition_variable>
#include <future>

#include <httplib.h>
#include <spdlog/spdlog.h>

#include "server/ops/agones_state.hpp"
#include "server/ops/json.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

constexpr const char* sidecar_host = "127.0.0.1";
constexpr const char* json_type = "application/json";
constexpr std::chrono::seconds retry_period = 1s;
constexpr std::size_t max_news_bytes = std::size_t{4} << 20U;

/// What is at a JSON pointer, or `fallback` when a part of the way is missing or null.
template <class Value>
Value field(const Json& root, const char* pointer, Value fallback) {
  const Json::json_pointer where(pointer);
  return root.contains(where) ? root.at(where).get<Value>() : fallback;
}

/// The SDK writes 64-bit integers as strings.
std::int64_t integer(const Json& root, const char* pointer) {
  return std::stoll(field<std::string>(root, pointer, "0"));
}

}  // namespace

class Agones::Parts {
 public:
  Parts(std::uint16_t port, std::shared_ptr<const ServerMetrics> metrics, std::function<void()> retire)
      : metrics_(std::move(metrics)),
        retire_(std::move(retire)),
        caller_(sidecar_host, port),
        watcher_(sidecar_host, port) {
    caller_.set_keep_alive(true);
    caller_.set_tcp_nodelay(true);
    caller_.set_connection_timeout(retry_period);
    caller_.set_read_timeout(retry_period);
    watcher_.set_connection_timeout(retry_period);
    watcher_.set_read_timeout(24h);
    reporting_ = std::async(std::launch::async, [this] { report(); });
    watching_ = std::async(std::launch::async, [this] { watch(); });
  }

  ~Parts() {
    nudge([this] { stopping_ = true; });
    reporting_.wait();
    post("/shutdown");
    // stop() breaks only a request that has begun.
    do {
      watcher_.stop();
    } while (watching_.wait_for(10ms) != std::future_status::ready);
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  void nudge(const std::function<void()>& change) {
    const std::lock_guard lock(mutex_);
    change();
    nudged_ = true;
    wake_.notify_all();
  }

 private:
  /// Logs only the first of a run of failures.
  bool succeeded(std::string_view call, const httplib::Result& result) {
    const bool good = result && result->status == 200;
    if (!good && !failing_) {
      spdlog::warn("Agones did not take {}, and will be asked again: {:?}", call,
                   result ? result->body : httplib::to_string(result.error()));
    }
    failing_ = failing_ || !good;
    return good;
  }

  bool post(const char* path) { return succeeded(path, caller_.Post(path, "{}", json_type)); }

  /// Returns the part that Agones did not take.
  AgonesState::Duty tell(AgonesState::Duty duty) {
    if (duty.counter) {
      const char* path = "/v1beta1/counters/players";
      const Json body{{"count", duty.counter->count}, {"capacity", duty.counter->capacity}};
      if (succeeded(path, caller_.Patch(path, body.dump(), json_type))) duty.counter.reset();
    }
    if (const bool ready = duty.state == AgonesState::State::ready;
        duty.state && post(ready ? "/ready" : "/allocate")) {
      spdlog::info("Told Agones that this server is {}", ready ? "ready" : "in use");
      duty.state.reset();
    }
    return duty;
  }

  /// Each ping also brings a look at the places that are held, so those need no timer.
  void report() {
    Time pinged;
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      nudged_ = false;
      const Time now = Clock::now();
      const AgonesState::Duty duty = state_.take_duty(metrics_->occupancy(), now);
      const bool ping = now >= pinged + ping_period_;
      lock.unlock();
      if (ping) pinged = now;
      const bool heard = !ping || metrics_->is_stalled(now) || post("/health");
      const AgonesState::Duty left = tell(duty);
      lock.lock();
      state_.failed(left);
      if (!heard) pinged = {};
      if (!heard || left.state || left.counter) {
        wake_.wait_for(lock, retry_period, [this] { return stopping_; });
        continue;
      }
      failing_ = false;
      if (!duty.state) wake_.wait_until(lock, pinged + ping_period_, [this] { return nudged_; });
    }
  }

  void take_news(std::string_view line) {
    const Json root = Json::parse(line).at("result");
    GameServerNews news{field<std::string>(root, "/status/state", ""),
                        field<std::string>(root, "/object_meta/annotations/agones.dev~1last-allocated", "")};
    if (root.contains(Json::json_pointer("/status/counters/players")))
      news.counter = {integer(root, "/status/counters/players/count"),
                      integer(root, "/status/counters/players/capacity")};
    const std::chrono::seconds period(field(root, "/spec/health/period_seconds", 0));
    nudge([&] {
      state_.observe(news, Clock::now());
      if (period > 0s) ping_period_ = std::min<Duration>(Duration(period) / 2, 10s);
    });
    if (field<std::string>(root, "/object_meta/labels/ironwake~1retiring", "") == "true") retire_();
  }

  void watch() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      lock.unlock();
      std::string text;
      watcher_.Get("/watch/gameserver", [&](const char* bytes, std::size_t size) {
        text.append(bytes, size);
        for (std::size_t end = 0; (end = text.find('\n')) != std::string::npos; text.erase(0, end + 1)) {
          try {
            take_news(std::string_view(text).substr(0, end));
          } catch (const std::exception& error) {
            spdlog::debug("Agones sent something other than a GameServer: {}", error.what());
          }
        }
        return text.size() < max_news_bytes;
      });
      lock.lock();
      wake_.wait_for(lock, retry_period, [this] { return stopping_; });
    }
  }

  std::shared_ptr<const ServerMetrics> metrics_;
  std::function<void()> retire_;
  httplib::Client caller_;
  httplib::Client watcher_;
  bool failing_ = false;

  std::mutex mutex_;
  std::condition_variable wake_;
  AgonesState state_;
  Duration ping_period_ = 2s;
  bool nudged_ = false;
  bool stopping_ = false;

  std::future<void> reporting_;
  std::future<void> watching_;
};

Agones::Agones(std::uint16_t sdk_port, std::shared_ptr<const ServerMetrics> metrics,
               std::function<void()> retire)
    : parts_(std::make_unique<Parts>(sdk_port, std::move(metrics), std::move(retire))) {}

Agones::~Agones() = default;

void Agones::update() {
  parts_->nudge([] {});
}

}  // namespace ironwake::server
