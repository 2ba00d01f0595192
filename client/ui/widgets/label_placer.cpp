#include "client/ui/widgets/label_placer.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ironwake::client::ui {
namespace {

constexpr float label_gap = 1;

bool overlaps_any(Box box, std::span<const Box> others) {
  return std::ranges::any_of(others, [&](Box other) { return box.overlaps(other); });
}

}  // namespace

bool LabelPlacer::is_free(Box box) const { return !overlaps_any(box, taken_); }

std::optional<Box> LabelPlacer::place(Box wanted, float reach, std::optional<Box> bounds) {
  const Point size = wanted.size();
  const auto inside = [&](Point top_left) {
    return bounds ? glm::max(bounds->min, glm::min(top_left, bounds->max - size)) : top_left;
  };
  wanted = Box::at(inside(wanted.min), size);
  if (is_free(wanted)) return taken_.emplace_back(wanted);

  // Along each axis, the nearest free place is either where it was wanted or against the edge of a neighbour.
  std::vector<Box> near;
  std::vector<Point> corners{wanted.min};
  for (const Box other : taken_) {
    if (!other.overlaps(wanted.inset(-reach))) continue;
    near.push_back(other);
    corners.push_back(inside(other.min - size - label_gap));
    corners.push_back(inside(other.max + label_gap));
  }
  std::optional<Box> best;
  for (const Point across : corners) {
    if (std::abs(across.x - wanted.min.x) >= reach) continue;
    for (const Point down : corners) {
      const Box box = Box::at({across.x, down.y}, size);
      const float shift = glm::distance(box.min, wanted.min);
      if (shift >= reach || overlaps_any(box, near)) continue;
      best = box;
      reach = shift;
    }
  }
  if (best) keep_off(*best);
  return best;
}

}  // namespace ironwake::client::ui
