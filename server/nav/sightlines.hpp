// Which headlands a shortest route can make for next, from a headland or from any point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/nav/corner_search.hpp"
#include "server/nav/lists.hpp"

namespace ironwake::server::nav {

/// A headland, and the side on which a ship passes it.
class Passing {
 public:
  Passing() = default;
  Passing(Index corner, Side side) : number_(2 * corner + static_cast<Index>(side)) {}

  [[nodiscard]] Index corner() const { return number_ / 2; }
  [[nodiscard]] Side side() const { return static_cast<Side>(number_ % 2); }
  [[nodiscard]] Index number() const { return number_; }

 private:
  Index number_ = none;
};

/// A direction in whole cells.
struct CellOffset {
  std::int16_t x = 0;
  std::int16_t y = 0;
};

/// A cone of the rays that graze a headland.
struct Beam {
  CellOffset origin;
  CellOffset left;
  CellOffset right;
  Index corner = none;
};

/// These keep set-up and memory linear where thousands of small islands see one another.
struct TableLimits {
  std::size_t beams = 1'000'000;

  // How many edges rays may cross while finding the legs: a fixed number, and more for each corner.
  std::size_t leg_crossings = 4'000'000;
  std::size_t leg_crossings_per_corner = 200;
};

/// What each headland sees along the rays that graze it. A table that would pass its limit is left empty.
struct Sightlines {
  Sightlines(const Mesh& mesh, TableLimits limits);

  [[nodiscard]] std::size_t memory_bytes() const { return legs.memory_bytes() + beams.memory_bytes(); }

  Lists<Passing> legs;  ///< For each Passing, the far ends of the legs that graze both their headlands.
  Lists<Beam> beams;    ///< For each edge, the beams that enter its triangle by it.
};

/// Answers from Sightlines where it can, and otherwise looks. An answer lasts until the next question.
class Spyglass {
 public:
  Spyglass(const Mesh& mesh, const Sightlines& sightlines)
      : mesh_(&mesh), sightlines_(&sightlines), corner_search_(mesh) {}

  std::span<const Passing> legs_from(Passing passing);

  /// The headlands that rays of this cone graze.
  std::span<const Index> headlands_in(Point eye, const Cone& cone);

 private:
  const Mesh* mesh_;
  const Sightlines* sightlines_;
  CornerSearch corner_search_;
  std::vector<Passing> legs_;
  std::vector<Index> headlands_;
};

}  // namespace ironwake::server::nav
