#include "server/nav/landmarks.hpp"

#include "server/nav/frontier.hpp"

namespace ironwake::nav {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

/// Dijkstra's search over the legs.
class Survey {
 public:
  Survey(const Mesh& mesh, const LegTable& legs)
      : mesh_(&mesh), legs_(&legs), ranges_(mesh.corners().size(), unreached) {}

  /// Returns the headlands that legs connect to `origin`, nearest first.
  std::span<const Index> measure_from(Index origin) {
    for (const Index corner : reached_) ranges_[corner] = unreached;
    reached_.clear();
    ranges_[origin] = 0;
    for (frontier_.push({0, origin}); !frontier_.empty();) {
      const auto [range, corner] = frontier_.pop();
      if (range > ranges_[corner]) continue;
      reached_.push_back(corner);
      const Point at = mesh_->corners()[corner].at;
      for (const Passing end : legs_->from_either_side(corner)) {
        if (ranges_[end.corner()] <= range) continue;
        const double through = range + distance(at, mesh_->corners()[end.corner()].at);
        if (through >= ranges_[end.corner()]) continue;
        ranges_[end.corner()] = through;
        frontier_.push({through, end.corner()});
      }
    }
    return reached_;
  }

  [[nodiscard]] double range(Index corner) const { return ranges_[corner]; }

 private:
  const Mesh* mesh_;
  const LegTable* legs_;
  std::vector<double> ranges_;
  std::vector<Index> reached_;
  Frontier frontier_;
};

}  // namespace

/// Each connected set of headlands has landmarks of its own, each as far as can be from those before it.
Landmarks::Landmarks(const Mesh& mesh, const LegTable& legs) : ranges_(mesh.corners().size()) {
  if (!legs.complete()) return;
  Survey survey(mesh, legs);
  std::vector<double> to_nearest_landmark(ranges_.size(), unreached);
  for (Index first = 0; first < ranges_.size(); ++first) {
    if (to_nearest_landmark[first] != unreached || legs.from_either_side(first).empty()) continue;
    Index landmark = survey.measure_from(first).back();
    for (std::size_t at = 0; at < landmark_count; ++at) {
      const std::span<const Index> reached = survey.measure_from(landmark);
      longest_ = std::max(longest_, survey.range(reached.back()));
      for (const Index corner : reached) {
        ranges_[corner][at] = static_cast<float>(survey.range(corner));
        to_nearest_landmark[corner] = std::min(to_nearest_landmark[corner], survey.range(corner));
      }
      landmark = std::ranges::max(reached, {}, [&](Index corner) { return to_nearest_landmark[corner]; });
    }
  }
}

}  // namespace ironwake::nav
