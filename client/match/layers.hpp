// The layers of the world's picture, each of which has a rate of its own while the camera is still.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace ironwake::client {

enum class WorldLayer : std::uint8_t { water, under_water, islands, boats, effects };

struct LayerName {
  std::string_view id;
  const char* label;
};

inline constexpr std::array<LayerName, 5> layer_names{{{"water", "Water"},
                                                       {"under_water", "Under water"},
                                                       {"islands", "Islands"},
                                                       {"boats", "Boats"},
                                                       {"effects", "Effects"}}};
inline constexpr std::size_t layer_count = layer_names.size();

template <class T>
using PerLayer = std::array<T, layer_count>;
using LayerSet = std::bitset<layer_count>;

}  // namespace ironwake::client
