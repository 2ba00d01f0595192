// Which ships the mouse points at.
#pragma once

#include <span>

#include "client/scene/camera.hpp"

namespace ironwake {

/// The ship afloat nearest to a point of the screen, if the point is on it or close by.
std::optional<ShipId> ship_at(Point point, std::span<const SceneShip> ships, const Rules& rules,
                              const Lens& lens);

/// Those of a seat's ships whose middles lie in the box between two corners.
Slots ships_in_box(Point from, Point to, SeatId seat, std::span<const SceneShip> ships, const Lens& lens);

}  // namespace ironwake
