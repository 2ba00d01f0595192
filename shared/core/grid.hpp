// A rectangle of cells, stored row by row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ironwake {

struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
};

template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(int width, int height, T fill = {})
      : width_(width),
        height_(height),
        cells_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), fill) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
  }

  T& operator[](Cell cell) { return cells_[offset(cell)]; }
  const T& operator[](Cell cell) const { return cells_[offset(cell)]; }

  [[nodiscard]] std::span<T> cells() { return cells_; }
  [[nodiscard]] std::span<const T> cells() const { return cells_; }

  /// Calls `visit(Cell)` on each cell, in storage order.
  template <class Visit>
  void each_cell(Visit visit) const {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) visit(Cell{x, y});
    }
  }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  [[nodiscard]] std::size_t offset(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(cell.x);
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<T> cells_;
};

enum class Ground : std::uint8_t { water, land };

/// Which cells are land.
using Coast = Grid<Ground>;

}  // namespace ironwake
