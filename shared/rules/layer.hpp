// Where a unit or a shot is: on the water, under it or over it. That decides who sees it and what can hit it.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace ironwake {

/// The numbers are on the wire.
enum class Layer : std::uint8_t {
  surface = 0,    ///< Hidden by land and by smoke.
  submerged = 1,  ///< Found only by sonar.
  air = 2,        ///< Seen over land and smoke.
};
inline constexpr std::size_t unit_layers = 3;

class LayerMask {
 public:
  constexpr LayerMask() = default;
  constexpr LayerMask(std::initializer_list<Layer> layers) {
    for (const Layer layer : layers) bits_ |= bit(layer);
  }

  [[nodiscard]] constexpr bool has(Layer layer) const { return (bits_ & bit(layer)) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  constexpr void add(LayerMask more) { bits_ |= more.bits_; }

 private:
  static constexpr unsigned bit(Layer layer) { return 1U << static_cast<unsigned>(layer); }

  unsigned bits_ = 0;
};

}  // namespace ironwake
