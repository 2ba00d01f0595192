#include "client/render/models/towns.hpp"

namespace ironwake::client::render {
namespace {

using namespace paint;

constexpr Paint stone{rgb(0xcfc3ab)};
constexpr Paint flagstone{rgb(0xe9dfc6)};
constexpr Paint charred{rgb(0x2a2627)};
constexpr Paint ash{rgb(0x6a625b)};
constexpr Paint sooty_stone{rgb(0xa0978c)};
constexpr Paint ember{rgb(0xff6a1c), 0, 1};
constexpr std::array plasters{rgb(0xfffaf0), rgb(0xfffaf0), rgb(0xffe9b0), rgb(0xffd9c7), rgb(0xd8efee)};
constexpr std::array tiles{rgb(0xd9743f), rgb(0xc85a38), rgb(0xe38f4c), rgb(0xb8553d), rgb(0x56808f)};

/// Walls go this far into the ground, so that none hangs in the air on a slope.
constexpr float cellar_m = 3;
constexpr float pole_m = 19;
constexpr float deck_m = 2.2F;

/// Makes what is built next stand at a place, facing along x.
void stand(Mesh& mesh, const glm::vec3& foot, Vec2 ahead) {
  mesh.offset = foot;
  mesh.ahead = ahead;
}

float footing_m(const Building& building) { return -std::min(cellar_m, building.foot.y); }

Block walls_of(const Building& house) {
  return {.aft = -0.86F * house.radius_m,
          .fore = 0.86F * house.radius_m,
          .half_width = 0.58F * house.radius_m,
          .foot = footing_m(house),
          .top = 0.62F * house.height_m};
}

void add_roof(Mesh& mesh, const Block& walls, float ridge_m, const Paint& gable, const Paint& tile) {
  constexpr float eaves_m = 0.7F;
  const float end = walls.fore + eaves_m;
  for (const float side : both_sides) {
    const float x = walls.fore * side;
    const float z = (walls.half_width + eaves_m) * side;
    const float y = walls.top - eaves_m / 2;
    mesh.face({{x, walls.top, -walls.half_width}, {x, walls.top, walls.half_width}, {x, ridge_m, 0}}, {},
              gable);
    mesh.face({{-end, y, z}, {end, y, z}, {end, ridge_m, 0}, {-end, ridge_m, 0}}, {}, tile);
  }
}

/// A window or a door: `across` is half of its sill.
void add_opening(Mesh& mesh, const glm::vec3& sill, const glm::vec3& across, float height_m,
                 const Paint& paint) {
  const glm::vec3 head = sill + skyward * height_m;
  mesh.face({sill - across, sill + across, head + across, head - across}, skyward * sill.y, paint);
}

void add_house(Mesh& mesh, const Building& house, Random& random) {
  constexpr float proud_m = 0.1F;
  const Block walls = walls_of(house);
  const Paint plaster{plasters[random.below(plasters.size())], 0, 0.3F};
  mesh.block(walls, {{1, plaster}}, plaster);
  add_roof(mesh, walls, house.height_m, plaster, {tiles[random.below(tiles.size())]});
  mesh.drum({0.5F * walls.fore, walls.top, 1.2F}, 1, 1, house.height_m - walls.top + 1.2F, {{1, white}}, soot,
            4);
  const float sill_m = walls.top - 3.2F;
  for (const float side : both_sides) {
    const float z = (walls.half_width + proud_m) * side;
    for (const float x : both_sides)
      add_opening(mesh, {0.58F * walls.fore * x, sill_m, z}, {0.75F, 0, 0}, 1.8F, glass);
    add_opening(mesh, {0, 0, z}, {0.8F, 0, 0}, 3.4F, timber);
    add_opening(mesh, {(walls.fore + proud_m) * side, sill_m + 1, 0}, {0, 0, 0.9F}, 2, glass);
  }
}

/// Walls along a ring, each broken off at a height of its own.
void add_stumps(Mesh& mesh, const Ring& ring, float height_m, Random& random) {
  const auto broken = [&](const glm::vec3& foot) {
    return in_world(on_chart(foot), height_m * random.between(0.2F, 1));
  };
  for (std::size_t at = 0; at < ring.size(); ++at) {
    const glm::vec3& next = ring[(at + 1) % ring.size()];
    mesh.sheet({ring[at], next, broken(next), broken(ring[at])},
               random.chance(0.55F) ? sooty_stone : charred);
  }
}

void add_ruin(Mesh& mesh, const Building& building, Random& random) {
  const Block walls = walls_of(building);
  const float y = walls.foot;
  const float z = walls.half_width;
  mesh.drum({0, y, 0}, 1.35F * building.radius_m, 0.7F * building.radius_m, 0.8F - y, {{1, ash}}, charred, 7);
  add_stumps(mesh, {{walls.aft, y, -z}, {walls.fore, y, -z}, {walls.fore, y, z}, {walls.aft, y, z}},
             1.2F * walls.top, random);
  for (int beam = 0; beam < 2; ++beam) {
    const Vec2 out = around(random.fraction()) * z;
    mesh.rod(in_world(out, 1), in_world(out * -0.8F, random.between(3, 7)), 0.45F, charred, 3);
  }
  if (random.chance(0.5F)) mesh.dome({random.between(-2, 2), 1, 0}, 0.9F, ember);
}

void add_terrace(Mesh& mesh, const Building& tower, const Paint& wall, const Paint& floor) {
  const float y = footing_m(tower);
  mesh.drum({0, y, 0}, 11.5F, 10.5F, 1 - y, {{1, wall}}, floor, 10);
}

void add_lighthouse(Mesh& mesh, const Building& tower) {
  const float gallery_m = tower.height_m - 5;
  constexpr Paint limewash{white.colour, 0, 0.3F};
  add_terrace(mesh, tower, stone, flagstone);
  mesh.drum({}, 5.8F, 3.5F, gallery_m,
            {{0.22F, limewash}, {0.42F, team}, {0.62F, limewash}, {0.82F, team}, {1, limewash}}, white, 10);
  mesh.drum(skyward * gallery_m, 3.6F, 5.2F, 1.4F, {{1, slate}}, slate, 10);
  mesh.drum(skyward * (gallery_m + 1.4F), 2.8F, 2.8F, 4.6F, {{1, lamp}}, lamp);
  mesh.drum(skyward * (gallery_m + 6), 3.4F, 0.3F, 2.6F, {{1, team}}, team);
  mesh.rod(skyward * (gallery_m + 8), skyward * (tower.height_m + pole_m), 0.4F, white);
}

void add_mill(Mesh& mesh, const Building& mill) {
  const float y = footing_m(mill);
  mesh.drum({0, y, 0}, 5.4F, 3.3F, mill.height_m - 3 - y, {{0.3F, stone}, {1, white}}, white);
  mesh.drum(skyward * (mill.height_m - 3), 4.2F, 0.3F, 4.6F, {{1, timber}}, timber);
}

void add_boat(Mesh& mesh, const Paint& hull) {
  mesh.block({.aft = -4, .fore = 4.6F, .half_width = 1.5F, .foot = 0, .top = 1.4F, .lean = -0.4F, .nose = 3},
             {{1, hull}}, hull);
  mesh.patch({-0.8F, 1.5F, 0}, 2.8F, 1.2F, timber);
}

void add_jetty(Mesh& mesh, const Town& town, bool ruined) {
  stand(mesh, in_world(town.landing), town.seaward);
  const Paint& planks = ruined ? charred : teak;
  const float end_m = ruined ? jetty_m / 4 : jetty_m;
  mesh.block({.aft = -7, .fore = end_m, .half_width = 2.4F, .foot = deck_m - 0.8F, .top = deck_m},
             {{1, timber}}, planks);
  for (const float side : both_sides) {
    for (const float share : {0.1F, 0.4F, 0.7F, 1.0F})
      mesh.drum({share * jetty_m, -1, 2.8F * side}, 0.7F, 0.7F, deck_m + 2.2F,
                {{1, ruined ? charred : timber}}, planks, 4);
  }
  if (ruined) return;
  mesh.block({.aft = jetty_m - 4.5F, .fore = jetty_m, .half_width = 8, .foot = 1, .top = deck_m + 0.1F},
             {{1, timber}}, teak);
  for (const float side : both_sides) {
    stand(mesh,
          in_world(town.landing + town.seaward * (12 + 2 * side) + starboard(town.seaward) * (6 * side)),
          town.seaward * side);
    add_boat(mesh, side > 0 ? white : amber);
    mesh.sheet({{1.6F, 2, 0}, {1.2F, 10, 0}, {-4, 2.4F, 1.6F}}, {white.colour, 0, 0.6F});
  }
}

void add_street(Mesh& mesh, const Town& town, const Paint& paving) {
  for (const glm::vec3& step : town.street) {
    stand(mesh, in_world(on_chart(step)), town.seaward);
    mesh.block({.aft = -street_step_m / 2,
                .fore = street_step_m / 2,
                .half_width = 2.4F,
                .foot = std::max(0.0F, step.y - cellar_m),
                .top = step.y + 0.9F},
               {{1, sooty_stone}}, paving);
  }
}

Mesh town_mesh(const Town& town, bool ruined) {
  Mesh mesh;
  Random random(static_cast<std::uint64_t>(town.lighthouse.foot.x));
  for (const Building& house : town.houses) {
    stand(mesh, house.foot, house.ahead);
    (ruined ? add_ruin : add_house)(mesh, house, random);
  }
  if (town.mill) {
    stand(mesh, town.mill->foot, town.mill->ahead);
    ruined ? add_ruin(mesh, *town.mill, random) : add_mill(mesh, *town.mill);
  }
  stand(mesh, town.lighthouse.foot, town.lighthouse.ahead);
  if (ruined) {
    add_terrace(mesh, town.lighthouse, charred, ash);
    mesh.drum({}, 5.8F, 5, 8, {{0.6F, sooty_stone}, {1, charred}}, charred, 10);
    add_stumps(mesh, circle(skyward * 8.0F, 5, 10), 0.7F * town.lighthouse.height_m, random);
  } else {
    add_lighthouse(mesh, town.lighthouse);
  }
  add_street(mesh, town, ruined ? ash : flagstone);
  add_jetty(mesh, town, ruined);
  return mesh;
}

Mesh sails_mesh() {
  constexpr int sails = 4;
  Mesh mesh;
  for (int sail = 0; sail < sails; ++sail) {
    const Vec2 out = around(static_cast<float>(sail) / sails);
    const glm::vec3 tip = glm::vec3(0, out.x, out.y) * 11.0F;
    const glm::vec3 aside = glm::vec3(0, -out.y, out.x) * 3.0F;
    mesh.rod({}, tip, 0.4F, timber, 3);
    mesh.sheet({tip / 4.0F, tip, tip + aside, tip / 4.0F + aside}, {white.colour, 0, 0.6F});
  }
  return mesh;
}

}  // namespace

TownModel build_town(Models& models, const Town& town) {
  constexpr float overhang_m = 8;
  const Mesh whole = town_mesh(town, false);
  const glm::vec3 top = town.lighthouse.foot + skyward * town.lighthouse.height_m;
  TownModel model{.whole = models.add(whole),
                  .ruined = models.add(town_mesh(town, true)),
                  .low = top,
                  .high = top,
                  .lantern = top - skyward,
                  .masthead = top + skyward * pole_m};
  if (town.mill) model.hub = town.mill->foot + in_world(town.mill->ahead * 5.2F, town.mill->height_m - 3);
  const auto include = [&](const glm::vec3& point, float reach_m) {
    model.low = glm::min(model.low, point - in_world({reach_m, reach_m}));
    model.high = glm::max(model.high, point + in_world({reach_m, reach_m}));
  };
  for (const MeshVertex& vertex : whole.vertices) include(vertex.position, overhang_m);
  include(model.masthead, flag_strips * flag_strip_m);
  return model;
}

TownParts build_town_parts(Models& models) {
  constexpr float hoist_m = 11;
  Mesh strip;
  float top = 0;
  // A white bar keeps a blue flag from being lost against the sea.
  for (const Band& bar : {Band{0.38F, team}, Band{0.62F, white}, Band{1, team}}) {
    const float foot = -bar.to * hoist_m;
    strip.sheet({{0, top, 0}, {flag_strip_m, top, 0}, {flag_strip_m, foot, 0}, {0, foot, 0}},
                {bar.paint.colour, bar.paint.team, 0.55F});
    top = foot;
  }
  Mesh lifeboat;
  add_boat(lifeboat, {rgb(0xff8a2a), 0, 0.4F});
  for (const float x : {-2.6F, -0.8F, 1.0F})
    lifeboat.dome({x, 1.4F, 0.2F * x}, 0.95F, x < -1 || x > 0 ? white : amber);
  std::array<Mesh, 3> debris;
  debris[0].rod({-3, 0, 0}, {3, 0, 0}, 0.7F, timber);
  debris[1].rod({0, -0.3F, 0}, {0, 0.3F, 0}, 2.8F, {tiles[1]});
  debris[2].rod({-1.2F, 0, 0}, {1.2F, 0, 0}, 1.8F, white);
  return {models.add(strip),
          models.add(sails_mesh()),
          models.add(lifeboat),
          {models.add(debris[0]), models.add(debris[1]), models.add(debris[2])}};
}

}  // namespace ironwake::client::render
