// A server's vitals as Prometheus reads them.
#pragma once

#include <string>

#include "server/host/vitals.hpp"

namespace ironwake {

std::string metrics_text(const Vitals& vitals, Time now);

}  // namespace ironwake
