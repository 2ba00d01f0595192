#include "server/ops/admin_socket.hpp"

#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/read.hpp>
#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <fmt/format.h>

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using Local = asio::local::stream_protocol;

constexpr std::size_t max_request_bytes = 8192;

/// Long enough for a reload to load its maps.
constexpr std::chrono::seconds patience = 30s;

Local::endpoint endpoint_at(const std::filesystem::path& path) {
  constexpr std::size_t longest = sizeof(sockaddr_un::sun_path) - 1;
  if (path.native().size() <= longest) return {path.native()};
  throw std::runtime_error(
      fmt::format("{}: a socket's path can have at most {} bytes; set admin_socket", path.string(), longest));
}

std::error_code knock(const std::filesystem::path& path) {
  asio::io_context context;
  std::error_code error;
  Local::socket(context).connect(endpoint_at(path), error);
  return error;
}

struct Call {
  Local::socket socket;
  asio::steady_timer deadline;
  std::string text;
};

}  // namespace

class AdminSocket::Listener {
 public:
  Listener(asio::io_context& context, const std::filesystem::path& path, Answer answer)
      : path_(path), answer_(std::move(answer)), acceptor_(context, Local()), pause_(context) {
    const Local::endpoint endpoint = endpoint_at(path);
    if (path.has_parent_path()) create_directories(path.parent_path());
    if (is_socket(path) && knock(path).value() == ECONNREFUSED) remove(path);
    std::error_code error;
    acceptor_.bind(endpoint, error);
    if (error)
      throw std::runtime_error(
          fmt::format("{}: the admin socket cannot be made: {}", path.string(), error.message()));
    // Nobody can connect before listen(), so there is no moment at which others are let in.
    permissions(path, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    acceptor_.listen();
    accept();
  }

  ~Listener() { unlink(path_.c_str()); }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

 private:
  void accept() {
    acceptor_.async_accept([this](std::error_code error, Local::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (!error)
        serve(std::make_shared<Call>(
            Call{std::move(socket), asio::steady_timer(pause_.get_executor(), patience)}));
      // Out of descriptors, accept() fails at once, and must not spin.
      pause_.expires_after(error ? 1s : 0s);
      pause_.async_wait([this](std::error_code cancelled) {
        if (!cancelled) accept();
      });
    });
  }

  void serve(const std::shared_ptr<Call>& call) {
    call->deadline.async_wait([weak = std::weak_ptr(call)](std::error_code) {
      if (const std::shared_ptr<Call> slow = weak.lock()) slow->socket.close();
    });
    asio::async_read_until(call->socket, asio::dynamic_buffer(call->text, max_request_bytes), '\n',
                           [this, call](std::error_code error, std::size_t size) {
                             if (error) return;
                             call->text = answer_(std::string_view(call->text).substr(0, size));
                             asio::async_write(call->socket, asio::buffer(call->text),
                                               [call](std::error_code, std::size_t) {});
                           });
  }

  std::filesystem::path path_;
  Answer answer_;
  Local::acceptor acceptor_;
  asio::steady_timer pause_;
};

AdminSocket::AdminSocket(asio::io_context& context, const std::filesystem::path& path, Answer answer)
    : listener_(std::make_unique<Listener>(context, path, std::move(answer))) {}

AdminSocket::~AdminSocket() = default;

bool admin_is_listening(const std::filesystem::path& path) { return !knock(path); }

std::string ask_admin(const std::filesystem::path& path, const std::string& request) {
  const auto failure = [&](const std::string& why) { return std::runtime_error(path.string() + ": " + why); };
  if (request.size() > max_request_bytes) throw failure("the command is too long");
  asio::io_context context;
  Local::socket socket(context);
  std::error_code error;
  socket.connect(endpoint_at(path), error);
  if (error) {
    throw failure(error.value() == EACCES ? "only the server's user, or root, may command it"
                                          : "no server is listening there");
  }
  asio::write(socket, asio::buffer(request));
  std::string answer;
  asio::async_read(socket, asio::dynamic_buffer(answer), [](std::error_code, std::size_t) {});
  context.run_for(patience);
  if (!answer.ends_with('\n')) throw failure("the server did not answer");
  return answer;
}

}  // namespace ironwake::server
