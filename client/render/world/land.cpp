#include "client/render/world/land.hpp"

#include <map>

#include "shared/core/random.hpp"

namespace ironwake::client::render {
namespace {

constexpr float facet_m = 10;
constexpr int chunk_facets = 16;
constexpr float chunk_m = facet_m * chunk_facets;
constexpr float chunk_radius_m = 0.85F * chunk_m;
constexpr std::uint32_t no_vertex = ~0U;

struct Vertex {
  glm::vec3 position;
  Bytes values;
};

struct Surface {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  std::uint32_t add(const glm::vec3& position, const glm::vec4& values) {
    vertices.push_back({position, to_bytes(values)});
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }
  void join(std::uint32_t a, std::uint32_t b, std::uint32_t c) { indices.insert(indices.end(), {a, b, c}); }
  [[nodiscard]] Range since(std::size_t first) const { return {first, indices.size() - first}; }
};

Random random_at(Vec2 at) {
  return Random(static_cast<std::uint64_t>(at.x + margin_m), static_cast<std::uint64_t>(at.y + margin_m));
}

/// The corners of facets are pushed off the grid, so that its lines do not show.
Vec2 node_position(Cell node) {
  const Vec2 at = Vec2{static_cast<float>(node.x), static_cast<float>(node.y)} * facet_m;
  Random random = random_at(at);
  return at + Vec2{random.between(-0.28F, 0.28F), random.between(-0.28F, 0.28F)} * facet_m;
}

/// A vertex of the ground holds how much its coast is cliff, a tone for the facet that it ends, and its
/// flatness.
std::uint32_t add_node(Surface& ground, const Terrain& terrain, Vec2 at) {
  Random random = random_at(at);
  const float height_m = terrain.height_m(at);
  const float bump_m = random.between(-1, 1) * std::min(1.5F, 0.14F * height_m) * terrain.wildness(at);
  return ground.add(in_world(at, height_m + bump_m),
                    {terrain.cliffs(at), random.fraction(), terrain.normal(at).y, 0});
}

/// Adds the facets of one chunk, each `stride` nodes wide.
Range add_facets(Surface& ground, const Terrain& terrain, Cell chunk, int stride) {
  const std::size_t first = ground.indices.size();
  Grid<std::uint32_t> made(chunk_facets + 1, chunk_facets + 1, no_vertex);
  const auto position = [&](Cell node) {
    return node_position({chunk.x * chunk_facets + node.x, chunk.y * chunk_facets + node.y});
  };
  const auto vertex = [&](Cell node) {
    if (made[node] == no_vertex) made[node] = add_node(ground, terrain, position(node));
    return made[node];
  };
  const auto height_m = [&](std::uint32_t at) { return ground.vertices[at].position.y; };
  for (int y = 0; y < chunk_facets; y += stride) {
    for (int x = 0; x < chunk_facets; x += stride) {
      const std::array<Cell, 4> nodes{{{x, y}, {x, y + stride}, {x + stride, y + stride}, {x + stride, y}}};
      const float slack_m = static_cast<float>(stride - 1) * facet_m / 2;
      if (std::ranges::all_of(nodes, [&](Cell node) { return terrain.shore_m(position(node)) > slack_m; }))
        continue;
      std::array corners{vertex(nodes[0]), vertex(nodes[1]), vertex(nodes[2]), vertex(nodes[3])};
      // Cutting along the more level diagonal keeps ridges and cliff tops unbroken.
      if (std::abs(height_m(corners[0]) - height_m(corners[2])) >
          std::abs(height_m(corners[1]) - height_m(corners[3]))) {
        std::ranges::rotate(corners, corners.begin() + 1);
      }
      ground.join(corners[0], corners[1], corners[2]);
      ground.join(corners[0], corners[2], corners[3]);
    }
  }
  return ground.since(first);
}

/// One ring of a plant's outline, in shares of its radius.
struct Tier {
  float height = 0;
  float radius = 0;
  float light = 0;
};

/// A shape turned about a plant's stem and closed with a point, with the sunlight painted on.
void add_crown(Surface& plants, const Plant& plant, const glm::vec3& colour, std::span<const Tier> tiers,
               std::uint32_t sides, Random& random) {
  constexpr glm::vec3 sunlight{0.2F, 0.17F, 0.02F};
  const float twist = random.fraction();
  const auto first = static_cast<std::uint32_t>(plants.vertices.size());
  const auto rings = static_cast<std::uint32_t>(tiers.size() - 1);
  const auto add = [&](const Tier& tier, Vec2 out) {
    const float sun = dot(out, on_chart(to_sun));
    return plants.add(
        plant.foot + in_world(out * tier.radius, tier.height) * plant.radius_m,
        {colour * (tier.light + 0.34F * sun) + sunlight * std::max(0.0F, tier.light + sun / 2 - 0.9F), 1});
  };
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      const float turn =
          (static_cast<float>(side) + 0.5F * static_cast<float>(ring)) / static_cast<float>(sides);
      add(tiers[ring], around(twist + turn) * random.between(0.88F, 1.12F));
    }
  }
  const std::uint32_t tip = add(tiers.back(), {});
  for (std::uint32_t side = 0; side < sides; ++side) {
    const std::uint32_t next = (side + 1) % sides;
    std::uint32_t low = first;
    for (; low + sides < tip; low += sides) {
      plants.join(low + side, low + sides + side, low + next);
      plants.join(low + next, low + sides + side, low + sides + next);
    }
    plants.join(low + side, tip, low + next);
  }
}

