// Single zstd frames.
#pragma once

#include <string>
#include <string_view>

namespace ironwake {

enum class Effort : int { quick = 1, thorough = 9 };

std::string compress(std::string_view bytes, Effort effort);

/// Throws ProtocolError when it is damaged, or would be larger than `max_bytes`.
std::string expand(std::string_view packed, std::size_t max_bytes);

}  // namespace ironwake
