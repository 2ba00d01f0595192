#include "shared/core/version.hpp"

namespace ironwake {

std::string_view version() { return IRONWAKE_VERSION; }

}  // namespace ironwake
