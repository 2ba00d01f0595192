// What a server process costs for each player, beside what other games' servers do.
#pragma once

#include <filesystem>

namespace ironwake::server {

/// What a number of players cost, for each of them.
struct Cost {
  double cpu_us = 0;  ///< A second, like the next.
  double bytes = 0;
  double resident_mib = 0;
  double idle_cpu_us = 0;  ///< A second, in all.
};

/// Teeworlds 0.7.5 with 16 players and DDNet 16.4 with 64, as once measured.
inline constexpr Cost recorded_teeworlds{1254, 4863, 11.6 / 16};
inline constexpr Cost recorded_ddnet{.cpu_us = 2069, .bytes = 37628, .idle_cpu_us = 92};

/// `peers` is a script that takes a number of players and prints a line of JSON. It is run in turn with our
/// own server. If it is empty, the recorded figures stand in.
void bench_serving(const std::filesystem::path& peers, int rounds, int players);

/// Bytes over simulated links, which show what loopback hides.
void bench_bytes();

}  // namespace ironwake::server
