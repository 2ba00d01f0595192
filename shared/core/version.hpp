// Which release this is.
#pragma once

#include <string_view>

namespace ironwake {

std::string_view version();

}  // namespace ironwake
