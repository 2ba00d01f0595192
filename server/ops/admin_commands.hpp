// Carries out the commands of `admin`.
#pragma once

#include <functional>

#include "server/net/server.hpp"
#include "server/net/server_metrics.hpp"
#include "server/ops/ban_store.hpp"
#include "server/ops/config.hpp"

namespace ironwake::server {

/// What the commands act on.
struct AdminContext {
  Server* server = nullptr;
  BanStore* bans = nullptr;
  const ServerConfig* config = nullptr;
  Time started;

  /// Both return what they did, in words. With no limit, a drain takes the configured one.
  std::function<std::string(std::optional<std::chrono::seconds> limit)> drain;
  std::function<std::string()> reload;
};

/// The request is {"command", "subject", "kind", "reason", "for"}, all texts. The answer holds "fields"
/// (an object), "rows" (a list of them), or "error" with "bad_input".
std::string answer_admin(const AdminContext& admin, std::string_view request);

BanCheck ban_check_for(BanList bans);

}  // namespace ironwake::server
