// Standard output with --json: one object a line.
#pragma once

#include <cstdio>

#include <nlohmann/json.hpp>

namespace ironwake {

using Json = nlohmann::ordered_json;

inline void print_json(const Json& object) {
  std::puts(object.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace ironwake
