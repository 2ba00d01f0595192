// A state is one datagram. libsystemd would add six libraries to the container image to send it.
#include "server/ops/systemd.hpp"

#include <cstddef>
#include <cstdlib>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace ironwake::server {

void notify_systemd(std::string_view state) {
  const char* variable = std::getenv("NOTIFY_SOCKET");
  const std::string_view path = variable != nullptr ? variable : "";
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  if (path.empty() || path.size() >= sizeof address.sun_path) return;
  path.copy(address.sun_path, path.size());
  if (path[0] == '@') address.sun_path[0] = '\0';  // The abstract namespace.
  const int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  sendto(sender, state.data(), state.size(), MSG_DONTWAIT, reinterpret_cast<const sockaddr*>(&address),
         static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + path.size()));
  close(sender);
}

std::optional<std::chrono::microseconds> watchdog_period() {
  const char* variable = std::getenv("WATCHDOG_USEC");
  const std::chrono::microseconds limit(variable != nullptr ? std::strtoll(variable, nullptr, 10) : 0);
  if (limit.count() <= 0) return std::nullopt;
  return limit / 4;
}

}  // namespace ironwake::server