void add_palm(Surface& plants, const Plant& plant, Random& random) {
  constexpr int fronds = 6;
  constexpr std::array<Tier, 2> trunk{{{0, 0.14F, 0.9F}, {1.9F, 0, 1}}};
  add_crown(plants, plant, rgb(0x8a6440), trunk, 3, random);
  const glm::vec3 top = plant.foot + skyward * (1.7F * plant.radius_m);
  const std::uint32_t heart = plants.add(top, {rgb(0x2c7d3a), 1});
  const float twist = random.fraction();
  for (int frond = 0; frond < fronds; ++frond) {
    const Vec2 out = around(twist + static_cast<float>(frond) / fronds);
    const glm::vec4 green{rgb(0x4fae3e) * (1 + 0.3F * dot(out, on_chart(to_sun))), 1};
    const auto add = [&](float along, float aside, float rise) {
      return plants.add(top + in_world(out * along + starboard(out) * aside, rise) * plant.radius_m, green);
    };
    const std::uint32_t left = add(0.55F, -0.2F, 0.1F);
    const std::uint32_t right = add(0.55F, 0.2F, 0.1F);
    plants.join(heart, right, left);
    plants.join(left, right, add(1.15F, 0, -0.3F));
  }
}

void add_plant(Surface& plants, const Plant& plant, bool fine) {
  constexpr std::array<Tier, 3> dome{{{0.35F, 1, 0.66F}, {1.25F, 0.76F, 1.02F}, {1.65F, 0, 1.2F}}};
  constexpr std::array<Tier, 2> mound{{{0.3F, 1.2F, 0.72F}, {1.6F, 0, 1.25F}}};
  constexpr std::array<Tier, 2> spire{{{0.2F, 0.82F, 0.72F}, {2.6F, 0, 1.35F}}};
  constexpr std::array<Tier, 3> rock{{{0, 1.1F, 0.62F}, {0.7F, 0.66F, 0.98F}, {0.85F, 0, 1.08F}}};
  Random random = random_at(on_chart(plant.foot));
  const float tone = random.fraction();
  const glm::vec3 leaves = glm::mix(rgb(0x2a8545), rgb(0x67ad3c), tone * tone);
  const glm::vec3 needles = glm::mix(rgb(0x1c6648), rgb(0x2f8350), tone);
  switch (plant.kind) {
    case Growth::broadleaf:
      add_crown(plants, plant, leaves, fine ? std::span<const Tier>(dome) : mound, fine ? 5 : 4, random);
      break;
    case Growth::pine: add_crown(plants, plant, needles, spire, fine ? 5 : 3, random); break;
    case Growth::palm:
      if (fine) add_palm(plants, plant, random);
      break;
    case Growth::boulder:
      if (fine) add_crown(plants, plant, glm::mix(rgb(0x8d8a88), rgb(0xb5a997), tone), rock, 4, random);
      break;
  }
}

