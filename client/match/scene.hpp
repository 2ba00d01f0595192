// One moment of the battle, ready to draw. World space is (x east, y up, z south), in metres.
#pragma once

#include <optional>
#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "client/match/weapon_styles.hpp"
#include "shared/view/view.hpp"

namespace ironwake::client {

inline glm::vec3 in_world(Vec2 at, float height_m = 0) { return {at.x, height_m, at.y}; }

struct Viewpoint {
  glm::mat4 view{1};
  glm::mat4 projection{1};
  glm::vec3 eye{0};
  Vec2 focus;  ///< The point of the sea in the middle of the screen.

  friend bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

struct SceneShip {
  UnitId id{};
  ClassId ship_class{};
  Motion motion;
  float health = 1;   ///< The share of its hull that is left.
  float depth = 0;    ///< From 0 on the surface to 1 fully dived.
  float sinking = 0;  ///< From 0 afloat to 1 gone.
  bool shielded = false;
  float spool = 0;  ///< From 0 to 1 as its warp drive spools up.
  float warp = 0;   ///< From 0 wholly on the sea to 1 wholly in warp: it rises as a ship leaves, and falls as
                    ///< one arrives.
  bool arriving = false;          ///< It is not there yet: only the warning of its arrival is.
  std::optional<SiteId> working;  ///< The settlement that it is stripping, or taking people from.
  std::optional<UnitId> beam_target;

  /// Where each mount points, in radians from its facing, by battery and then by mount.
  std::array<std::array<float, max_mounts>, max_batteries> train_rad{};

  Owner owner;
  bool fixed = false;  ///< A structure.

  friend bool operator==(const SceneShip&, const SceneShip&) = default;
};

struct SceneShot {
  std::uint32_t key = 0;  ///< The same for one shot from frame to frame.
  WeaponId weapon{};
  Team team = Team::blue;
  glm::vec3 position{0};
  glm::vec3 velocity{0};
  float age_s = 0;  ///< Since it was first seen.
  float left_s = 0;

  friend bool operator==(const SceneShot&, const SceneShot&) = default;
};

struct SceneSite {
  std::optional<Team> owner;
  bool in_distress = false;
  bool razed = false;

  friend bool operator==(const SceneSite&, const SceneSite&) = default;
};

/// The night sky, which covers the sea behind the chart and while the camera follows a ship through warp.
struct Sky {
  float cover = 0;      ///< From 0, only sea, to 1, only sky.
  float stretch = 0;    ///< From 0, stars that drift, to 1, the full warp cycle.
  float sea_scale = 1;  ///< Below 1, the picture of the sea is shrunk towards the centre of the screen.

  friend bool operator==(const Sky&, const Sky&) = default;
};

enum class EffectKind : std::uint8_t {
  fired,  ///< `ship` fired `weapon` from `position`, along `heading`.
  splashed,
  hit_ship,
  hit_land,
  shot_down,  ///< By the point defence of `ship`, when that is in sight.
  destroyed,  ///< `ship`, which may be a base, has begun to sink.
};

/// Something that happened since the last Scene.
struct Effect {
  EffectKind kind = EffectKind::fired;
  glm::vec3 position{0};
  Angle heading;
  WeaponId weapon{};
  std::optional<UnitId> ship;

  friend bool operator==(const Effect&, const Effect&) = default;
};

/// A line drawn flat on the water, under the ships: a route, a selection ring, a weapon's range.
struct WaterLine {
  std::vector<Vec2> points;
  glm::vec4 colour{1};
  float width_px = 2;
  bool dashed = false;

  friend bool operator==(const WaterLine&, const WaterLine&) = default;
};

/// An eye of the player's team. Land blocks its sight.
struct Lookout {
  Vec2 position;
  float sight_m = 0;

  friend bool operator==(const Lookout&, const Lookout&) = default;
};

struct Scene {
  double time_s = 0;  ///< Stands still while the game is paused.
  Viewpoint viewpoint;
  PerFaction<glm::vec3> team_colours{};
  Sky sky;
  std::vector<SceneSite> sites;  ///< By SiteId.
  std::vector<SceneShip> ships;
  std::vector<SceneShot> shots;
  std::vector<Effect> effects;
  std::vector<WaterLine> lines;
  bool fogged = false;  ///< Whether to dim the sea that no lookout sees.
  std::vector<Lookout> lookouts;

  friend bool operator==(const Scene&, const Scene&) = default;
};

}  // namespace ironwake::client
