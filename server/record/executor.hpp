// Where work goes that must not hold up a tick.
#pragma once

#include <functional>

namespace ironwake::server {

/// Has jobs done on another thread, one at a time and in order. It is empty where there are no threads: each
/// job is then done by the caller, when it is needed.
using Executor = std::function<void(std::function<void()> job)>;

}  // namespace ironwake::server
