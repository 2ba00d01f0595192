// Standard output with --json: one object a line.
#pragma once

#include <cstdio>

#include "server/ops/json.hpp"

namespace ironwake::server {

inline void print_json(const Json& object) { std::fputs(json_line(object).c_str(), stdout); }

}  // namespace ironwake::server
