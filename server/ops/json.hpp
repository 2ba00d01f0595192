// JSON as logs, the admin socket and Agones take it: one object on a line.
#pragma once

#include <nlohmann/json.hpp>

namespace ironwake::server {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
inline std::string json_line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace ironwake::server
