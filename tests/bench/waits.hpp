// How long the work that someone waits for takes, small and large.
#pragma once

namespace ironwake::server {

void bench_ticks();
void bench_joining();

}  // namespace ironwake::server
