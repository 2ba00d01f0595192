// Lower bounds on the distance left to sail, from each headland's distance to a few far-flung ones.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <vector>

#include "server/nav/sightlines.hpp"

namespace ironwake::server::nav {

inline constexpr std::size_t landmark_count = 16;

/// In cells, to each landmark.
using Ranges = std::array<float, landmark_count>;

class Landmarks {
 public:
  /// With no legs every range is zero, which bounds nothing.
  Landmarks(const Mesh& mesh, const Lists<Passing>& legs);

  [[nodiscard]] const Ranges& ranges(Index corner) const { return ranges_[ranges_.size() > 1 ? corner : 0]; }

  /// A bound made from ranges, less the most that their rounding can have added to it.
  [[nodiscard]] double without_rounding(double bound) const {
    constexpr double error = 4 * std::numeric_limits<float>::epsilon();
    return bound * (1 - error) - longest_ * error;
  }

  [[nodiscard]] std::size_t memory_bytes() const { return bytes_held(ranges_); }

 private:
  std::vector<Ranges> ranges_;  ///< With no legs, one entry stands for every corner.
  double longest_ = 0;
};

/// The triangle inequality, for a goal that can be reached from any of several headlands.
class GoalBound {
 public:
  GoalBound() {
    nearest_.fill(std::numeric_limits<float>::infinity());
    farthest_.fill(-std::numeric_limits<float>::infinity());
  }

  /// The goal is `cost` from the headland with these ranges.
  void add(Ranges ranges, double cost) {
    const auto last_leg = static_cast<float>(cost);
    for (std::size_t at = 0; at < landmark_count; ++at) {
      nearest_[at] = std::min(ranges[at] + last_leg, nearest_[at]);
      farthest_[at] = std::max(ranges[at] - last_leg, farthest_[at]);
    }
  }

  /// The goal is at least this far from the headland with these ranges. Infinite until one is added.
  [[nodiscard]] float from(const Ranges& ranges) const {
    // Four running maxima, so that the compiler can keep them in one vector register.
    std::array<float, 4> most{};
    for (std::size_t first = 0; first < landmark_count; first += most.size()) {
      for (std::size_t lane = 0; lane < most.size(); ++lane) {
        const std::size_t at = first + lane;
        most[lane] = larger(most[lane], larger(nearest_[at] - ranges[at], ranges[at] - farthest_[at]));
      }
    }
    return larger(larger(most[0], most[1]), larger(most[2], most[3]));
  }

 private:
  /// std::max returns a reference, which costs branches here.
  static float larger(float a, float b) { return a > b ? a : b; }

  Ranges nearest_{};
  Ranges farthest_{};
};

}  // namespace ironwake::server::nav
