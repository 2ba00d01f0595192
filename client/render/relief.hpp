// The land as it is drawn: a Sea's coast rounded off, with cliffs, woods, reefs and shadows.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::render {

enum class Growth : std::uint8_t { broadleaf, pine, palm, boulder };

struct Plant {
  Growth kind = Growth::broadleaf;
  glm::vec3 foot{0};
  float radius_m = 0;
};

class Relief {
 public:
  explicit Relief(const Sea& sea);

  /// Of the map with its margin.
  [[nodiscard]] Vec2 extent_m() const { return extent_m_; }

  /// Positive on water. Beyond the margin, it is the distance from the margin's edge.
  [[nodiscard]] float shore_m(Vec2 at) const;
  [[nodiscard]] float height_m(Vec2 at) const;
  [[nodiscard]] glm::vec3 normal(Vec2 at) const;

  /// From 0 where the coast is a beach to 1 where it is a cliff.
  [[nodiscard]] float cliffs(Vec2 at) const;

  /// Whether the bottom is in sight round a point, supposing that it shelves as gently as it ever does.
  [[nodiscard]] bool shallows_within(Vec2 centre, float radius_m) const;

  [[nodiscard]] std::span<const Plant> plants() const { return plants_; }

  /// A texture of the map and its margin. common.glsl describes the channels.
  [[nodiscard]] Image chart() const;

 private:
  void plant_woods();
  [[nodiscard]] float woods(Vec2 at) const;
  [[nodiscard]] float depth(Vec2 at, const PerTeam<Vec2>& bases) const;

  [[nodiscard]] Grid<float> skyline() const;

  std::uint64_t seed_;
  Vec2 extent_m_;

  Grid<float> shore_m_;
  Grid<float> height_m_;
  Grid<float> depth_;  ///< 0 at the shore, and 1 where the bottom goes out of sight.
  std::vector<Plant> plants_;
};

}  // namespace ironwake::render
