#include "client/render/models/models.hpp"

#include "client/render/models/model_file.hpp"

namespace ironwake::client::render {
namespace {

using namespace paint;

/// The half width of a gun's turret: harder-hitting guns are bigger, as far as the deck allows.
float turret_size_m(const ShipClass& ship, const Weapon& gun) {
  constexpr float fortress_share = 0.058F;
  if (ship.model == "base") return ship.beam_m * fortress_share;
  return std::min(0.9F + 0.36F * std::sqrt(gun.damage), 0.25F * ship.beam_m);
}

/// Built one unit in half width.
constexpr glm::vec3 unit_muzzle{2.75F, 0.72F, 0};
constexpr Paint gunmetal{rgb(0x39424f)};

Mesh turret_mesh(const Weapon& gun, float size_m) {
  constexpr float damage_per_barrel = 32;
  const int barrels = std::clamp(1 + static_cast<int>(gun.damage / damage_per_barrel), 1, 3);
  Mesh mesh;
  mesh.scale = glm::vec3(size_m);
  mesh.block(
      {.aft = -1.15F, .fore = 1.1F, .half_width = 1, .foot = 0, .top = 0.85F, .lean = 0.2F, .nose = 0.5F},
      {{1, white}}, team);
  mesh.recoils = true;
  for (int barrel = 0; barrel < barrels; ++barrel) {
    const glm::vec3 aside{0, 0, 0.5F * (static_cast<float>(barrel) - static_cast<float>(barrels - 1) / 2)};
    mesh.rod(glm::vec3(0.6F, 0.45F, 0) + aside, unit_muzzle + aside, barrels == 1 ? 0.22F : 0.135F, gunmetal);
  }
  return mesh;
}

/// Stands each turret on a barbette, high enough for its barrels to pass over the turret in front of it.
void mount_guns(Models& models, ShipModel& model, Shape& shape, const ShipClass& ship, const Rules& rules) {
  for (std::size_t slot = 0; slot < ship.batteries.size(); ++slot) {
    const Battery& battery = ship.batteries[slot];
    const Weapon& gun = rules[battery.weapon];
    if (!gun.traits().on_turret) continue;
    const float size_m = turret_size_m(ship, gun);
    const Range triangles = models.add(turret_mesh(gun, size_m));
    for (std::size_t mount = 0; mount < battery.mounts.size(); ++mount) {
      const float x = battery.mounts[mount].at_m;
      const float deck_m = std::max({shape.body.height_at(x - size_m, 0), shape.body.height_at(x, 0),
                                     shape.body.height_at(x + size_m, 0)});
      model.turrets.push_back(
          {slot, mount, {x, deck_m + 0.15F * size_m, 0}, unit_muzzle * size_m, triangles});
    }
  }
  std::ranges::sort(model.turrets, std::greater{},
                    [](const Turret& turret) { return std::abs(turret.pivot.x); });
  for (auto turret = model.turrets.begin(); turret != model.turrets.end(); ++turret) {
    for (auto outer = model.turrets.begin(); outer != turret; ++outer) {
      if (std::abs(outer->pivot.x - turret->pivot.x) > 1.4F * turret->muzzle.x) continue;
      turret->pivot.y = std::max(turret->pivot.y, outer->pivot.y + outer->muzzle.y);
    }
    const float radius_m = 0.9F * turret->muzzle.x / unit_muzzle.x;
    shape.body.drum({turret->pivot.x, 0, 0}, radius_m, radius_m, turret->pivot.y, {{1, pale}}, slate);
  }
}

/// Adds a weapon that does not turn, in the units of a ship with a beam of 12 m, about its own foot.
void add_fitting(Mesh& mesh, Fitting kind) {
  switch (kind) {
    case Fitting::cells:
      mesh.block({.aft = -2.8F, .fore = 2.8F, .half_width = 2.5F, .foot = -1, .top = 1.2F, .lean = 0.2F},
                 {{1, steel}}, slate);
      for (const float x : {-1.6F, 0.0F, 1.6F}) {
        for (const float side : both_sides) mesh.patch({x, 1.35F, 1.1F * side}, 0.55F, 0.75F, amber);
      }
      break;
    case Fitting::emitter:
      mesh.drum({0, -1, 0}, 2, 1, 3.4F, {{0.6F, slate}, {1, team}}, slate);
      mesh.dome({0, 2.4F, 0}, 1.5F, plasma);
      break;
    case Fitting::rack:
      for (const float x : {-1.4F, 0.0F, 1.4F}) mesh.rod({x, 0.6F, -2.2F}, {x, 0.6F, 2.2F}, 0.7F, soot);
      break;
    default: break;
  }
}

void mount_fittings(ShipModel& model, Shape& shape, const ShipClass& ship, const Rules& rules) {
  const float size = ship.beam_m / 12;
  model.emitter = shape.emitter.value_or(skyward * shape.body.height_at(0, 0));
  if (shape.submersible || ship.model == "base") return;
  for (const Battery& battery : ship.batteries) {
    const Fitting kind = style_of(rules[battery.weapon]).fitting;
    for (const Mount& mount : battery.mounts) {
      const float aside_m = kind == Fitting::tubes ? 0.39F * ship.beam_m : 0;
      const glm::vec3 foot{mount.at_m, shape.body.height_at(mount.at_m, aside_m), 0};
      Mesh& mesh = kind == Fitting::emitter ? shape.body : shape.details;
      mesh.scale = glm::vec3(size);
      mesh.offset = foot;
      add_fitting(mesh, kind);
      if (kind == Fitting::emitter) model.emitter = foot + skyward * (3.6F * size);
      if (kind != Fitting::tubes || foot.y <= 0) continue;
      for (const float side : both_sides) mesh.rod({-8, 1, 4.5F * side}, {2, 1, 5 * side}, 0.95F, white, 5);
    }
  }
}

Mesh aerial_mesh(float half_span_m) {
  Mesh mesh;
  mesh.scale = glm::vec3(half_span_m);
  mesh.block({.aft = -0.16F, .fore = 0.16F, .half_width = 1, .foot = 0, .top = 0.42F, .rake = 0.1F},
             {{1, white}}, pale);
  return mesh;
}

ShipModel build_ship(Models& models, Shape shape, const ShipClass& ship, const Rules& rules) {
  ShipModel model{.funnels = shape.funnels, .radar = shape.radar};
  model.deck_m = shape.body.height_at(-0.42F * ship.length_m, 0);
  constexpr std::array<Vec2, 3> fire_places{{{-0.27F, 0.14F}, {0.24F, -0.17F}, {-0.06F, -0.25F}}};
  std::ranges::transform(fire_places, model.fires.begin(), [&](Vec2 share) {
    const Vec2 at{share.x * ship.length_m, share.y * ship.beam_m};
    return in_world(at, shape.body.height_at(at.x, at.y));
  });
  shape.body.scale = glm::vec3(1);
  mount_guns(models, model, shape, ship, rules);
  mount_fittings(model, shape, ship, rules);
  const float aerial_m = 0.6F * std::sqrt(ship.beam_m);
  model.aerial = models.add(aerial_mesh(aerial_m));
  model.body = models.add(shape.body);
  model.detailed_body = {model.body.first, model.body.count + models.add(shape.details).count};

  const auto include = [&](const glm::vec3& point, const glm::vec3& reach) {
    model.low = glm::min(model.low, point - reach);
    model.high = glm::max(model.high, point + reach);
  };
  for (const Mesh* mesh : {&shape.body, &shape.details}) {
    for (const MeshVertex& vertex : mesh->vertices) include(vertex.position, glm::vec3(0));
  }
  for (const Turret& turret : model.turrets) {
    include(turret.pivot, {turret.muzzle.x, 1.3F * turret.muzzle.y, turret.muzzle.x});
  }
  if (model.radar) include(*model.radar, {aerial_m, aerial_m / 2, aerial_m});
  return model;
}

/// Ordnance is drawn larger than life, or it would be a speck at playing zoom.
Mesh rocket_mesh(float length_m, float radius_m, const Paint& skin) {
  constexpr int sides = 6;
  const auto ring = [&](float place, float share) {
    return hoop({place * length_m, 0, 0}, {1, 0, 0}, share * radius_m, sides);
  };
  Mesh mesh;
  mesh.loft(ring(0.3F, 1), ring(-0.5F, 0.7F), {{1, skin}}, soot);
  mesh.loft(ring(0.3F, 1), ring(0.5F, 0.2F), {{1, team}}, team);
  for (const glm::vec3& fin : {skyward, glm::vec3(0, 0, 1)}) {
    const glm::vec3 tail{-length_m / 2, 0, 0};
    mesh.sheet({tail + fin * (2.4F * radius_m), tail - fin * (2.4F * radius_m), tail / 4.0F}, team);
  }
  return mesh;
}

Mesh mine_mesh() {
  constexpr int horns = 6;
  Mesh mesh;
  mesh.dome({0, -1.6F, 0}, 3.2F, soot);
  mesh.drum({0, 3, 0}, 1.5F, 1, 0.8F, {{1, team}}, team_lamp, 6);
  for (int horn = 0; horn < horns; ++horn) {
    const Vec2 out = around(static_cast<float>(horn) / horns);
    mesh.rod(in_world(out * 2, 1), in_world(out * 4.6F, 3), 0.45F, team, 3);
  }
  return mesh;
}

}  // namespace

Range Models::add(const Mesh& part) {
  const Range range{mesh.indices.size(), part.indices.size()};
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
  for (const std::uint32_t at : part.indices) mesh.indices.push_back(first + at);
  return range;
}

Models build_models(const Rules& rules, const std::filesystem::path& folder) {
  Models models;
  for (const ShipClass& ship : rules.classes) {
    std::optional<Shape> shape = stock_shape(ship);
    if (!shape) shape = read_shape(folder, ship);
    models.ships.push_back(build_ship(models, shape ? *shape : destroyer_shape(ship), ship, rules));
  }
  models.torpedo = models.add(rocket_mesh(11, 1.3F, white));
  models.missile = models.add(rocket_mesh(8, 0.8F, white));
  models.mine = models.add(mine_mesh());
  Mesh can;
  can.loft(circle({0, -1.6F, 0}, 1.4F, 6), circle({0, 1.6F, 0}, 1.4F, 6),
           {{0.35F, soot}, {0.65F, amber}, {1, soot}}, slate);
  models.depth_charge = models.add(can);
  Mesh buoy;
  buoy.drum({0, -0.5F, 0}, 2.8F, 2.4F, 1.6F, {{1, amber}}, amber);
  buoy.drum({0, 1, 0}, 1.5F, 0.6F, 5, {{0.4F, team}, {0.75F, white}, {1, lamp}}, lamp, 5);
  models.decoy = models.add(buoy);
  return models;
}

}  // namespace ironwake::client::render
