// Seeded random numbers that repeat exactly on any machine, which the standard distributions do not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ironwake {

/// SplitMix64's finaliser: every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

class Random {
 public:
  /// Different streams of one seed are independent, so drawing from one never shifts another.
  constexpr explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + increment) + stream)) {}

  constexpr std::uint64_t next() { return scramble(state_ += increment); }

  /// In [0, count).
  constexpr std::size_t below(std::size_t count) { return ((next() >> 32U) * count) >> 32U; }

  /// In [0, 1).
  constexpr float fraction() { return static_cast<float>(next() >> 40U) / (1U << 24U); }

  constexpr float between(float low, float high) { return low + (high - low) * fraction(); }
  constexpr bool chance(float probability) { return fraction() < probability; }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15U;
  std::uint64_t state_;
};

}  // namespace ironwake
