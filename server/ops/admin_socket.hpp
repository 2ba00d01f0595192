// The Unix socket between `admin` and a server. A caller sends one line, and reads the answer to its end.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace asio {
class io_context;
}

namespace ironwake::server {

class AdminSocket {
 public:
  using Answer = std::function<std::string(std::string_view request)>;

  /// Only this process's user, and root, can open it. It takes the place of a socket that a crash has left.
  /// `answer` runs on the context's thread. Throws std::runtime_error, in words for a user.
  AdminSocket(asio::io_context& context, const std::filesystem::path& path, Answer answer);
  ~AdminSocket();
  AdminSocket(const AdminSocket&) = delete;
  AdminSocket& operator=(const AdminSocket&) = delete;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

/// Whether a server that this user may command is listening there.
bool admin_is_listening(const std::filesystem::path& path);

/// `request` ends with a newline. Throws std::runtime_error, in words for a user.
std::string ask_admin(const std::filesystem::path& path, const std::string& request);

}  // namespace ironwake::server
