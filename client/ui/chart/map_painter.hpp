// The drawing of the sea that the minimap, the chart and the warp chart share.
#pragma once

#include "client/ui/hud/hud.hpp"

namespace ironwake::client::ui {

/// Where the sea lies on the screen, and how large its marks are.
struct MapPainter {
  /// The room round a large map, for the names of its quadrants.
  static constexpr float border = 22;

  MapPainter(const Map& map, Box room, float mark_size)
      : per_m(std::min(room.width() / map.size_m().x, room.height() / map.size_m().y)),
        box(Box::around(room.centre(), Point(map.size_m().x, map.size_m().y) * per_m)),
        mark(mark_size) {}

  [[nodiscard]] Point at(Vec2 place) const { return box.min + Point(place.x, place.y) * per_m; }
  [[nodiscard]] Vec2 place(Point point) const {
    return Vec2{point.x - box.min.x, point.y - box.min.y} / per_m;
  }

  float per_m;
  Box box;
  float mark;
};

/// The lines between the quadrants, and their letters and numbers in the border.
void draw_quadrants(const Hud& hud, const MapPainter& painter);

/// Settlements, objectives, routes, ships and pings. `named` adds names, and the numbers of one's own ships.
void draw_marks(const Hud& hud, const MapPainter& painter, bool named);

}  // namespace ironwake::client::ui
