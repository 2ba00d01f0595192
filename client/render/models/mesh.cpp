#include "client/render/models/mesh.hpp"

namespace ironwake::client::render {
namespace {

/// Upright walls darken to this at their foot, where less of the sky reaches them.
constexpr float foot_shade = 0.8F;

glm::vec3 middle(const Ring& ring) {
  glm::vec3 sum{0};
  for (const glm::vec3& point : ring) sum += point;
  return sum / static_cast<float>(ring.size());
}

/// Along the normal, and twice the area long.
glm::vec3 area_vector(const Ring& ring) {
  glm::vec3 sum{0};
  for (std::size_t at = 2; at < ring.size(); ++at)
    sum += glm::cross(ring[at - 1] - ring[0], ring[at] - ring[0]);
  return sum;
}

Ring outline(const Block& block, float y, float inset, float shift) {
  const float aft = block.aft + inset - shift;
  const float fore = block.fore - inset - shift;
  const float port = block.z - block.half_width + inset;
  const float starboard = block.z + block.half_width - inset;
  const float cut = std::min(block.nose, (starboard - port) / 2);
  return {{aft, y, port},
          {fore - block.nose, y, port},
          {fore, y, port + cut},
          {fore, y, starboard - cut},
          {fore - block.nose, y, starboard},
          {aft, y, starboard}};
}

}  // namespace

Ring circle(const glm::vec3& centre, float radius, int sides) { return hoop(centre, skyward, radius, sides); }

Ring hoop(const glm::vec3& centre, const glm::vec3& axis, float radius, int sides) {
  const glm::vec3 along = glm::normalize(axis);
  const glm::vec3 first =
      glm::normalize(glm::cross(along, std::abs(along.y) > 0.9F ? glm::vec3(0, 0, 1) : skyward));
  const glm::vec3 second = glm::cross(along, first);
  Ring ring;
  for (int side = 0; side < sides; ++side) {
    const Vec2 out = around((static_cast<float>(side) + 0.5F) / static_cast<float>(sides)) * radius;
    ring.push_back(centre + first * out.x + second * out.y);
  }
  return ring;
}

void Mesh::add_face(const Ring& corners, std::span<const float> shades, const glm::vec3& inside,
                    const Paint& paint) {
  const glm::vec3 area = area_vector(corners);
  if (glm::dot(area, area) < 1e-10F) return;
  const bool flipped = glm::dot(area, middle(corners) - inside) < 0;
  const auto turned = [&](const glm::vec3& way) {
    return in_world(ahead * way.x + starboard(ahead) * way.z, way.y);
  };
  const glm::vec3 normal = turned(glm::normalize((flipped ? -area : area) / scale));
  const auto first = static_cast<std::uint32_t>(vertices.size());
  for (std::size_t at = 0; at < corners.size(); ++at) {
    vertices.push_back({turned(corners[at] * scale) + offset, normal,
                        to_bytes({paint.colour * (shades.empty() ? 1 : shades[at]), paint.team}),
                        to_bytes({paint.glow, recoils ? 1 : 0, 0, 0})});
  }
  for (std::uint32_t at = first + 2; at < vertices.size(); ++at) {
    indices.insert(indices.end(), {first, flipped ? at : at - 1, flipped ? at - 1 : at});
  }
}

void Mesh::face(const Ring& corners, const glm::vec3& inside, const Paint& paint) {
  add_face(corners, {}, inside, paint);
}

void Mesh::sheet(const Ring& corners, const Paint& paint) {
  face(corners, corners[0] + area_vector(corners), paint);
  face(corners, corners[0] - area_vector(corners), paint);
}

void Mesh::loft(const Ring& from, const Ring& to, Bands walls, std::optional<Paint> end) {
  const glm::vec3 rise = middle(to) - middle(from);
  const glm::vec3 inside = middle(from) + rise / 2.0F;
  const bool upright = rise.y > 0.7F * glm::length(rise);
  float low = 0;
  for (const Band& band : walls) {
    const float under = upright ? mix(foot_shade, 1, low) : 1;
    const float over = upright ? mix(foot_shade, 1, band.to) : 1;
    for (std::size_t at = 0; at < from.size(); ++at) {
      const std::size_t next = (at + 1) % from.size();
      add_face({glm::mix(from[at], to[at], low), glm::mix(from[next], to[next], low),
                glm::mix(from[next], to[next], band.to), glm::mix(from[at], to[at], band.to)},
               std::array{under, under, over, over}, inside, band.paint);
    }
    low = band.to;
  }
  if (end) face(to, inside, *end);
}

void Mesh::block(const Block& block, Bands walls, const Paint& roof) {
  loft(outline(block, block.foot, 0, 0), outline(block, block.top, block.lean, block.rake), walls, roof);
}

void Mesh::drum(const glm::vec3& foot, float radius, float top_radius, float height, Bands walls,
                const Paint& roof, int sides) {
  loft(circle(foot, radius, sides), circle(foot + skyward * height, top_radius, sides), walls, roof);
}

void Mesh::dome(const glm::vec3& foot, float radius, const Paint& paint) {
  constexpr int sides = 6;
  const Ring waist = circle(foot + skyward * (0.7F * radius), radius, sides);
  loft(circle(foot, 0.75F * radius, sides), waist, {{1, paint}});
  loft(waist, circle(foot + skyward * (1.45F * radius), 0.5F * radius, sides), {{1, paint}}, paint);
}

void Mesh::rod(const glm::vec3& from, const glm::vec3& to, float radius, const Paint& paint, int sides) {
  const Ring start = hoop(from, to - from, radius, sides);
  loft(start, hoop(to, to - from, radius, sides), {{1, paint}}, paint);
  face(start, to, paint);
}

void Mesh::patch(const glm::vec3& centre, float half_length, float half_width, const Paint& paint) {
  const glm::vec3 along{half_length, 0, 0};
  const glm::vec3 aside{0, 0, half_width};
  face({centre - along - aside, centre + along - aside, centre + along + aside, centre - along + aside},
       centre - skyward, paint);
}

float Mesh::height_at(float x, float z) const {
  const Vec2 at{x, z};
  float highest = 0;
  for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
    const glm::vec3& a = vertices[indices[first]].position;
    const glm::vec3& b = vertices[indices[first + 1]].position;
    const glm::vec3& c = vertices[indices[first + 2]].position;
    const float area = cross(on_chart(b - a), on_chart(c - a));
    if (std::abs(area) < 1e-6F) continue;
    const float of_b = cross(at - on_chart(a), on_chart(c - a)) / area;
    const float of_c = cross(on_chart(b - a), at - on_chart(a)) / area;
    constexpr float slack = 1e-4F;
    if (of_b < -slack || of_c < -slack || of_b + of_c > 1 + slack) continue;
    highest = std::max(highest, a.y + of_b * (b.y - a.y) + of_c * (c.y - a.y));
  }
  return highest;
}

}  // namespace ironwake::client::render
