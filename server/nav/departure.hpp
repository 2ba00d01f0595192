// The ways from one end of a route out into the fairway.
#pragma once

#include <span>
#include <vector>

#include "server/nav/funnel.hpp"
#include "server/nav/lookout.hpp"
#include "shared/core/small_list.hpp"

namespace ironwake::nav {

class Departure {
 public:
  /// The part of the fairway to which the shortest way leaves from `bend`.
  struct View {
    Index bend = none;
    Cone cone;
  };

  /// A corner of the end's own triangle or of its bay's mouth, reached straight from `bend`.
  struct Doorpost {
    Index bend = none;
    Index corner = none;
  };

  explicit Departure(const Mesh& mesh) : mesh_(&mesh) {}

  /// `triangle` holds `end`, and its basin must have a fairway.
  void start(Point end, Index triangle);

  [[nodiscard]] const Funnel& bends() const { return funnel_; }
  [[nodiscard]] std::span<const View> views() const { return views_; }
  [[nodiscard]] const SmallList<Doorpost, 3>& doorposts() const { return doorposts_; }

  /// Calls `see(bend, corner)` and `leave(bend, cone)` as Lookout does, for all that lies past the doorposts.
  template <class See, class Leave>
  void look(Lookout& lookout, See see, Leave leave) const {
    Index bend = none;
    const auto see_from_bend = [&](Index corner) { see(bend, corner); };
    const auto leave_from_bend = [&](const Cone& cone) { leave(bend, cone); };
    for (const View& view : views_) {
      bend = view.bend;
      lookout.look(funnel_[bend].at, view.cone, see_from_bend, leave_from_bend);
    }
    if (mouth_ == none) return;
    for (const Side side : {Side::left, Side::right}) {
      bend = funnel_.tip(side);
      const Point heading = funnel_[bend].at - funnel_[funnel_[bend].previous].at;
      lookout.look_around(mesh_->edges()[mouth_].twin, side, heading, see_from_bend, leave_from_bend);
    }
  }

 private:
  void start_in_fairway(Index triangle);
  void start_in_bay(Index triangle);

  const Mesh* mesh_;
  Funnel funnel_;
  std::vector<View> views_;
  SmallList<Doorpost, 3> doorposts_;
  Index mouth_ = none;  ///< The edge by which the way leaves its bay, if it starts in one.
};

}  // namespace ironwake::nav
