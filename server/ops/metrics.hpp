// A server's metrics as Prometheus reads them.
#pragma once

#include <string>

#include "server/net/server_metrics.hpp"

namespace ironwake::server {

std::string metrics_text(const ServerMetrics& metrics, Time now);

}  // namespace ironwake::server
