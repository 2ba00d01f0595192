// A server process beside a stand-in for Agones' sidecar, and the health that it reports.
#include <condition_variable>
#include <csignal>

#include <gmock/gmock.h>
#include <httplib.h>

#include "server/ops/agones.hpp"
#include "server/ops/json.hpp"
#include "server/ops/metrics_server.hpp"
#include "tests/server/ops/server_process.hpp"

namespace ironwake::server {
namespace {

/// Behaves as `sdk-server --local` does: a POST needs a body, integers come as strings, a counter must stay
/// within its capacity, and a watch gets a line at once and for each change of state, but none for a counter.
class Sidecar {
 public:
  Sidecar() : port_(static_cast<std::uint16_t>(server_.bind_to_any_port("127.0.0.1"))) {
    server_.set_keep_alive_max_count(1);
    server_.Post("/(ready|allocate|shutdown|health)", [this](const httplib::Request& request,
                                                             httplib::Response& response) {
      const std::map<std::string, std::string> states{
          {"/ready", "Ready"}, {"/allocate", "Allocated"}, {"/shutdown", "Shutdown"}};
      response.status = request.body.empty() ? 400 : starting ? 503 : 200;
      if (response.status != 200) return void(++refused);
      request.path == "/health" ? void(++pings) : change("/status/state", states.at(request.path));
    });
    server_.Patch("/v1beta1/counters/players",
                  [this](const httplib::Request& request, httplib::Response& response) {
                    const Json body = Json::parse(request.body);
                    if (body.at("count") < 0 || body.at("count") > body.at("capacity"))
                      return void(response.status = 500);
                    const std::lock_guard lock(mutex_);
                    resource_["status"]["counters"]["players"] = {{"count", body["count"].dump()},
                                                                  {"capacity", body["capacity"].dump()}};
                  });
    server_.Get("/watch/gameserver", [this](const httplib::Request&, httplib::Response& response) {
      response.set_chunked_content_provider(
          "application/json", [this, seen = -1](std::size_t, httplib::DataSink& sink) mutable {
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [&] { return seen != version_; });
            seen = version_;
            const std::string line = json_line({{"result", resource_}});
            return sink.write(line.data(), 9) && sink.write(line.data() + 9, line.size() - 9);
          });
    });
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    eventually([this] { return server_.is_running(); });
  }

  ~Sidecar() {
    server_.stop();
    change("/status/state", "Shutdown");
    thread_.join();
  }
  Sidecar(const Sidecar&) = delete;
  Sidecar& operator=(const Sidecar&) = delete;

  void change(const char* pointer, const std::string& value) {
    const std::lock_guard lock(mutex_);
    resource_[Json::json_pointer(pointer)] = value;
    ++version_;
    changed_.notify_all();
  }

  /// Waits for a state and counter such as "Ready 0/8".
  bool shows(const std::string& wanted) {
    return eventually([&] {
      const std::lock_guard lock(mutex_);
      const Json& counter = resource_["status"]["counters"]["players"];
      return wanted == resource_["status"].value("state", "") + ' ' + counter.value("count", "") + '/' +
                           counter.value("capacity", "");
    });
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] std::string variable() const { return "AGONES_SDK_HTTP_PORT=" + std::to_string(port_); }

  std::atomic<bool> starting = false;
  std::atomic<int> refused = 0;
  std::atomic<int> pings = 0;

 private:
  httplib::Server server_;
  std::uint16_t port_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int version_ = 0;
  Json resource_ =
      Json::parse(R"({"object_meta": {"annotations": {}, "labels": {"ironwake/retiring": "false"}},
      "spec": {"health": {"period_seconds": 1}},
      "status": {"state": "Scheduled", "players": null, "counters": {"players": {"count": "0", "capacity": "256"}}}})");
  std::thread thread_;
};

TEST(UnderAgones, AServerIsReadyThenInUseThenBackInThePool) {
  Sidecar sidecar;
  sidecar.starting = true;
  const Scratch folder;
  ServerProcess server(folder, {sidecar.variable(), "IRONWAKE_MAX_MATCHES=4"});
  ASSERT_TRUE(eventually([&] { return sidecar.refused > 1; }));
  sidecar.starting = false;
  ASSERT_TRUE(sidecar.shows("Ready 0/8"));
  {
    Guest ada(server, "Ada");
    ASSERT_TRUE(ada.is_seated());
    EXPECT_TRUE(sidecar.shows("Allocated 1/8"));
  }
  EXPECT_TRUE(sidecar.shows("Ready 0/8"));
  EXPECT_GT(sidecar.pings, 0);
  server.process.signal(SIGTERM);
  EXPECT_EQ(server.process.finish(), 0);
  EXPECT_TRUE(sidecar.shows("Shutdown 0/8"));
}

TEST(UnderAgones, AServerThatAnUpdateReplacedDrainsAndShutsDown) {
  Sidecar sidecar;
  const Scratch folder;
  ServerProcess server(folder, {sidecar.variable(), "IRONWAKE_MAX_MATCHES=4"});
  {
    Guest ada(server, "Ada");
    ASSERT_TRUE(ada.is_seated());
    sidecar.change("/object_meta/labels/ironwake~1retiring", "true");
    EXPECT_TRUE(sidecar.shows("Allocated 1/1"));
    EXPECT_TRUE(ada.hears("This server will shut down when this match ends."));
  }
  EXPECT_EQ(server.process.finish(), 0);
}

TEST(AStalledTick, FailsTheHealthChecksUntilItIsPlayed) {
  const auto metrics = std::make_shared<ServerMetrics>(2);
  metrics->next_ticks[1] = Clock::now() - 2 * stall_limit;
  const MetricsServer monitor({"127.0.0.1", 0}, metrics);
  httplib::Client client("127.0.0.1", monitor.address().port);
  Sidecar sidecar;
  const Agones agones(sidecar.port(), metrics, [] {});
  ASSERT_TRUE(sidecar.shows("Ready 0/0"));
  EXPECT_EQ(sidecar.pings, 0);
  EXPECT_EQ(client.Get("/healthz")->status, 503);
  EXPECT_EQ(client.Get("/readyz")->status, 503);

  metrics->next_ticks[1] = Time::max();
  EXPECT_EQ(client.Get("/healthz")->status, 200);
  EXPECT_TRUE(eventually([&] { return sidecar.pings > 0; }));
  EXPECT_EQ(client.Get("/helthz")->status, 404) << "a misspelt probe must not pass";
  EXPECT_EQ(client.Post("/healthz")->status, 405);
}

}  // namespace
}  // namespace ironwake::server
