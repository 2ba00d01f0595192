// The ways from one end of a route out into the offing.
#pragma once

#include <span>
#include <vector>

#include "server/nav/corner_search.hpp"
#include "server/nav/funnel.hpp"

namespace ironwake::server::nav {

class Departure {
 public:
  /// The part of the offing to which the shortest way leaves from `bend`.
  struct View {
    Index bend = none;
    Cone cone;
  };

  /// A corner so near to `bend` that no view is needed to see it.
  struct Doorpost {
    Index bend = none;
    Index corner = none;
  };

  explicit Departure(const Mesh& mesh) : mesh_(&mesh) {}

  /// `triangle` holds `end`, and its basin must have an offing.
  void start(Point end, Index triangle);

  [[nodiscard]] const Funnel& bends() const { return funnel_; }
  [[nodiscard]] std::span<const View> views() const { return views_; }
  [[nodiscard]] std::span<const Doorpost> doorposts() const { return doorposts_; }

 private:
  void start_in_offing(Index triangle);
  void start_in_bay(Index triangle);

  const Mesh* mesh_;
  Funnel funnel_;
  std::vector<View> views_;
  std::vector<Doorpost> doorposts_;
};

}  // namespace ironwake::server::nav
