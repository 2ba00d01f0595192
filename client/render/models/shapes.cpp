#include "client/render/models/shapes.hpp"

namespace ironwake::client::render {
namespace {

using namespace paint;

/// The lines of a hull. Places along it run from -1 at the stern to 1 at the bow.
struct Hull {
  float length_m = 0;
  float beam_m = 0;
  float freeboard_m = 0;
  float sheer_m = 0;   ///< How much higher the bow stands.
  float shoulder = 0;  ///< Where it begins to narrow to the bow.
  float transom = 0;   ///< The share of the beam that is left at the stern.
  float foredeck = 0;  ///< Where the team's colour begins on the deck.
  Paint deck;
};

/// The starboard half of a hull's section: the bilge, the waterline, the deck's edge and its margin.
std::array<glm::vec3, 4> section(const Hull& hull, float place) {
  const float bow = saturate((place - hull.shoulder) / (1 - hull.shoulder));
  const float stern = saturate((-0.35F - place) / 0.65F);
  const float half_m = hull.beam_m / 2 * (1 - bow * bow) * mix(1, hull.transom, stern * stern * stern);
  const float x = place * hull.length_m / 2;
  const float overhang_m = bow * bow * hull.length_m * 0.035F;
  const float deck_m = hull.freeboard_m + hull.sheer_m * square(std::max(0.0F, place));
  return {{{x - 2 * overhang_m, -2.2F, half_m * 0.6F},
           {x - overhang_m, 0.6F, half_m * 0.94F},
           {x, deck_m, half_m},
           {x, deck_m, std::max(0.0F, half_m - 0.6F - hull.beam_m * 0.055F)}}};
}

glm::vec3 mirrored(const glm::vec3& point, float side = -1) { return {point.x, point.y, point.z * side}; }

void add_hull(Mesh& mesh, const Hull& hull) {
  constexpr std::array places{-1.0F, -0.88F, -0.7F, -0.35F, 0.1F, 0.35F, 0.55F, 0.72F, 0.87F, 1.0F};
  constexpr std::array strakes{soot, team_dark, team};
  for (std::size_t at = 0; at + 1 < places.size(); ++at) {
    const auto aft = section(hull, places[at]);
    const auto fore = section(hull, places[at + 1]);
    const glm::vec3 inside{aft[0].x - 1, 0, 0};
    for (std::size_t row = 0; row < strakes.size(); ++row) {
      for (const float side : both_sides) {
        mesh.face({mirrored(aft[row], side), mirrored(fore[row], side), mirrored(fore[row + 1], side),
                   mirrored(aft[row + 1], side)},
                  inside, strakes[row]);
      }
      if (at > 0 || row + 1 == strakes.size()) continue;
      mesh.face({aft[row], aft[row + 1], mirrored(aft[row + 1]), mirrored(aft[row])}, {}, strakes[row]);
    }
    mesh.face({aft[3], fore[3], mirrored(fore[3]), mirrored(aft[3])}, inside,
              places[at] >= hull.foredeck ? team : hull.deck);
  }
}

/// Whether no gun stands within a stretch of the design's deck.
bool is_clear(const Shape& shape, const ShipClass& ship, float aft_m, float fore_m) {
  for (const Battery& battery : ship.batteries) {
    for (const Mount& mount : battery.mounts) {
      const float at_m = mount.at_m / shape.body.scale.x;
      if (mount.at_m != 0 && at_m > aft_m && at_m < fore_m) return false;
    }
  }
  return true;
}

/// A funnel gives way to any weapon that a class mounts in its place.
void add_funnel(Shape& shape, const ShipClass& ship, const Block& funnel) {
  if (!is_clear(shape, ship, funnel.aft - 1, funnel.fore + 1)) return;
  shape.body.block(funnel, {{0.5F, white}, {0.86F, team}, {1, soot}}, soot);
  shape.funnels.push_back(glm::vec3((funnel.aft + funnel.fore) / 2 - funnel.rake, funnel.top, 0) *
                          shape.body.scale);
}

void add_mast(Shape& shape, const glm::vec3& foot, float height_m, float yard_m) {
  const glm::vec3 top = foot + skyward * height_m;
  shape.details.drum(foot, 0.16F * height_m, 0.35F, height_m, {{0.6F, pale}, {1, slate}}, slate, 4);
  const glm::vec3 yard = glm::mix(foot, top, 0.62F);
  shape.details.rod(yard - glm::vec3(0, 0, yard_m), yard + glm::vec3(0, 0, yard_m), 0.3F, white, 3);
  shape.radar = top * shape.body.scale;
}

void add_boats(Mesh& mesh, float x, float y, float z) {
  for (const float side : both_sides) {
    mesh.block({.aft = x - 2.4F,
                .fore = x + 2.4F,
                .half_width = 0.85F,
                .foot = y,
                .top = y + 1.2F,
                .nose = 1.2F,
                .z = z * side},
               {{1, white}}, amber);
  }
}

/// A short, broad wedge, nearly all in its team's colour, with one raked cabin.
Shape patrol_shape(const ShipClass& ship) {
  Shape shape;
  shape.fit(ship, 28, 8);
  add_hull(shape.body, {28, 8, 2.2F, 1, -0.15F, 0.92F, -0.35F, steel});
  shape.body.block({.aft = -6.5F,
                    .fore = 4,
                    .half_width = 2.4F,
                    .foot = 2.2F,
                    .top = 5.4F,
                    .lean = 0.6F,
                    .nose = 1.8F,
                    .rake = 0.7F},
                   {{0.45F, white}, {0.82F, glass}, {1, white}}, white);
  shape.body.block(
      {.aft = -5.6F, .fore = -2, .half_width = 1.3F, .foot = 5.4F, .top = 6.5F, .lean = 0.2F, .rake = 0.5F},
      {{1, white}}, team);
  shape.details.rod({-4.4F, 6.4F, 0}, {-5.4F, 9.4F, 0}, 0.28F, slate, 3);
  shape.details.dome({-0.6F, 5.4F, 0}, 0.9F, pale);
  for (const float side : both_sides) {
    shape.details.block({.aft = -12.8F,
                         .fore = -8.4F,
                         .half_width = 0.9F,
                         .foot = 2.2F,
                         .top = 3.1F,
                         .lean = 0.2F,
                         .z = 1.4F * side},
                        {{1, steel}}, slate);
  }
  return shape;
}

/// Long and low, with a stepped tower, two funnels and a wooden deck.
Shape cruiser_shape(const ShipClass& ship) {
  Shape shape;
  Mesh& body = shape.body;
  shape.fit(ship, 90, 18);
  add_hull(body, {90, 18, 4.4F, 2, 0.2F, 0.5F, 0.72F, teak});
  body.block(
      {.aft = -21, .fore = 11.5F, .half_width = 5.6F, .foot = 4.4F, .top = 7.6F, .lean = 0.4F, .nose = 3},
      {{1, white}}, white);
  body.block({.aft = 1.5F,
              .fore = 10.5F,
              .half_width = 4.4F,
              .foot = 7.6F,
              .top = 12.2F,
              .lean = 0.4F,
              .nose = 2.2F},
             {{0.55F, white}, {0.82F, glass}, {1, white}}, white);
  body.block(
      {.aft = 2.2F, .fore = 8, .half_width = 2.9F, .foot = 12.2F, .top = 16.4F, .lean = 0.3F, .nose = 1.4F},
      {{0.5F, white}, {0.8F, glass}, {1, white}}, team);
  for (const float aft : {-4.2F, -10.2F}) {
    add_funnel(shape, ship,
               {.aft = aft,
                .fore = aft + 4.6F,
                .half_width = 2.3F,
                .foot = 7.6F,
                .top = 14.6F,
                .lean = 0.25F,
                .nose = 1.1F,
                .rake = 0.7F});
  }
  add_mast(shape, {4.2F, 16.4F, 0}, 6, 4.2F);
  add_boats(shape.details, -6, 4.6F, 6.9F);
  shape.details.rod({-19.5F, 7.6F, 0}, {-20, 15, 0}, 0.35F, pale, 3);
  shape.details.patch({-39.5F, 4.55F, 0}, 2.6F, 3.6F, team);
  for (const float side : both_sides) {
    shape.details.rod({6, 11.4F, 0}, {6, 11.4F, 6.6F * side}, 0.8F, white);
    for (const float x : {2.0F, -14.0F}) {
      shape.details.drum({x, 4.4F, 6.9F * side}, 1.5F, 1.1F, 1.8F, {{1, pale}}, white, 6);
      shape.details.rod({x, 5.6F, 6.9F * side}, {x + 3, 6.2F, 8 * side}, 0.28F, soot, 3);
    }
  }
  return shape;
}

/// A dark cigar with a tall sail and fins.
Shape submarine_shape(const ShipClass& ship) {
  struct Rib {
    float x;
    float radius;
    Paint ahead;
  };
  constexpr Paint skin{rgb(0x4b5563)};
  constexpr std::array<Rib, 10> ribs{{{-24, 0.5F, skin},
                                      {-18, 2.3F, skin},
                                      {-13, 3.4F, team},
                                      {-9, 3.9F, skin},
                                      {-4, 4, skin},
                                      {13, 4, team},
                                      {17.5F, 3.7F, team},
                                      {21, 2.8F, skin},
                                      {23.2F, 1.6F, skin},
                                      {24, 0, skin}}};
  Shape shape{.submersible = true};
  Mesh& body = shape.body;
  shape.fit(ship, 48, 8);
  const auto ring = [](const Rib& rib) { return hoop({rib.x, 0, 0}, {1, 0, 0}, rib.radius, 10); };
  for (std::size_t at = 0; at + 1 < ribs.size(); ++at) {
    body.loft(ring(ribs[at]), ring(ribs[at + 1]), {{1, ribs[at].ahead}});
  }
  body.block({.aft = -9, .fore = 13, .half_width = 1.8F, .foot = 3.4F, .top = 4.25F, .lean = 0.3F, .nose = 1},
             {{1, steel}}, white);
  body.block({.aft = 0.5F,
              .fore = 9,
              .half_width = 1.6F,
              .foot = 4,
              .top = 9.4F,
              .lean = 0.4F,
              .nose = 1.3F,
              .rake = -0.3F},
             {{0.62F, team}, {0.8F, white}, {1, team}}, team);
  body.block({.aft = 4.2F, .fore = 6.8F, .half_width = 5, .foot = 7, .top = 7.4F, .nose = 1}, {{1, pale}},
             white);
  body.block({.aft = -23, .fore = -19, .half_width = 5.2F, .foot = 0.4F, .top = 0.9F, .nose = 2.4F},
             {{1, team_dark}}, team);
  body.block(
      {.aft = -22.5F, .fore = -18.5F, .half_width = 0.55F, .foot = 0, .top = 5.2F, .lean = 0.3F, .rake = 1},
      {{1, team}}, team);
  shape.details.rod({5.4F, 9.4F, 0}, {5.4F, 12.6F, 0}, 0.28F, pale, 3);
  shape.details.rod({3.6F, 9.4F, 0}, {3.6F, 11.4F, 0}, 0.28F, soot, 3);
  for (const float x : {-7.0F, -4.6F, -2.2F}) shape.details.patch({x, 4.4F, 0}, 0.7F, 0.7F, soot);
  return shape;
}

constexpr Paint iron{rgb(0x3b3a40)};

/// Two toothed jaws, and a glowing throat between them.
void add_jaws(Shape& shape) {
  Mesh& body = shape.body;
  body.block({.aft = 9, .fore = 15, .half_width = 6, .foot = 0, .top = 6.4F, .rake = 1.2F},
             {{0.2F, soot}, {0.75F, {rgb(0xff5a1e), 0, 1}}, {1, iron}}, iron);
  for (const float z : {-4.4F, 0.0F, 4.4F}) body.patch({10.8F, 6.5F, z}, 2.6F, 1.1F, team);
  for (const float side : both_sides) {
    const auto joint = [&](float x, float z, float radius) {
      return hoop({x, 2.4F, z * side}, {1, 0, 0}, radius, 4);
    };
    body.loft(joint(10, 7, 3.8F), joint(19, 8.2F, 3),
              {{0.25F, team}, {0.5F, soot}, {0.75F, team}, {1, soot}});
    body.loft(joint(19, 8.2F, 3), joint(26.5F, 3.4F, 0.2F), {{0.45F, team}, {1, pale}});
    for (const float x : {15.5F, 18.0F, 20.5F}) {
      body.loft(hoop({x, 3, 6.6F * side}, {0, 0, 1}, 1.4F, 3), hoop({x, 3, 2.4F * side}, {0, 0, 1}, 0.05F, 3),
                {{1, white}});
    }
  }
}

/// A square, black barge with jaws, a hopper full of scrap, two stacks and the eye of its tractor beam.
Shape harvester_shape(const ShipClass& ship) {
  Shape shape;
  Mesh& body = shape.body;
  shape.fit(ship, 52, 20);
  body.block({.aft = -26, .fore = 13, .half_width = 10, .foot = -2, .top = 4.2F, .nose = 2},
             {{0.55F, soot}, {0.7F, rust}, {1, team}}, iron);
  add_jaws(shape);
  body.block({.aft = -4, .fore = 7.5F, .half_width = 7, .foot = 4.2F, .top = 7.6F, .lean = -1},
             {{0.7F, rust}, {1, team}}, team);
  body.patch({1.75F, 7.7F, 0}, 5.4F, 6.7F, soot);
  body.drum({1.75F, 7.6F, 0}, 2.8F, 1.4F, 5, {{0.6F, iron}, {1, team}}, iron, 4);
  body.dome({1.75F, 12.6F, 0}, 2.5F, {rgb(0xff7a2a), 0, 1});
  shape.emitter = glm::vec3(1.75F, 14.5F, 0) * body.scale;
  body.block({.aft = -25.5F, .fore = -20.5F, .half_width = 4, .foot = 4.2F, .top = 6, .lean = 0.6F},
             {{1, steel}}, rust);
  for (const float side : both_sides) {
    const glm::vec3 stack{-22, 4.2F, 7 * side};
    body.drum(stack, 2.7F, 2, 10, {{0.55F, iron}, {0.85F, team}, {1, soot}}, soot, 6);
    shape.funnels.push_back((stack + skyward * 10.0F) * body.scale);
    body.rod({-18, 5.2F, 7.9F * side}, {-7, 5.2F, 7.9F * side}, 1.9F, team_dark, 6);
    shape.details.dome({-0.6F * side, 7.2F, 4.2F * side}, 2.1F, rust);
    shape.details.dome({3.6F + side, 7.2F, 4.4F * side}, 1.7F, steel);
    shape.details.rod({-2, 8, -5 * side}, {5, 10.4F, -3.4F * side}, 0.45F, teak, 3);
  }
  return shape;
}

/// A ribbed sail, swung out to one side. With one to each side, they are never both seen edge on.
void add_sail(Mesh& mesh, const glm::vec3& foot, float height_m, float side) {
  constexpr std::array<Vec2, 4> tips{{{0.1F, 1.08F}, {0.66F, 0.92F}, {0.88F, 0.54F}, {0.84F, 0.16F}}};
  const auto place = [&](Vec2 out) {
    return foot + glm::vec3(-0.8F * out.x, out.y, 0.6F * side * out.x) * height_m;
  };
  constexpr std::array panels{team, team_dark, team};
  const glm::vec3 tack = place({-0.2F, 0.2F});
  mesh.rod(foot, place(tips[0]), 0.35F, timber, 3);
  for (std::size_t at = 0; at < panels.size(); ++at) {
    const glm::vec3 tip = place(tips[at + 1]);
    mesh.sheet({tack, place(tips[at]), glm::mix(tack, tip, 0.86F)}, {panels[at].colour, 1, 0.8F});
    mesh.rod(tack, tip, 0.18F, pale, 3);
  }
}

/// A thin wooden hull with a ram, an outrigger, ragged sails and a stolen engine.
Shape raider_shape(const ShipClass& ship) {
  Shape shape;
  Mesh& body = shape.body;
  shape.fit(ship, 36, 9);
  add_hull(body, {33, 6.8F, 2.2F, 1.6F, -0.1F, 0.6F, 0.7F, timber});
  body.loft(hoop({14, 2.4F, 0}, {1, 0, 0}, 1.1F, 4), hoop({19.4F, 3, 0}, {1, 0, 0}, 0.05F, 4), {{1, white}});
  body.block({.aft = -15.5F, .fore = -9, .half_width = 2.2F, .foot = 2.2F, .top = 4.8F, .lean = 0.3F},
             {{0.5F, rust}, {0.8F, soot}, {1, steel}}, pale);
  body.block({.aft = -9, .fore = 6, .half_width = 0.9F, .foot = -0.5F, .top = 1.3F, .nose = 4, .z = -6},
             {{1, soot}}, team);
  for (const float x : {-6.0F, 1.0F}) body.rod({x, 2.5F, -2}, {x - 1, 1.4F, -6}, 0.45F, teak, 3);
  add_sail(body, {3, 2.2F, 0}, 13, 1);
  add_sail(body, {-7, 2.2F, 0}, 11, -1);
  for (const float side : both_sides) {
    shape.details.rod({-14, 4, 1.5F * side}, {-16.4F, 7, 2.2F * side}, 0.55F, soot);
    shape.details.drum({-2 + 2 * side, 2.2F, -1.6F}, 0.8F, 0.8F, 1.6F, {{1, rust}}, amber, 5);
  }
  shape.funnels.push_back(glm::vec3(-16.4F, 7, 0) * body.scale);
  return shape;
}

}  // namespace

void Shape::fit(const ShipClass& ship, float length_m, float beam_m) {
  const float along = ship.length_m / length_m;
  const float across = ship.beam_m / beam_m;
  body.scale = details.scale = {along, std::sqrt(along * across), across};
}

/// Slim and angular, with a grey deck, one funnel and a tall mast.
Shape destroyer_shape(const ShipClass& ship) {
  Shape shape;
  Mesh& body = shape.body;
  shape.fit(ship, 60, 12);
  add_hull(body, {60, 12, 3.3F, 2, 0.05F, 0.78F, 0.72F, Paint{rgb(0x6f7b88)}});
  body.block(
      {.aft = -13, .fore = 11.5F, .half_width = 3.9F, .foot = 3.3F, .top = 6, .lean = 0.5F, .nose = 2.4F},
      {{1, white}}, white);
  body.block({.aft = 1.5F, .fore = 10, .half_width = 3.4F, .foot = 6, .top = 10, .lean = 0.6F, .nose = 2},
             {{0.5F, white}, {0.8F, glass}, {1, white}}, team);
  add_funnel(shape, ship,
             {.aft = -4,
              .fore = 0.4F,
              .half_width = 2,
              .foot = 6,
              .top = 11.2F,
              .lean = 0.4F,
              .nose = 0.8F,
              .rake = 0.9F});
  add_mast(shape, {4, 10, 0}, 7, 3.2F);
  add_boats(shape.details, -3, 3.5F, 4.6F);
  shape.details.dome({7.2F, 10, 0}, 1.2F, pale);
  return shape;
}

std::optional<Shape> stock_shape(const ShipClass& ship) {
  if (ship.model == "patrol") return patrol_shape(ship);
  if (ship.model == "destroyer") return destroyer_shape(ship);
  if (ship.model == "cruiser") return cruiser_shape(ship);
  if (ship.model == "submarine") return submarine_shape(ship);
  if (ship.model == "harvester") return harvester_shape(ship);
  if (ship.model == "raider") return raider_shape(ship);
  if (ship.model == "base") return fortress_shape(ship);
  return std::nullopt;
}

}  // namespace ironwake::client::render
