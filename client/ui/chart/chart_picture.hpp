// The sea as a texture, for the minimap and the chart.
#pragma once

#include "client/ui/widgets/draw.hpp"

namespace ironwake::client::ui {

/// Needs a current OpenGL context for its whole life.
class ChartPicture {
 public:
  /// A blank one, which needs no context.
  ChartPicture() = default;
  explicit ChartPicture(const Map& map);
  ~ChartPicture();
  ChartPicture(const ChartPicture&) = delete;
  ChartPicture& operator=(const ChartPicture&) = delete;

  /// Stretches the whole sea over `box`.
  void draw(Box box, Colour tint) const;

  /// Draws, at full brightness, only the part of that which lies within a circle.
  void draw_spot(Box box, Point centre, float radius) const;

 private:
  unsigned texture_ = 0;
};

}  // namespace ironwake::client::ui
