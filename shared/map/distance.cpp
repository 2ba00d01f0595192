#include "shared/map/distance.hpp"

#include <algorithm>
#include <cmath>

namespace ironwake {
namespace {

/// Stands for "there is none", and still fits an int when squared.
constexpr int far_cells = 8192;

/// The distance to the other terrain within each cell's own column.
Grid<int> column_distances(const Coast& coast) {
  Grid<int> gap(coast.width(), coast.height(), far_cells);
  const auto extend = [&](int y, int from_y) {
    for (int x = 0; x < coast.width(); ++x) {
      const int through = coast[{x, y}] == coast[{x, from_y}] ? gap[{x, from_y}] + 1 : 1;
      gap[{x, y}] = std::min(gap[{x, y}], through);
    }
  };
  for (int y = 1; y < coast.height(); ++y) extend(y, y - 1);
  for (int y = coast.height() - 2; y >= 0; --y) extend(y, y + 1);
  return gap;
}

/// One column's squared distance, as a function of x along a row.
struct Parabola {
  int x = 0;
  int offset = 0;         ///< x squared plus the column's distance squared.
  float lowest_from = 0;  ///< Where it becomes the lowest.
};

/// Adds a parabola at the right of a lower envelope, dropping those that it hides.
void add_parabola(std::vector<Parabola>& envelope, int x, int gap) {
  Parabola added{x, x * x + gap * gap, -far_cells};
  for (; !envelope.empty(); envelope.pop_back()) {
    const Parabola& last = envelope.back();
    added.lowest_from = static_cast<float>(added.offset - last.offset) / static_cast<float>(2 * (x - last.x));
    if (added.lowest_from > last.lowest_from) break;
  }
  envelope.push_back(added);
}

/// Marks the body of water that holds `start` as land, and returns its cells.
std::vector<Cell> drain(Coast& coast, Cell start) {
  std::vector<Cell> body{start};
  coast[start] = Ground::land;
  for (std::size_t next = 0; next < body.size(); ++next) {
    const auto [x, y] = body[next];
    for (const Cell beside : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) {
      if (!coast.contains(beside) || coast[beside] == Ground::land) continue;
      coast[beside] = Ground::land;
      body.push_back(beside);
    }
  }
  return body;
}

}  // namespace

Grid<float> cells_across_shore(const Coast& coast) {
  const Grid<int> gap = column_distances(coast);
  Grid<float> across(coast.width(), coast.height());
  std::vector<Parabola> envelope;
  for (int y = 0; y < coast.height(); ++y) {
    // Each run of one terrain is solved alone: the cells that end it are nearer than anything beyond them.
    for (int first = 0, end = 0; first < coast.width(); first = end) {
      envelope.clear();
      if (first > 0) add_parabola(envelope, first - 1, 0);
      for (; end < coast.width() && coast[{end, y}] == coast[{first, y}]; ++end) {
        add_parabola(envelope, end, gap[{end, y}]);
      }
      if (end < coast.width()) add_parabola(envelope, end, 0);

      std::size_t lowest = 0;
      for (int x = first; x < end; ++x) {
        while (lowest + 1 < envelope.size() && envelope[lowest + 1].lowest_from <= static_cast<float>(x))
          ++lowest;
        across[{x, y}] =
            std::sqrt(static_cast<float>(envelope[lowest].offset + x * (x - 2 * envelope[lowest].x)));
      }
    }
  }
  return across;
}

void keep_largest_water(Coast& coast) {
  std::vector<Cell> largest;
  coast.each_cell([&](Cell cell) {
    if (coast[cell] == Ground::land) return;
    std::vector<Cell> body = drain(coast, cell);
    if (body.size() > largest.size()) largest = std::move(body);
  });
  for (const Cell cell : largest) coast[cell] = Ground::water;
}

}  // namespace ironwake
