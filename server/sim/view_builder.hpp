// The one place where fog is applied: a team's View of the world. Bots and the network read nothing else.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

class ViewBuilder {
 public:
  /// With no team, the View holds everything.
  explicit ViewBuilder(std::optional<Team> team) : team_(team) {}

  /// Call after every step.
  void update(const World& world);

  [[nodiscard]] const View& view() const { return view_; }

 private:
  /// A projectile that the View holds.
  struct Sighting {
    std::uint32_t number = 0;
    ShotId id{};
    std::size_t spotter = 0;
  };

  void update_ships(const World& world);
  void update_sites(const World& world);
  void update_shots(const World& world);
  [[nodiscard]] bool shows(const World& world, const Projectile& flying, std::size_t& spotter) const;
  ShotId unused_id(const Shot& shot);

  std::optional<Team> team_;
  View view_;
  std::vector<Sighting> sightings_;  ///< In the order of World::projectiles.
  std::vector<Sighting> earlier_;
};

/// The status of a seat's own ships.
Fleet fleet_of(const World& world, SeatId seat);

/// Which of them is at the helm.
std::optional<std::uint8_t> slot_at_helm(const World& world, SeatId seat);

}  // namespace ironwake::server
