// Tells land from water in a picture of a map.
#pragma once

#include <string_view>

#include "shared/core/grid.hpp"

namespace ironwake {

/// Each from 0 to 65535.
struct Pixel {
  std::uint16_t red = 0;
  std::uint16_t green = 0;
  std::uint16_t blue = 0;
  std::uint16_t alpha = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

using Picture = Grid<Pixel>;

struct MapReading {
  Coast coast;
  std::string_view rule;  ///< How land was told from water, in words for the map's author.
};

/// Light, opaque pixels are land, unless the picture is clearly meant another way; docs/modding.md lists
/// those. Throws InputError, naming `file`, when no way fits.
MapReading find_land(const Picture& picture, std::string_view file);

}  // namespace ironwake