/// The widths of a pixel at which the land loses detail.
struct Limits {
  float fine_ground_m = 0;
  float fine_plants_m = 0;
  float plants_m = 0;
};

constexpr std::array<Limits, 3> limits_by_quality{{{0.9F, 0.6F, 1.6F}, {1.45F, 1.25F, 2.6F}, {5, 3, 8}}};

}  // namespace

void Land::build(const Terrain& terrain) {
  const auto chunks_across = [](float extent_m) {
    return static_cast<int>((extent_m - 2 * margin_m) / chunk_m) + 1;
  };
  chunks_ = Grid<Chunk>(chunks_across(terrain.extent_m().x), chunks_across(terrain.extent_m().y));
  build_ground(terrain);
  build_plants(terrain);
}

void Land::build_ground(const Terrain& terrain) {
  Surface ground;
  chunks_.each_cell([&](Cell cell) {
    const Vec2 centre = centre_of(cell, chunk_m);
    chunks_[cell].centre = in_world(centre, terrain.height_m(centre));
    if (terrain.shore_m(centre) > chunk_radius_m) return;
    chunks_[cell].ground = {add_facets(ground, terrain, cell, 1), add_facets(ground, terrain, cell, 2),
                            add_facets(ground, terrain, cell, 4)};
  });
  ground_.set(ground.vertices, ground.indices);
}

void Land::build_plants(const Terrain& terrain) {
  std::map<std::pair<int, int>, std::vector<Plant>> by_chunk;
  for (const Plant& plant : terrain.plants()) {
    by_chunk[{static_cast<int>(plant.foot.x / chunk_m), static_cast<int>(plant.foot.z / chunk_m)}].push_back(
        plant);
  }
  Surface plants;
  chunks_.each_cell([&](Cell cell) {
    for (const std::size_t level : {0U, 1U}) {
      const std::size_t first = plants.indices.size();
      for (const Plant& plant : by_chunk[{cell.x, cell.y}]) add_plant(plants, plant, level == 0);
      chunks_[cell].plants[level] = plants.since(first);
    }
  });
  plants_.set(plants.vertices, plants.indices);
}

void Land::draw(const Frame& frame) const {
  const Lens& lens = frame.lens;
  const Limits& limits = limits_by_quality[index(frame.options.quality)];
  // All the ground has one level of detail, so that no cracks open between chunks.
  const float coarseness = lens.pixel_m(in_world(frame.scene.viewpoint.focus)) / limits.fine_ground_m;
  const std::size_t level = (coarseness > 1 ? 1U : 0U) + (coarseness > 2 ? 1U : 0U);
  begin(Pass::veneer);
  ground_program_.use();
  for (const Chunk& chunk : chunks_.cells()) {
    if (lens.sees(chunk.centre, chunk_radius_m)) ground_.draw(chunk.ground[level]);
  }
  begin(Pass::solid);
  plant_program_.use();
  for (const Chunk& chunk : chunks_.cells()) {
    const float pixel_m = lens.pixel_m(chunk.centre);
    if (pixel_m > limits.plants_m || !lens.sees(chunk.centre, chunk_radius_m)) continue;
    plants_.draw(chunk.plants[pixel_m < limits.fine_plants_m ? 0 : 1]);
  }
}

}  // namespace ironwake::client::render
