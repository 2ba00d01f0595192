// The life of settlements from frame to frame: flags, mills, fires, flares, tractor beams and lifeboats.
#pragma once

#include "client/render/effects/emitter.hpp"
#include "client/render/models/ship_poses.hpp"
#include "client/render/models/towns.hpp"
#include "client/render/world/fog_texture.hpp"

namespace ironwake::client::render {

class Settlements {
 public:
  /// Adds the towns to `models`. The relief must outlast this.
  Settlements(const Terrain& terrain, Models& models);

  void show(const Emitter& emit, Sprites& sprites, const ShipPoses& poses, const SightMap& sight);

  /// What the last show() left to be drawn solid.
  [[nodiscard]] std::span<const Prop> props() const { return props_; }

 private:
  void add_town(const Frame& frame, std::size_t site, float seen);
  void add_debris(const Frame& frame, const glm::vec3& from, const glm::vec3& to);
  void add_lifeboats(const Emitter& emit, const Town& town, const Vessel& rescuer);

  const Terrain& terrain_;
  std::vector<TownModel> models_;  ///< By SiteId.
  TownParts parts_;
  std::vector<Prop> props_;
};

}  // namespace ironwake::client::render
