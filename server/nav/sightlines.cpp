#include "server/nav/sightlines.hpp"

#include <algorithm>

namespace ironwake::server::nav {
namespace {

CellOffset cell_offset(Point point) {
  return {static_cast<std::int16_t>(point.x / steps_per_cell),
          static_cast<std::int16_t>(point.y / steps_per_cell)};
}

/// Calls `found(Passing)` for the far end of each leg, and `enter(edge, cone)` as CornerSearch does.
template <class Found, class Enter>
void look_for_legs(const Mesh& mesh, CornerSearch& corner_search, Passing from, Found found, Enter enter) {
  const Corner& start = mesh.corners()[from.corner()];
  if (!start.is_headland()) return;
  const auto see = [&](Index corner) {
    const Corner& end = mesh.corners()[corner];
    if (const auto side = end.passed_on(end.at - start.at)) found(Passing(corner, *side));
  };
  // No ship has more room to turn than one that arrives along the rim.
  const bool left = from.side() == Side::left;
  const Point heading = Point{} - (left ? start.back : start.ahead);
  fan_out(mesh, left ? start.rim_in : start.rim_out, from.side(), heading, [&](const Sector& sector) {
    see(sector.corner);
    if (!sector.grazed) corner_search.look(start.at, sector.cone, see, enter);
  });
}

}  // namespace

Sightlines::Sightlines(const Mesh& mesh, TableLimits limits) {
  const std::size_t corners = mesh.corners().size();
  CornerSearch corner_search(mesh);
  std::vector<Lists<Passing>::Entry> found_legs;
  std::vector<Lists<Beam>::Entry> found_beams;
  std::size_t crossings = 0;
  bool keep_beams = true;
  for (Index corner = 0; corner < corners; ++corner) {
    const CellOffset origin = cell_offset(mesh.corners()[corner].at);
    const auto enter = [&](Index edge, const Cone& cone) {
      ++crossings;
      if (keep_beams)
        found_beams.push_back({edge, {origin, cell_offset(cone.left), cell_offset(cone.right), corner}});
    };
    for (const Side side : {Side::left, Side::right}) {
      const Passing from(corner, side);
      look_for_legs(
          mesh, corner_search, from, [&](Passing end) { found_legs.push_back({from.number(), end}); }, enter);
    }
    // A table is given up once it is well on course to pass its limit.
    const std::size_t share = std::min(corners, corner + 1 + corners / 8);
    const auto exceeds = [&](std::size_t limit) { return crossings * corners >= limit * share; };
    if (exceeds(limits.leg_crossings + limits.leg_crossings_per_corner * corners)) return;
    keep_beams = keep_beams && !exceeds(limits.beams);
  }
  legs = {2 * corners, found_legs};
  if (keep_beams) beams = {mesh.edges().size(), found_beams};
}

std::span<const Passing> Spyglass::legs_from(Passing passing) {
  if (!sightlines_->legs.empty()) return sightlines_->legs[passing.number()];
  legs_.clear();
  look_for_legs(
      *mesh_, corner_search_, passing, [&](Passing end) { legs_.push_back(end); }, [](Index, const Cone&) {});
  return legs_;
}

std::span<const Index> Spyglass::headlands_in(Point eye, const Cone& cone) {
  if (sightlines_->beams.empty()) {
    headlands_.clear();
    const auto see = [&](Index corner) {
      const Corner& seen = mesh_->corners()[corner];
      if (seen.passed_on(seen.at - eye)) headlands_.push_back(corner);
    };
    corner_search_.look(eye, cone, see, [](Index, const Cone&) {});
    return headlands_;
  }
  const std::span<const Beam> beams = sightlines_->beams[cone.exit];
  if (headlands_.size() < beams.size()) headlands_.resize(beams.size());
  // Few beams hold the eye, and no branch could predict which, so this loop has none.
  std::size_t count = 0;
  for (const Beam& beam : beams) {
    const Point ray = eye - Point{beam.origin.x * steps_per_cell, beam.origin.y * steps_per_cell};
    const std::int64_t inside_left = cross({beam.left.x, beam.left.y}, ray);
    const std::int64_t inside_right = cross(ray, {beam.right.x, beam.right.y});
    headlands_[count] = beam.corner;
    count += std::min(inside_left, inside_right) >= 0 ? 1U : 0U;
  }
  const auto lit = std::span(headlands_).first(count);
  const auto hidden = std::ranges::remove_if(
      lit, [&](Index corner) { return !cone.contains(mesh_->corners()[corner].at - eye); });
  return lit.first(count - hidden.size());
}

}  // namespace ironwake::server::nav
