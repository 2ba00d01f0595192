// The land as it is drawn: a Map's coast rounded off, with cliffs, woods, towns, reefs and shadows.
#pragma once

#include "client/render/frame.hpp"
#include "shared/core/random.hpp"

namespace ironwake::client::render {

enum class Growth : std::uint8_t { broadleaf, pine, palm, boulder };

struct Plant {
  Growth kind = Growth::broadleaf;
  glm::vec3 foot{0};
  float radius_m = 0;
};

struct Building {
  glm::vec3 foot{0};
  Vec2 ahead;  ///< Along its ridge.
  float radius_m = 0;
  float height_m = 0;
};

/// Where the parts of a settlement stand.
struct Town {
  Building lighthouse;
  std::optional<Building> mill;
  std::vector<Building> houses;
  std::vector<glm::vec3> street;  ///< Its steps, from the lighthouse down to the jetty.
  Vec2 seaward;                   ///< The way that the street and the jetty run.
  Vec2 landing;                   ///< Where the jetty meets the shore.

  [[nodiscard]] std::vector<Building> buildings() const;
};

inline constexpr float jetty_m = 24;
inline constexpr float street_step_m = 4;

class Terrain {
 public:
  explicit Terrain(const Map& map);

  /// Of the map with its margin.
  [[nodiscard]] Vec2 extent_m() const { return extent_m_; }

  /// Positive on water. Beyond the margin, it is the distance from the margin's edge.
  [[nodiscard]] float shore_m(Vec2 at) const;
  [[nodiscard]] float height_m(Vec2 at) const;
  [[nodiscard]] glm::vec3 normal(Vec2 at) const;

  /// From 0 round a settlement, where the ground is gentle, to 1.
  [[nodiscard]] float wildness(Vec2 at) const;

  /// From 0 where the coast is a beach to 1 where it is a cliff.
  [[nodiscard]] float cliffs(Vec2 at) const;

  /// Whether the bottom is in sight round a point, supposing that it shelves as gently as it ever does.
  [[nodiscard]] bool shallows_within(Vec2 centre, float radius_m) const;

  [[nodiscard]] std::span<const Plant> plants() const { return plants_; }
  [[nodiscard]] std::span<const Town> towns() const { return towns_; }  ///< By SiteId.

  /// A texture of the map and its margin. common.glsl describes the channels.
  [[nodiscard]] Image chart() const;

 private:
  void lay_street(Town& town) const;
  [[nodiscard]] Town plan_town(Vec2 site, Random random) const;
  void plant_woods();
  [[nodiscard]] float woods(Vec2 at) const;
  [[nodiscard]] float depth(Vec2 at, const PerTeam<Vec2>& bases) const;

  [[nodiscard]] Grid<float> skyline() const;

  std::uint64_t seed_;
  Vec2 extent_m_;
  std::vector<Vec2> sites_;

  Grid<float> shore_m_;
  Grid<float> height_m_;
  Grid<float> depth_;  ///< 0 at the shore, and 1 where the bottom goes out of sight.
  std::vector<Town> towns_;
  std::vector<Plant> plants_;
};

}  // namespace ironwake::client::render
