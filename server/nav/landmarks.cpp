#include "server/nav/landmarks.hpp"

#include "server/nav/frontier.hpp"

namespace ironwake::server::nav {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

/// Past this many legs, in all the surveys together, a map gets fewer landmarks.
constexpr std::size_t most_legs_surveyed = 16'000'000;
constexpr std::size_t fewest_landmarks = 4;

std::span<const Passing> either_side(const Lists<Passing>& legs, Index corner) {
  return legs.joined(Passing(corner, Side::left).number(), 2);
}

/// Dijkstra's search over the legs.
class Survey {
 public:
  Survey(const Mesh& mesh, const Lists<Passing>& legs)
      : mesh_(&mesh), legs_(&legs), ranges_(mesh.corners().size(), unreached) {}

  /// Returns the headlands that legs connect to `origin`, nearest first.
  std::span<const Index> measure_from(Index origin) {
    for (const Index corner : reached_) ranges_[corner] = unreached;
    reached_.clear();
    ranges_[origin] = 0;
    for (frontier_.push({0, origin}); !frontier_.empty();) {
      const auto [queued_range, corner] = frontier_.pop();
      const double range = ranges_[corner];
      if (queued_range > range) continue;
      reached_.push_back(corner);
      const Point at = mesh_->corners()[corner].at;
      for (const Passing end : either_side(*legs_, corner)) {
        const double through = range + distance(at, mesh_->corners()[end.corner()].at);
        if (through >= ranges_[end.corner()] - tie) continue;
        ranges_[end.corner()] = through;
        frontier_.push({through, end.corner()});
      }
    }
    return reached_;
  }

  [[nodiscard]] double range(Index corner) const { return ranges_[corner]; }

 private:
  const Mesh* mesh_;
  const Lists<Passing>* legs_;
  std::vector<double> ranges_;
  std::vector<Index> reached_;
  Frontier frontier_;
};

}  // namespace

/// Each connected set of headlands has landmarks of its own, each as far as can be from those before it.
Landmarks::Landmarks(const Mesh& mesh, const Lists<Passing>& legs)
    : ranges_(legs.empty() ? 1 : mesh.corners().size()) {
  if (legs.empty()) return;
  const std::size_t count =
      std::clamp(most_legs_surveyed / (legs.item_count() + 1), fewest_landmarks, landmark_count);
  Survey survey(mesh, legs);
  std::vector<double> to_nearest_landmark(ranges_.size(), unreached);
  for (Index first = 0; first < ranges_.size(); ++first) {
    if (to_nearest_landmark[first] != unreached || either_side(legs, first).empty()) continue;
    Index landmark = survey.measure_from(first).back();
    for (std::size_t at = 0; at < count; ++at) {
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

}  // namespace ironwake::server::nav
