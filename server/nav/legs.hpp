// The straight legs between headlands that a shortest route can use: those that graze both their ends.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "server/nav/lookout.hpp"

namespace ironwake::nav {

/// A headland, and the side on which a ship passes it.
class Passing {
 public:
  Passing(Index corner, Side side) : number_(2 * corner + static_cast<Index>(side)) {}

  [[nodiscard]] Index corner() const { return number_ / 2; }
  [[nodiscard]] Side side() const { return static_cast<Side>(number_ % 2); }
  [[nodiscard]] Index number() const { return number_; }

 private:
  Index number_;
};

/// Appends the far end of each leg that leaves `from`. Returns how many triangles it looked through.
std::size_t find_legs(const Mesh& mesh, Lookout& lookout, Passing from, std::vector<Passing>& ends);

/// Every leg of a mesh, or none if finding them all takes more than linear time. That happens where
/// thousands of small islands see one another.
class LegTable {
 public:
  explicit LegTable(const Mesh& mesh);

  [[nodiscard]] bool complete() const { return !starts_.empty(); }

  /// The table must be complete.
  [[nodiscard]] std::span<const Passing> from(Passing passing) const { return slice(passing.number(), 1); }
  [[nodiscard]] std::span<const Passing> from_either_side(Index corner) const { return slice(2 * corner, 2); }

  [[nodiscard]] std::size_t memory_bytes() const { return bytes_held(ends_, starts_); }

 private:
  [[nodiscard]] std::span<const Passing> slice(Index first, Index count) const {
    return std::span(ends_).subspan(starts_[first], starts_[first + count] - starts_[first]);
  }

  std::vector<Passing> ends_;
  std::vector<Index> starts_;
};

}  // namespace ironwake::nav
