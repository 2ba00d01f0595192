// The life of settlements from frame to frame: flags, mills, fires, flares, tractor beams and lifeboats.
#pragma once

#include "client/render/emitter.hpp"
#include "client/render/flotilla.hpp"
#include "client/render/fog.hpp"
#include "client/render/towns.hpp"

namespace ironwake::render {

class Settlements {
 public:
  /// Adds the towns to `models`. The relief must outlast this.
  Settlements(const Relief& relief, Models& models);

  void show(const Emitter& emit, Sprites& sprites, const Flotilla& flotilla, const SightMap& sight);

  /// What the last show() left to be drawn solid.
  [[nodiscard]] std::span<const Prop> props() const { return props_; }

 private:
  void add_town(const Frame& frame, std::size_t site, float seen);
  void add_debris(const Frame& frame, const glm::vec3& from, const glm::vec3& to);
  void add_lifeboats(const Emitter& emit, const Town& town, const Vessel& rescuer);

  const Relief& relief_;
  std::vector<TownModel> models_;  ///< By SiteId.
  TownParts parts_;
  std::vector<Prop> props_;
};

}  // namespace ironwake::render
