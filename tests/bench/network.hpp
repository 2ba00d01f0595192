// Play over real sockets when the link is bad or a client is hostile, and the speed of replays.
#pragma once

namespace ironwake::server {

void bench_network();
void bench_flood();
void bench_replays();

}  // namespace ironwake::server
