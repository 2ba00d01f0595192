// The dead reckoning that both ends of a snapshot stream agree on. It is part of the format: it uses only
// integers, and does not change when the way that ships move is tuned.
#pragma once

#include <cstdint>

#include "shared/rules/motion.hpp"

namespace ironwake {

/// Something that moves is written afresh at least this often, which bounds the work of catching up.
inline constexpr Tick longest_reckoning_ticks = 250;

/// A position and how it is changing, in the units of the wire.
struct QuantizedMotion {
  static constexpr unsigned heading_bits = 12;
  static constexpr unsigned position_bits = 15;
  static constexpr float steps_per_m = 4;  ///< Also for speed, acceleration and gravity.
  static constexpr float steps_per_dps = 2;

  /// Bounds all but the pose, far above what the rules allow.
  static constexpr std::int32_t largest_rate = 1 << 20;

  std::uint64_t pose = 0;  ///< y, x and heading, from the high bits down.
  std::int32_t speed = 0;
  std::int32_t turn = 0;
  std::int32_t acceleration = 0;
  std::int32_t height_m = 0;
  std::int32_t climb_mps = 0;
  std::int32_t gravity = 0;
};

std::uint64_t pack_pose(const Motion& motion);

class DeadReckoning {
 public:
  DeadReckoning() = default;
  DeadReckoning(const QuantizedMotion& quantized, Tick stamp);

  [[nodiscard]] Tick stamp() const { return stamp_; }
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] bool is_moving() const { return (speed_ | turn_ | acceleration_ | climb_ | gravity_) != 0; }

  /// Moves on to a later tick.
  void run_to(Tick tick);

  [[nodiscard]] Motion motion() const;
  [[nodiscard]] float height_m() const;
  [[nodiscard]] float climb_mps() const;

 private:
  Tick stamp_ = -1;
  Tick tick_ = -1;

  // Lengths are in 1/2500 m and speeds in 1/100 m/s, so that a tick adds a speed to a length unscaled.
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t height_ = 0;
  Angle heading_;
  std::int32_t speed_ = 0;
  std::int32_t turn_ = 0;
  std::int32_t acceleration_ = 0;
  std::int32_t climb_ = 0;
  std::int32_t gravity_ = 0;
};

}  // namespace ironwake
