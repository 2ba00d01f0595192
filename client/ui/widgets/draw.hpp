// Shapes and text, drawn into the panel that is open or, when none is, straight over the world.
#pragma once

#include <span>
#include <string>

#include "client/match/camera.hpp"
#include "client/ui/widgets/theme.hpp"
#include "shared/core/plain_text.hpp"

namespace ironwake::client::ui {

struct Box {
  Point min{0};
  Point max{0};

  static Box at(Point top_left, Point size) { return {top_left, top_left + size}; }
  static Box around(Point centre, Point size) { return at(centre - size / 2.0F, size); }

  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] float width() const { return max.x - min.x; }
  [[nodiscard]] float height() const { return max.y - min.y; }
  [[nodiscard]] Point centre() const { return (min + max) / 2.0F; }

  /// The point at a share of the width and of the height.
  [[nodiscard]] Point point(Point share) const { return min + size() * share; }
  [[nodiscard]] Box inset(float by) const { return {min + by, max - by}; }
  [[nodiscard]] bool overlaps(Box other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }

  /// Each of these removes a strip and the gap beside it, and returns the strip.
  Box cut_left(float width, float gap = 0);
  Box cut_right(float width, float gap = 0);
  Box cut_top(float height, float gap = 0);
  Box cut_bottom(float height, float gap = 0);
};

/// Which point of a text lies on the place given.
namespace anchor {
inline constexpr Point top_left{0, 0};
inline constexpr Point left{0, 0.5F};
inline constexpr Point centre{0.5F, 0.5F};
inline constexpr Point right{1, 0.5F};
inline constexpr Point bottom{0.5F, 1};
inline constexpr Point bottom_right{1, 1};
}  // namespace anchor

Box screen_box();

/// Confines drawing to a box for as long as it lives.
class Clip {
 public:
  explicit Clip(Box box);
  ~Clip();
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
};

void fill(Box box, Colour colour, float rounding = corner);
void stroke(Box box, Colour colour, float rounding = corner, float thickness = 1);
void panel(Box box, float opacity = 1);
void fade_across(Box box, Colour left, Colour right);
void line(Point from, Point to, Colour colour, float thickness = 1);
void path(std::span<const Point> points, Colour colour, float thickness = 1);
void disc(Point centre, float radius, Colour colour);
void ring(Point centre, float radius, Colour colour, float thickness = 1);

/// A convex shape, with its corners given clockwise.
void shape(std::span<const Point> corners, Colour colour);

/// An arrowhead that points along the unit vector `ahead`.
void arrowhead(Point centre, Point ahead, float radius, Colour colour);

void bar(Box box, float share, Colour colour);

/// A disc for blue, a diamond for red, a square for harvesters and a triangle for raiders, so that colour is
/// never the only sign of a team.
void team_badge(Point centre, float radius, Team team, Colour colour);

/// A ship from the side, standing on the foot of `box` and as long as its class is beside the others.
void silhouette(Box box, const ShipClass& ship, Colour colour);

/// The size of a text, wrapped if `wrap_width` is not 0.
Point measure(std::string_view words, Font font, float wrap_width = 0);

/// Returns its width. Any bytes are safe: they are never read as a format or a label.
float text(Point at, std::string_view words, Font font, Colour colour, Point anchor = anchor::top_left);

/// One line inside a box, cut short with an ellipsis if it is too long. Returns its width.
float text(Box box, std::string_view words, Font font, Colour colour, Point anchor = anchor::left);

void wrapped_text(Box box, std::string_view words, Font font, Colour colour);

/// With a shadow, to stand on the sea.
void floating_text(Point at, std::string_view words, Font font, Colour colour, Point anchor = anchor::centre);

/// A key's name on a small cap. Returns its width.
float keycap(Point at, std::string_view key, Point anchor = anchor::left, bool lit = false);
float keycap_width(std::string_view key);

/// As 12:05.
std::string clock_text(Tick span);

}  // namespace ironwake::client::ui
