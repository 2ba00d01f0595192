// What boats do to the water: a plane of ripples and shadow under each, and the wakes of ships and torpedoes.
#pragma once

#include <deque>
#include <map>

#include "client/render/models/ship_poses.hpp"

namespace ironwake::client::render {

class Wakes {
 public:
  void forget() { trails_.clear(); }

  /// Notes where everything has got to. Call it in every frame, whether or not the wakes are drawn.
  void follow(const Frame& frame, std::span<const Vessel> vessels);
  void draw(const Frame& frame, std::span<const Vessel> vessels);

 private:
  /// Where something passed.
  struct Mark {
    Vec2 at;
    Vec2 aside;
    double time_s = 0;
    float half_width_m = 0;
    float spread_mps = 0;
    float strength = 0;
  };

  struct Trail {
    std::deque<Mark> marks;  ///< The oldest first. The last follows its maker.
    float life_s = 0;
    float arms = 0;  ///< How strong the V of waves is, beside the churned track.
  };

  struct WakeVertex {
    glm::vec2 at;
    glm::vec4 wake;  ///< wake.glsl describes it.
  };

  struct RippleVertex {
    glm::vec2 at;
    glm::vec4 place;  ///< ripple.glsl describes these three.
    glm::vec4 hull;
    glm::vec4 shadow;
  };

  void extend(std::uint64_t key, const Mark& mark, float life_s, float arms);
  void add_wake(const Frame& frame, const Trail& trail);
  void add_ripple(const Vessel& vessel);

  Program wake_program_{"wake"};
  Program ripple_program_{"ripple"};
  Geometry wake_geometry_{Field::float2, Field::float4};
  Geometry ripple_geometry_{Field::float2, Field::float4, Field::float4, Field::float4};
  std::map<std::uint64_t, Trail> trails_;
  std::vector<WakeVertex> wake_vertices_;
  std::vector<RippleVertex> ripple_vertices_;
};

}  // namespace ironwake::client::render
