#include "client/ui/chart/chart_picture.hpp"

#include <glm/common.hpp>

#include "client/platform/opengl.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {
namespace {

constexpr int texels_across = 512;
constexpr glm::vec3 deep{0.13F, 0.39F, 0.60F};
constexpr glm::vec3 shallow{0.22F, 0.58F, 0.68F};
constexpr glm::vec3 sand{0.87F, 0.81F, 0.60F};
constexpr glm::vec3 lowland{0.42F, 0.60F, 0.35F};
constexpr glm::vec3 highland{0.62F, 0.66F, 0.48F};
constexpr float shallows_m = 70;
constexpr float beach_m = 24;
constexpr float summit_m = 70;
constexpr float light_per_slope = 0.45F;

float ramp(float value, float span) { return std::clamp(value / span, 0.0F, 1.0F); }

Grid<Colour> paint(const Map& map) {
  const Vec2 step_m = map.size_m() / texels_across;
  Grid<float> heights_m(texels_across, texels_across);
  Grid<Colour> texels(texels_across, texels_across);
  texels.each_cell([&](Cell cell) {
    const Vec2 share = centre_of(cell, 1);
    const Vec2 at{share.x * step_m.x, share.y * step_m.y};
    const float shore_m = map.shore_m(at);
    const float height_m = heights_m[cell] = map.height_m(at);
    // Lit from the north-west, as charts are.
    const float slope =
        (height_m - heights_m[{std::max(0, cell.x - 1), std::max(0, cell.y - 1)}]) / length(step_m);
    const glm::vec3 hills =
        glm::mix(lowland, highland, ramp(height_m, summit_m)) * (1 + slope * light_per_slope);
    const glm::vec3 land = glm::mix(sand, hills, ramp(-shore_m, beach_m));
    const glm::vec3 water = glm::mix(shallow, deep, ramp(shore_m, shallows_m));
    const glm::vec3 colour = glm::mix(land, water, ramp(shore_m + step_m.x / 2, step_m.x));
    texels[cell] = ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, 1});
  });
  return texels;
}

ImTextureID id_of(unsigned texture) { return reinterpret_cast<ImTextureID>(std::uintptr_t{texture}); }

}  // namespace

ChartPicture::ChartPicture(const Map& map) {
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texels_across, texels_across, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               paint(map).cells().data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

ChartPicture::~ChartPicture() {
  if (texture_ != 0) glDeleteTextures(1, &texture_);
}

void ChartPicture::draw(Box box, Colour tint) const {
  canvas().AddImage(id_of(texture_), im(box.min), im(box.max), {0, 0}, {1, 1}, tint);
}

void ChartPicture::draw_spot(Box box, Point centre, float radius) const {
  const Box spot = Box::around(centre, Point(2 * radius));
  canvas().AddImageRounded(id_of(texture_), im(spot.min), im(spot.max), im((spot.min - box.min) / box.size()),
                           im((spot.max - box.min) / box.size()), IM_COL32_WHITE, radius);
}

}  // namespace ironwake::client::ui
