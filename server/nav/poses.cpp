#include "server/nav/poses.hpp"

#include <queue>
#include <unordered_set>

namespace ironwake::server {
namespace {

/// Ships move, so a way round them is not worth a long search.
constexpr std::size_t most_poses = 30'000;
constexpr std::size_t most_poses_among_ships = 6'000;

/// How far the ends of the keel lie from its middle. A short hull counts as longer, so that it does not spin.
float swing_m(const ShipClass& ship) { return std::max(12.0F, (ship.length_m - ship.beam_m) / 2); }

/// A best-first search of a lattice of positions and headings, laid out from where the ship lies.
class PoseSearch {
 public:
  PoseSearch(const Map& map, std::span<const Obstruction> obstacles, const ShipClass& ship,
             const Motion& from, Vec2 to)
      : map_(&map),
        obstacles_(obstacles),
        ship_(&ship),
        from_{from.position, from.heading},
        to_(to),
        headings_(static_cast<int>(std::ceil(2 * pi * swing_m(ship) / pose_step_m))) {}

  std::vector<Motion> run() {
    const std::size_t most = obstacles_.empty() ? most_poses : most_poses_among_ships;
    nodes_.push_back({.pose = from_});
    seen_.insert(key(nodes_[0]));
    open_.emplace(0, 0);
    while (!open_.empty() && nodes_.size() < most) {
      const std::size_t at = open_.top().second;
      open_.pop();
      if (at != 0 && within(nodes_[at].pose.position, to_, cell_m)) return way_to(at);
      for (int move = 0; move < 27; ++move) visit(at, {move % 3 - 1, move / 3 % 3 - 1}, move / 9 - 1);
    }
    return {};
  }

 private:
  struct Node {
    Cell cell;
    int turn = 0;
    std::size_t parent = 0;
    Motion pose;
    float gone_m = 0;
  };

  [[nodiscard]] std::vector<Motion> way_to(std::size_t at) const {
    std::vector<Motion> poses;
    for (; at != 0; at = nodes_[at].parent) poses.push_back(nodes_[at].pose);
    return poses;
  }

  [[nodiscard]] std::int64_t key(const Node& node) const {
    constexpr auto row = static_cast<std::int64_t>(2 * most_poses);
    return (node.cell.y * row + node.cell.x) * headings_ + node.turn;
  }

  [[nodiscard]] float overlap_m(const Motion& pose) const {
    const Segment line = keel(pose, *ship_);
    float sum_m = 0;
    for (const auto& [its_keel, radius_m] : obstacles_) {
      if (!within(nearest_point(its_keel, pose.position), pose.position, radius_m + ship_->length_m / 2))
        continue;
      const Segment link = shortest_link(line, its_keel);
      sum_m += std::max(0.0F, radius_m + ship_->beam_m / 2 - distance(link.from, link.to));
    }
    return sum_m;
  }

  /// Lower is tried sooner. Haste matters more than the shortest way, and a hull scrapes only where it must.
  [[nodiscard]] float promise_m(const Node& node) const {
    constexpr float haste = 2;
    constexpr float barging = 3;
    constexpr float scraping = 6;
    constexpr float off_course = 0.7F;
    const float room_m = (ship_->beam_m + cell_m) / 2 + 1;
    return node.gone_m + haste * distance(node.pose.position, to_) + barging * overlap_m(node.pose) +
           scraping * std::max(0.0F, room_m - keel_clearance_m(*map_, node.pose, *ship_)) +
           off_course * swing_m(*ship_) * separation(node.pose.heading, bearing(to_ - from_.position));
  }

  void visit(std::size_t parent, Cell step, int swing) {
    const Node& last = nodes_[parent];
    Node node{
        {last.cell.x + step.x, last.cell.y + step.y}, (last.turn + swing + headings_) % headings_, parent};
    if (!seen_.insert(key(node)).second) return;
    node.pose = {
        from_.position + Vec2{static_cast<float>(node.cell.x), static_cast<float>(node.cell.y)} * pose_step_m,
        from_.heading +
            Angle::from_radians(2 * pi * static_cast<float>(node.turn) / static_cast<float>(headings_))};
    if (aground(node.pose, *ship_, *map_)) return;
    node.gone_m = last.gone_m + pose_gap_m(last.pose, node.pose, *ship_);
    open_.emplace(promise_m(node), nodes_.size());
    nodes_.push_back(node);
  }

  using Entry = std::pair<float, std::size_t>;

  const Map* map_;
  std::span<const Obstruction> obstacles_;
  const ShipClass* ship_;
  Motion from_;
  Vec2 to_;
  int headings_;
  std::vector<Node> nodes_;
  std::unordered_set<std::int64_t> seen_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::vector<Motion> find_poses(const Map& map, std::span<const Obstruction> obstacles, const ShipClass& ship,
                               const Motion& from, Vec2 to) {
  std::vector<Motion> poses = PoseSearch(map, obstacles, ship, from, to).run();
  // Takes the lattice's zigzag out.
  for (std::size_t at = 1; at + 1 < poses.size(); ++at) {
    const Motion eased = pose_between(poses[at], pose_between(poses[at - 1], poses[at + 1], 0.5F), 0.6F);
    if (!aground(eased, ship, map)) poses[at] = eased;
  }
  return poses;
}

float keel_clearance_m(const Map& map, const Motion& pose, const ShipClass& ship) {
  const Segment line = keel(pose, ship);
  const int spans = 1 + static_cast<int>((ship.length_m - ship.beam_m) / (0.75F * cell_m));
  float least_m = map.clearance_m(line.to);
  for (int point = 0; point < spans; ++point) {
    const float share = static_cast<float>(point) / static_cast<float>(spans);
    least_m = std::min(least_m, map.clearance_m(mix(line.from, line.to, share)));
  }
  return least_m;
}

float pose_gap_m(const Motion& a, const Motion& b, const ShipClass& ship) {
  return std::max(distance(a.position, b.position), swing_m(ship) * separation(a.heading, b.heading));
}

}  // namespace ironwake::server
