#include "client/render/models/shapes.hpp"

namespace ironwake::client::render {
namespace {

using namespace paint;

constexpr Paint rampart{rgb(0xbfb5a2)};
constexpr Paint coping{rgb(0xf0e9da)};
constexpr Paint yard_paving{rgb(0x737c86)};
constexpr Paint weed{rgb(0x4c5a50)};
constexpr Paint lawn{rgb(0x6fae48)};

constexpr float diameter_m = 110;
constexpr float quay_m = 2.6F;  ///< The heights of the quay and of the yard inside the wall.
constexpr float yard_height_m = 10;
constexpr float wall_m = 43;  ///< The radius of the top of the wall.
constexpr int wall_sides = 16;

/// The rim of a wall: a level band between two radii, and its inner face down to `floor_m`.
void add_parapet(Mesh& mesh, const glm::vec3& top, float outer_m, float inner_m, float floor_m, int sides) {
  const Ring outer = circle(top, outer_m, sides);
  const Ring inner = circle(top, inner_m, sides);
  const Ring floor = circle({top.x, floor_m, top.z}, inner_m, sides);
  for (std::size_t at = 0; at < outer.size(); ++at) {
    const std::size_t next = (at + 1) % outer.size();
    mesh.face({outer[at], outer[next], inner[next], inner[at]}, top - skyward, coping);
    mesh.face({inner[at], inner[next], floor[next], floor[at]}, outer[at] + outer[next] - top, rampart);
  }
}

void add_walls(Shape& shape) {
  Mesh& body = shape.body;
  constexpr float top_m = yard_height_m + 1.8F;
  body.drum({0, -2, 0}, diameter_m / 2 + 0.5F, diameter_m / 2 - 1, quay_m + 2, {{0.65F, weed}, {1, rampart}},
            rampart, 24);
  body.loft(circle({0, quay_m, 0}, wall_m + 4, wall_sides), circle({0, top_m, 0}, wall_m, wall_sides),
            {{0.55F, rampart}, {0.85F, team}, {1, coping}});
  add_parapet(body, {0, top_m, 0}, wall_m, wall_m - 2.6F, yard_height_m, wall_sides);
  body.face(circle({0, yard_height_m, 0}, wall_m - 2, wall_sides), {}, yard_paving);

  constexpr int towers = 4;
  for (int tower = 0; tower < towers; ++tower) {
    const Vec2 out = around((static_cast<float>(tower) + 0.5F) / towers);
    const glm::vec3 foot = in_world(out * (wall_m + 1), quay_m);
    body.drum(foot, 9.6F, 8, 12.5F, {{0.55F, rampart}, {0.68F, soot}, {1, coping}}, coping);
    body.drum(foot + skyward * 12.5F, 6.2F, 4.4F, 2.2F, {{1, team_dark}}, team);
    for (const float side : both_sides) {
      const glm::vec3 breech = foot + in_world(starboard(out) * side, 14.2F);
      shape.details.rod(breech, breech + in_world(out * 9, 2), 0.4F, soot, 3);
    }
  }
}

void add_keep(Shape& shape) {
  Mesh& body = shape.body;
  body.drum({0, yard_height_m, 0}, 19, 17, 7, {{0.45F, white}, {0.65F, glass}, {1, white}}, team);
  body.drum({0, yard_height_m + 7, 0}, 12, 10.5F, 6, {{0.5F, white}, {0.72F, glass}, {1, white}}, pale);
  body.drum({0, yard_height_m + 13, 0}, 5.4F, 4.2F, 12, {{0.3F, white}, {0.65F, team}, {1, white}}, white);
  body.drum({0, yard_height_m + 25, 0}, 5.6F, 7.6F, 4.4F, {{0.25F, white}, {0.8F, glass}, {1, white}}, white);
  body.drum({0, yard_height_m + 29.4F, 0}, 6, 1.4F, 2.4F, {{1, team}}, slate);
  shape.details.rod({0, yard_height_m + 31, 0}, {0, yard_height_m + 35, 0}, 0.6F, slate);
  shape.radar = glm::vec3(0, yard_height_m + 35, 0) * body.scale;
  for (const float side : both_sides) shape.details.dome({0, yard_height_m + 7, 13.6F * side}, 2.9F, white);
}

void add_landing_pad(Shape& shape, const glm::vec3& foot) {
  shape.body.drum(foot, 9.8F, 9.8F, 0.8F, {{1, slate}}, amber, 12);
  shape.body.face(circle(foot + skyward, 8.7F, 12), {}, slate);
  const glm::vec3 mark = foot + skyward * 1.2F;
  shape.details.patch(mark, 2.4F, 0.7F, white);
  for (const float side : both_sides)
    shape.details.patch(mark + glm::vec3(2.8F * side, 0, 0), 0.7F, 4.2F, white);
}

void add_stores(Shape& shape) {
  Mesh& body = shape.body;
  for (const float x : {-10.5F, 0.0F, 10.5F}) {
    const glm::vec3 foot{x, yard_height_m, -31 + std::abs(x) / 4};
    body.drum(foot, 4.6F, 4.6F, 5.5F, {{0.55F, white}, {0.8F, amber}, {1, white}}, white);
    body.drum(foot + skyward * 5.5F, 4.6F, 0.8F, 1.2F, {{1, white}}, steel);
  }
  for (const float side : both_sides) {
    const float x = 20 * side;
    body.block({.aft = x - 5,
                .fore = x + 5,
                .half_width = 4,
                .foot = yard_height_m,
                .top = yard_height_m + 3.4F,
                .z = 20},
               {{1, white}}, white);
    body.block({.aft = x - 5.4F,
                .fore = x + 5.4F,
                .half_width = 4.4F,
                .foot = yard_height_m + 3.4F,
                .top = yard_height_m + 6,
                .lean = 3.6F,
                .z = 20},
               {{1, team}}, team);
    shape.details.patch({21 * side, yard_height_m + 0.2F, -18}, 5, 4, lawn);
  }
}

/// A crane that reaches out over the quay, and the cargo beside it.
void add_wharf(Mesh& details, float side) {
  const glm::vec3 foot{-9 * side, quay_m, 50 * side};
  const glm::vec3 head = foot + skyward * 17.0F;
  const glm::vec3 tip = head + glm::vec3(5 * side, 5, 13 * side);
  details.drum(foot, 2.4F, 1.3F, 17, {{1, amber}}, amber, 4);
  details.drum(head, 2.4F, 2.4F, 2.6F, {{0.4F, amber}, {0.8F, glass}, {1, amber}}, white, 4);
  details.rod(glm::mix(head, tip, -0.3F), tip, 0.75F, amber);
  details.rod(tip, tip - skyward * 9.0F, 0.25F, soot, 3);
  constexpr std::array cargo{team, white, amber};
  for (std::size_t at = 0; at < cargo.size(); ++at) {
    const float x = (6.4F * static_cast<float>(at) - 1) * side;
    details.block({.aft = x - 2.8F,
                   .fore = x + 2.8F,
                   .half_width = 1.4F,
                   .foot = quay_m,
                   .top = quay_m + 2.8F,
                   .z = 50 * side},
                  {{1, cargo[at]}}, cargo[at]);
  }
  const glm::vec3 beacon{51 * side, quay_m, 0};
  details.drum(beacon, 1.6F, 1.1F, 6, {{0.4F, white}, {0.8F, team}, {1, lamp}}, lamp, 6);
}

}  // namespace

Shape fortress_shape(const ShipClass& ship) {
  Shape shape;
  shape.fit(ship, diameter_m, diameter_m);
  add_walls(shape);
  add_keep(shape);
  add_landing_pad(shape, {0, yard_height_m, 29.5F});
  add_stores(shape);
  for (const float side : both_sides) {
    shape.body.drum({34 * side, yard_height_m, 0}, 11, 10, 4, {{1, rampart}}, coping, 12);
    add_wharf(shape.details, side);
  }
  return shape;
}

}  // namespace ironwake::client::render
