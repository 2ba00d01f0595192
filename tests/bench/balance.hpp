// Whether the game is fair, decisive, and won by playing better.
#pragma once

#include <cstdint>

namespace ironwake::server {

void bench_balance(std::uint64_t seed);

}  // namespace ironwake::server
