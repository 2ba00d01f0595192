// Makes an archipelago from a seed.
#pragma once

#include "shared/map/map.hpp"

namespace ironwake {

/// A square sea that looks the same after a half turn, with one body of water, a harbour for each base and
/// three lanes between them. `cells` is even, from 256 to max_map_cells.
Map generate_map(std::uint64_t seed, int cells);

/// The map size that suits a team size.
int default_map_cells(int team_size);

}  // namespace ironwake
