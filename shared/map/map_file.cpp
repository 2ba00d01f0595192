#include "shared/map/map_file.hpp"

#include <memory>

#include <fmt/format.h>
#include <stb_image.h>

#include "shared/files/file_format.hpp"
#include "shared/files/files.hpp"
#include "shared/map/map.hpp"
#include "shared/map/moving_ai.hpp"

namespace ironwake {
namespace {

void check_size(int width, int height, std::string_view file) {
  if (std::min(width, height) >= min_map_cells && std::max(width, height) <= max_map_cells) return;
  throw InputError(fmt::format("{}: the map is {} x {} cells, and each side must be from {} to {}", file,
                               width, height, min_map_cells, max_map_cells));
}

MapReading parse_picture(std::string_view bytes, std::string_view format, std::string_view file) {
  const auto damaged = [&] {
    return InputError(
        fmt::format("{}: the {} is cut short or damaged ({})", file, format, stbi_failure_reason()));
  };
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) throw damaged();
  check_size(width, height, file);
  // A height map may keep all of its land in the low byte of 16 bits.
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> samples(
      stbi_load_16_from_memory(data, size, &width, &height, nullptr, STBI_rgb_alpha), &stbi_image_free);
  if (!samples) throw damaged();

  Picture picture(width, height);
  const stbi_us* sample = samples.get();
  const bool deep = stbi_is_16_bit_from_memory(data, size) != 0;
  for (Pixel& pixel : picture.cells()) {
    pixel = {sample[0], sample[1], sample[2], sample[3]};
    // An 8-bit sample comes in both bytes. The spare copy would tip a colour that is just short of light.
    for (std::uint16_t* value : {&pixel.red, &pixel.green, &pixel.blue}) *value &= deep ? 0xFFFFU : 0xFF00U;
    sample += STBI_rgb_alpha;
  }
  return find_land(picture, file);
}

}  // namespace

MapReading parse_map(std::string_view bytes, std::string_view file) {
  const std::string_view format = binary_format(bytes);
  if (format == "PNG" || format == "JPEG") return parse_picture(bytes, format, file);
  if (!format.empty()) {
    throw InputError(fmt::format(
        "{}: the file's format is {}; a map must be a PNG, a JPEG or a Moving AI .map", file, format));
  }
  Coast coast = parse_moving_ai_map(bytes, file);
  check_size(coast.width(), coast.height(), file);
  return {std::move(coast), R"(".", "G" and "S" are water)"};
}

MapReading read_map(const std::filesystem::path& path) {
  return parse_map(read_file(path, max_map_file_bytes), path.string());
}

}  // namespace ironwake
