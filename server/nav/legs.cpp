#include "server/nav/legs.hpp"

namespace ironwake::nav {
namespace {

// The most triangles that filling the table may look through: this many, and a share for each corner done.
constexpr std::size_t base_effort = 4'000'000;
constexpr std::size_t effort_per_corner = 200;

}  // namespace

std::size_t find_legs(const Mesh& mesh, Lookout& lookout, Passing from, std::vector<Passing>& ends) {
  const Corner& start = mesh.corners()[from.corner()];
  if (!start.is_headland()) return 0;
  const auto see = [&](Index corner) {
    const Corner& end = mesh.corners()[corner];
    if (const auto side = end.passed_on(end.at - start.at)) ends.emplace_back(corner, *side);
  };
  // No ship has more room to turn than one that arrives along the rim.
  const bool left = from.side() == Side::left;
  std::size_t effort = 0;
  lookout.look_around(left ? start.rim_in : start.rim_out, from.side(),
                      Point{} - (left ? start.back : start.ahead), see, [&](const Cone&) { ++effort; });
  return effort;
}

LegTable::LegTable(const Mesh& mesh) {
  Lookout lookout(mesh);
  std::vector<Passing> ends;
  std::vector<Index> starts{0};
  starts.reserve(2 * mesh.corners().size() + 1);
  std::size_t effort = 0;
  for (Index corner = 0; corner < mesh.corners().size(); ++corner) {
    for (const Side side : {Side::left, Side::right}) {
      effort += find_legs(mesh, lookout, {corner, side}, ends);
      starts.push_back(static_cast<Index>(ends.size()));
    }
    if (effort > base_effort + effort_per_corner * corner) return;
  }
  ends.shrink_to_fit();
  ends_ = std::move(ends);
  starts_ = std::move(starts);
}

}  // namespace ironwake::nav
