#include "shared/sea/map_file.hpp"

#include <memory>

#include <fmt/format.h>
#include <stb_image.h>

#include "shared/core/input.hpp"
#include "shared/sea/moving_ai.hpp"
#include "shared/sea/sea.hpp"

namespace ironwake {
namespace {

void check_size(int width, int height, std::string_view file) {
  if (std::min(width, height) >= min_map_cells && std::max(width, height) <= max_map_cells) return;
  throw InputError(fmt::format("{}: the map is {} x {} cells, and each side must be from {} to {}", file,
                               width, height, min_map_cells, max_map_cells));
}

Coast parse_png(std::string_view bytes, std::string_view file) {
  const auto damaged = [&] {
    return InputError(fmt::format("{}: the PNG is cut short or damaged ({})", file, stbi_failure_reason()));
  };
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) throw damaged();
  check_size(width, height, file);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, size, &width, &height, nullptr, STBI_grey_alpha), &stbi_image_free);
  if (!pixels) throw damaged();

  constexpr stbi_uc half = 128;
  Coast coast(width, height);
  const stbi_uc* pixel = pixels.get();
  for (Terrain& cell : coast.cells()) {
    cell = pixel[0] >= half && pixel[1] >= half ? Terrain::land : Terrain::water;
    pixel += STBI_grey_alpha;
  }
  return coast;
}

}  // namespace

Coast parse_coast(std::string_view bytes, std::string_view file) {
  if (bytes.starts_with("\x89PNG")) return parse_png(bytes, file);
  Coast coast = parse_moving_ai_map(bytes, file);
  check_size(coast.width(), coast.height(), file);
  return coast;
}

Coast read_coast(const std::filesystem::path& path) {
  return parse_coast(read_file(path, max_map_file_bytes), path.string());
}

}  // namespace ironwake
