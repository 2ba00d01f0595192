#include "client/render/world/lines.hpp"

namespace ironwake::client::render {
namespace {

constexpr float dash_px = 14;
constexpr float nearest_m = 20;
constexpr float longest_mitre = 2;
constexpr glm::vec4 boundary_colour{1, 1, 1, 0.3F};

/// Cuts off the part of a stretch that lies behind the eye. False when nothing is left.
bool keep_in_front(const Lens& lens, glm::vec3& from, glm::vec3& to) {
  const float from_m = lens.depth_m(from) - nearest_m;
  const float to_m = lens.depth_m(to) - nearest_m;
  if (from_m < 0 && to_m < 0) return false;
  if (from_m < 0 || to_m < 0) (from_m < 0 ? from : to) = glm::mix(from, to, from_m / (from_m - to_m));
  return true;
}

/// The unit vector across a stretch, in the picture.
Vec2 across(const Lens& lens, const glm::vec3& from, const glm::vec3& to) {
  const glm::vec2 along = lens.to_px(to) - lens.to_px(from);
  return starboard(unit({along.x, along.y}));
}

}  // namespace

void Lines::add(const Frame& frame, const WaterLine& line) {
  const Lens& lens = frame.lens;
  const std::vector<Vec2>& points = line.points;
  if (points.size() < 2) return;
  const bool closed = points.size() > 2 && within(points.front(), points.back(), 0.01F);
  const float half_px = line.width_px / 2;
  const float reach_px = half_px + 1;
  const float dash_m = dash_px * lens.pixel_m(in_world(frame.scene.viewpoint.focus));
  const Bytes colour = to_bytes({glm::vec3(line.colour) * line.colour.a, line.colour.a});

  // Two stretches share an edge that halves the angle between them, so they neither gap nor overlap.
  const auto mitre = [&](std::size_t at, Vec2 side) {
    const std::size_t last = points.size() - 1;
    if (!closed && (at == 0 || at == last)) return side;
    const glm::vec3 before = in_world(points[at == 0 ? last - 1 : at - 1]);
    const glm::vec3 after = in_world(points[at == last ? 1 : at + 1]);
    const glm::vec3 here = in_world(points[at]);
    if (std::min({lens.depth_m(before), lens.depth_m(here), lens.depth_m(after)}) < nearest_m) return side;
    const Vec2 halfway = unit(across(lens, before, here) + across(lens, here, after));
    return dot(halfway, side) * longest_mitre > 1 ? halfway / dot(halfway, side) : side;
  };
  float gone_m = 0;
  for (std::size_t at = 0; at + 1 < points.size(); gone_m += distance(points[at], points[at + 1]), ++at) {
    glm::vec3 from = in_world(points[at]);
    glm::vec3 to = in_world(points[at + 1]);
    if (!lens.sees((from + to) / 2.0F, glm::distance(from, to) / 2 + dash_m)) continue;
    if (!keep_in_front(lens, from, to)) continue;
    const Vec2 side = across(lens, from, to);
    const auto add_corner = [&](const glm::vec3& end, Vec2 out, float aside_px) {
      const glm::vec4 clip = lens.to_clip * glm::vec4(end, 1);
      const glm::vec2 shift = glm::vec2(out.x, out.y) * (2 * aside_px * clip.w) / glm::vec2(lens.size_px);
      const float dashes = (gone_m + distance(points[at], on_chart(end))) / dash_m;
      vertices_.push_back(
          {{glm::vec2(clip) + shift, 0, clip.w}, {aside_px, half_px, dashes, line.dashed ? 1 : 0}, colour});
    };
    const Vec2 start = mitre(at, side);
    const Vec2 finish = mitre(at + 1, side);
    add_corner(from, start, -reach_px);
    add_corner(to, finish, -reach_px);
    add_corner(to, finish, reach_px);
    add_corner(from, start, reach_px);
  }
}

void Lines::draw(const Frame& frame, const Map& map) {
  vertices_.clear();
  const Vec2 size_m = map.size_m();
  add(frame, {{{}, {size_m.x, 0}, size_m, {0, size_m.y}, {}}, boundary_colour, 1.5F, true});
  for (const WaterLine& line : frame.scene.lines) add(frame, line);
  begin(Pass::overlay);
  program_.use();
  geometry_.stream_quads(vertices_);
}

}  // namespace ironwake::client::render
