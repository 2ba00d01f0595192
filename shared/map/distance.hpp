// Measures of a coast as a whole: how far each cell is from the other side, and which water is connected.
#pragma once

#include "shared/core/grid.hpp"

namespace ironwake {

/// For each cell, the exact distance from its centre to the centre of the nearest cell of the other terrain.
Grid<float> cells_across_shore(const Coast& coast);

/// Turns all water into land except the largest body whose cells join edge to edge.
void keep_largest_water(Coast& coast);

}  // namespace ironwake
