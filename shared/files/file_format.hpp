// Names the format of a file from its first bytes, so that an error can say what was given by mistake.
#pragma once

#include <string_view>

namespace ironwake {

inline constexpr std::string_view replay_format_name = "Ironwake replay";

/// Such as "PNG" or "ZIP". Empty for plain text, and for a format that is not known.
std::string_view binary_format(std::string_view bytes);

}  // namespace ironwake
