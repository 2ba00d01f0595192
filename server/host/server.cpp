#include "server/host/server.hpp"

#include "server/host/door.hpp"

namespace ironwake {

class Server::Parts {
 public:
  explicit Parts(const ServerSettings& settings)
      : port_(context_, settings.bind, settings.port),
        venue_(settings),
        dtls_(
            DtlsContext::for_server(settings.state_dir.empty() ? "" : settings.state_dir / "server-key.pem")),
        lobby_(std::in_place, context_, venue_, port_),
        door_(context_, venue_.settings, dtls_, port_, *lobby_),
        thread_([this] {
          const auto work = asio::make_work_guard(context_);
          context_.run();
        }) {}

  ~Parts() {
    context_.stop();
    thread_.join();
    lobby_.reset();  // Its shards call on the door until they have stopped.
  }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  [[nodiscard]] std::uint16_t port() const { return port_.number(); }
  [[nodiscard]] std::string key() const { return dtls_.fingerprint(); }

 private:
  asio::io_context context_{1};
  Port port_;
  Venue venue_;
  DtlsContext dtls_;
  std::optional<Lobby> lobby_;
  Door door_;
  std::thread thread_;
};

Server::Server(const ServerSettings& settings) : parts_(std::make_unique<Parts>(settings)) {}
Server::~Server() = default;

std::uint16_t Server::port() const { return parts_->port(); }
std::string Server::key() const { return parts_->key(); }

}  // namespace ironwake
