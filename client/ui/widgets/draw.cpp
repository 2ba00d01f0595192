#include "client/ui/widgets/draw.hpp"

#include <cctype>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float keycap_height = 18;

}  // namespace

Box Box::cut_left(float width, float gap) {
  const Box strip{min, {min.x + width, max.y}};
  min.x += width + gap;
  return strip;
}

Box Box::cut_right(float width, float gap) {
  const Box strip{{max.x - width, min.y}, max};
  max.x -= width + gap;
  return strip;
}

Box Box::cut_top(float height, float gap) {
  const Box strip{min, {max.x, min.y + height}};
  min.y += height + gap;
  return strip;
}

Box Box::cut_bottom(float height, float gap) {
  const Box strip{{min.x, max.y - height}, max};
  max.y -= height + gap;
  return strip;
}

ImDrawList& canvas() {
  const bool in_panel = !ImGui::GetCurrentWindowRead()->IsFallbackWindow;
  return in_panel ? *ImGui::GetWindowDrawList() : *ImGui::GetBackgroundDrawList();
}

Box screen_box() { return {{0, 0}, glm::floor(point_of(ImGui::GetIO().DisplaySize))}; }

Clip::Clip(Box box) { canvas().PushClipRect(im(box.min), im(box.max), true); }
Clip::~Clip() { canvas().PopClipRect(); }

void fill(Box box, Colour colour, float rounding) {
  canvas().AddRectFilled(im(box.min), im(box.max), colour, rounding);
}

void stroke(Box box, Colour colour, float rounding, float thickness) {
  canvas().AddRect(im(box.min), im(box.max), colour, rounding, 0, thickness);
}

void panel(Box box, float opacity) {
  fill(box, faded(ink::panel, opacity));
  stroke(box, faded(ink::edge, opacity));
}

void fade_across(Box box, Colour left, Colour right) {
  canvas().AddRectFilledMultiColor(im(box.min), im(box.max), left, right, right, left);
}

void line(Point from, Point to, Colour colour, float thickness) {
  path(std::array{from, to}, colour, thickness);
}

void path(std::span<const Point> points, Colour colour, float thickness) {
  for (const Point point : points) canvas().PathLineTo(im(point));
  canvas().PathStroke(colour, 0, thickness);
}

void disc(Point centre, float radius, Colour colour) { canvas().AddCircleFilled(im(centre), radius, colour); }

void ring(Point centre, float radius, Colour colour, float thickness) {
  canvas().AddCircle(im(centre), radius, colour, 0, thickness);
}

void shape(std::span<const Point> corners, Colour colour) {
  for (const Point point : corners) canvas().PathLineTo(im(point));
  canvas().PathFillConvex(colour);
}

void arrowhead(Point centre, Point ahead, float radius, Colour colour) {
  const Point forward = ahead * radius;
  const Point side = Point(-forward.y, forward.x) * 0.7F;
  shape(std::array{centre + forward, centre - forward * 0.7F + side, centre - forward * 0.7F - side}, colour);
}

void bar(Box box, float share, Colour colour) {
  const float rounding = std::min(box.height() / 2, corner / 2);
  fill(box, faded(ink::well, opacity_of(colour)), rounding);
  if (share > 0) fill(box.cut_left(std::max(2.0F, box.width() * std::min(share, 1.0F))), colour, rounding);
}

void team_badge(Point centre, float radius, Team team, Colour colour) {
  // Each has about the area of the disc.
  const float reach = radius * 1.25F;
  switch (team) {
    case Team::blue: disc(centre, radius, colour); break;
    case Team::red:
      shape(std::array{centre + Point(0, -reach), centre + Point(reach, 0), centre + Point(0, reach),
                       centre + Point(-reach, 0)},
            colour);
      break;
    case Team::harvesters: fill(Box::around(centre, Point(radius * 1.8F)), colour, 0); break;
    case Team::raiders: arrowhead(centre, {0, 1}, radius * 1.6F, colour); break;
  }
}

Point measure(std::string_view words, Font font, float wrap_width) {
  if (words.empty()) return {0, size_of(font)};
  return point_of(
      font_of(font)->CalcTextSizeA(size_of(font), FLT_MAX, wrap_width, words.begin(), words.end()));
}

float text(Point at, std::string_view words, Font font, Colour colour, Point anchor) {
  if (words.empty()) return 0;
  const Point size = measure(words, font);
  canvas().AddText(font_of(font), size_of(font), im(glm::round(at - size * anchor)), colour, words.begin(),
                   words.end());
  return size.x;
}

float text(Box box, std::string_view words, Font font, Colour colour, Point anchor) {
  if (measure(words, font).x <= box.width() + 1) return text(box.point(anchor), words, font, colour, anchor);
  constexpr std::string_view ellipsis = "…";
  const char* end = words.begin();
  font_of(font)->CalcTextSizeA(size_of(font), box.width() - measure(ellipsis, font).x, 0, words.begin(),
                               words.end(), &end);
  return text(box.point(anchor), std::string(words.begin(), end).append(ellipsis), font, colour, anchor);
}

void wrapped_text(Box box, std::string_view words, Font font, Colour colour) {
  if (words.empty()) return;
  canvas().AddText(font_of(font), size_of(font), im(box.min), colour, words.begin(), words.end(),
                   box.width());
}

void floating_text(Point at, std::string_view words, Font font, Colour colour, Point anchor) {
  text(at + 1.0F, words, font, faded(ink::dark, opacity_of(colour)), anchor);
  text(at, words, font, colour, anchor);
}

float keycap_width(std::string_view key) {
  return std::max(keycap_height, std::round(measure(key, Font::small).x + keycap_height / 2));
}

float keycap(Point at, std::string_view key, Point anchor, bool lit) {
  const Point size{keycap_width(key), keycap_height};
  const Box cap = Box::at(glm::round(at - size * anchor), size);
  fill(cap, lit ? ink::brass : ink::hovered, corner / 2);
  text(cap.centre(), key, Font::small, lit ? ink::dark : ink::text, anchor::centre);
  return size.x;
}

std::string clock_text(Tick span) {
  const int whole_s = std::max(0, span) / ticks_per_second;
  return fmt::format("{}:{:02}", whole_s / 60, whole_s % 60);
}

}  // namespace ironwake::client::ui
