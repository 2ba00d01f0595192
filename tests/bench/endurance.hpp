// The long runs that look for faults and leaks.
#pragma once

#include <cstdint>

namespace ironwake::server {

/// About 5,000 matches, over every team size and map size.
void bench_soaks(std::uint64_t seed);

/// Half an hour of 256 clients that come and go.
void bench_churn();

}  // namespace ironwake::server
