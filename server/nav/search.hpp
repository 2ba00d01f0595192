// A* over the headlands, between two ends that are not in the same bay.
#pragma once

#include <limits>
#include <vector>

#include "server/nav/departure.hpp"
#include "server/nav/frontier.hpp"
#include "server/nav/landmarks.hpp"

namespace ironwake::server::nav {

/// One end of a route, and the triangle that holds it.
struct End {
  Point at;
  Index triangle = none;
};

class Search {
 public:
  Search(const Mesh& mesh, const Sightlines& sightlines, const Landmarks& landmarks);

  /// Fills an empty `route` with the shortest one, both ends included. The ends must be in one basin.
  void run(End from, End to, std::vector<Point>& route);

 private:
  static constexpr double unreached = std::numeric_limits<double>::infinity();

  /// What this search knows of a corner.
  struct Mark {
    double cost = unreached;       ///< From the start.
    double goal_cost = unreached;  ///< To the goal, if its departure reaches this corner.
    Point heading;                 ///< On arrival.
    Index previous = none;         ///< A corner, or none when reached from `start_bend`.
    Index start_bend = none;
    Index goal_bend = none;
    Side side = Side::left;
    bool waiting = false;  ///< Its legs have not been tried at this cost.
  };

  /// The best route so far: by way of a corner, or straight from one departure to the other.
  struct Best {
    double cost = unreached;
    Index corner = none;
    Index start_bend = none;
    Index goal_bend = none;
  };

  void forget();
  void mark_goal(Index bend, Index corner);
  void leave_start(Index bend, Index corner);
  void join_departures();
  Mark* improve(Index corner, double cost);
  void queue(Passing passing, Point heading);
  void leave_corner(Index corner);
  void trace(std::vector<Point>& route) const;

  const Mesh* mesh_;
  const Landmarks* landmarks_;
  Spyglass spyglass_;
  Departure start_;
  Departure goal_;
  GoalBound bound_;
  Frontier frontier_;
  Best best_;
  std::vector<Mark> marks_;
  std::vector<Index> marked_;
};

}  // namespace ironwake::server::nav
