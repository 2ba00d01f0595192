// What the server costs: a tick, and a player-second of CPU and bytes.
#pragma once

namespace ironwake {

void bench_ticks();

/// Starts servers in child processes, so call it before this process has other threads.
void bench_serving();

void bench_bytes();

}  // namespace ironwake
