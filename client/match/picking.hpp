// Which ships the mouse points at.
#pragma once

#include <span>

#include "client/match/camera.hpp"

namespace ironwake::client {

/// The ship afloat nearest to a point of the screen, if the point is on it or close by.
std::optional<UnitId> ship_at(Point point, std::span<const SceneShip> ships, const Rules& rules,
                              const Lens& lens);

/// Where the foot of a settlement's label goes.
Point site_perch(const Map& map, SiteId site, const Lens& lens);

/// The settlement whose town covers a place.
std::optional<SiteId> site_near(Vec2 place, const Map& map);

/// The settlement whose town or label is at a point of the screen.
std::optional<SiteId> site_at(Point point, const Map& map, const Lens& lens);

/// Those of a seat's ships whose middles lie in the box between two corners.
Slots ships_in_box(Point from, Point to, SeatId seat, std::span<const SceneShip> ships, const Lens& lens);

}  // namespace ironwake::client
