#include "server/ops/metrics_server.hpp"

#include <latch>

#include <fmt/format.h>
#include <httplib.h>

#include "server/ops/metrics.hpp"

namespace ironwake::server {
namespace {

constexpr std::size_t workers = 4;

void answer(const ServerMetrics& metrics, const httplib::Request& request, httplib::Response& response) {
  const auto say = [&](int status, const std::string& text, const char* type = "text/plain") {
    response.status = status;
    response.set_content(text, type);
  };
  const Time now = Clock::now();
  if (request.method != "GET" && request.method != "HEAD") return say(405, "only GET is served\n");
  if (request.path == "/metrics") return say(200, metrics_text(metrics, now), "text/plain; version=0.0.4");
  if (request.path != "/healthz" && request.path != "/readyz")
    return say(404, "try /metrics, /healthz or /readyz\n");
  if (metrics.is_stalled(now)) return say(503, "stalled\n");
  if (request.path == "/readyz" && metrics.occupancy().draining) return say(503, "draining\n");
  say(200, "ok\n");
}

}  // namespace

struct MetricsServer::Parts {
  httplib::Server server;
  std::latch listening{1};
  std::thread thread;
};

MetricsServer::MetricsServer(const Address& address, std::shared_ptr<const ServerMetrics> metrics)
    : parts_(std::make_unique<Parts>()), address_(address) {
  httplib::Server& server = parts_->server;
  // The library's default is SO_REUSEPORT, with which two servers would share the port without a word.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // The library polls a connection that is kept open.
  server.set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_read_timeout(1).set_write_timeout(1);
  // Answering before routing means that no request's body is ever read.
  server.set_pre_routing_handler(
      [metrics = std::move(metrics)](const httplib::Request& request, httplib::Response& response) {
        answer(*metrics, request, response);
        return httplib::Server::HandlerResponse::Handled;
      });
  // stop() does nothing until the server is running, which it is when it asks for its workers.
  server.new_task_queue = [this] {
    parts_->listening.count_down();
    return new httplib::ThreadPool(workers);
  };

  errno = EADDRNOTAVAIL;  // A name that does not resolve sets none.
  const int port = address.port == 0 ? server.bind_to_any_port(address.host) : address.port;
  if (port < 0 || (address.port != 0 && !server.bind_to_port(address.host, port)))
    throw std::system_error(errno, std::generic_category(),
                            fmt::format("HTTP cannot be served at {}", to_string(address)));
  address_.port = static_cast<std::uint16_t>(port);
  parts_->thread = std::thread([&server] { server.listen_after_bind(); });
  parts_->listening.wait();
}

MetricsServer::~MetricsServer() {
  parts_->server.stop();
  parts_->thread.join();
}

}  // namespace ironwake::server
