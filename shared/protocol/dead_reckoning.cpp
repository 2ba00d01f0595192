#include "shared/protocol/dead_reckoning.hpp"

#include <utility>

namespace ironwake {
namespace {

constexpr std::int64_t lengths_per_m = 2500;
constexpr std::int32_t speeds_per_mps = 100;
constexpr std::int32_t steps_per_m = 4;
static_assert(std::in_range<std::int32_t>(std::int64_t{QuantizedMotion::largest_rate} *
                                          (speeds_per_mps + longest_reckoning_ticks)));

/// Angle steps in a tick, at half a degree a second.
constexpr std::int64_t angle_per_turn_step = 238609;

constexpr unsigned sine_bits = 15;
constexpr std::uint64_t position_mask = (1U << QuantizedMotion::position_bits) - 1;

std::int64_t sine(Angle angle) {
  const bool westward = ((angle + quarter_turn).steps & half_turn.steps) != 0;
  const std::int64_t x = static_cast<std::int32_t>((westward ? half_turn - angle : angle).steps) >> sine_bits;
  const std::int64_t s = x * x >> sine_bits;
  return x * (51466 - (s * (21077 - (s * 2383 >> sine_bits)) >> sine_bits)) >> sine_bits;
}

}  // namespace

std::uint64_t pack_pose(const Motion& motion) {
  const auto steps = [](float metres) {
    return static_cast<std::uint64_t>(
        std::clamp(metres * QuantizedMotion::steps_per_m + 0.5F, 0.0F, float{position_mask}));
  };
  constexpr unsigned dropped = 32 - QuantizedMotion::heading_bits;
  const std::uint32_t heading = (motion.heading.steps + (1U << (dropped - 1))) >> dropped;
  return (steps(motion.position.y) << QuantizedMotion::position_bits | steps(motion.position.x))
             << QuantizedMotion::heading_bits |
         heading;
}

DeadReckoning::DeadReckoning(const QuantizedMotion& quantized, Tick stamp)
    : stamp_(stamp),
      tick_(stamp),
      x_(static_cast<std::int64_t>(quantized.pose >> QuantizedMotion::heading_bits & position_mask) *
         (lengths_per_m / steps_per_m)),
      y_(static_cast<std::int64_t>(quantized.pose >>
                                   (QuantizedMotion::heading_bits + QuantizedMotion::position_bits)) *
         (lengths_per_m / steps_per_m)),
      height_(quantized.height_m * lengths_per_m),
      heading_{static_cast<std::uint32_t>(quantized.pose << (32 - QuantizedMotion::heading_bits))},
      speed_(quantized.speed * (speeds_per_mps / steps_per_m)),
      turn_(quantized.turn),
      acceleration_(quantized.acceleration),
      climb_(quantized.climb_mps * speeds_per_mps),
      gravity_(quantized.gravity) {}

void DeadReckoning::run_to(Tick tick) {
  const Tick last = is_moving() ? std::min(tick, stamp_ + longest_reckoning_ticks) : tick_;
  for (; tick_ < last; ++tick_) {
    speed_ += acceleration_;
    heading_ += Angle{static_cast<std::uint32_t>(turn_ * angle_per_turn_step)};
    x_ += speed_ * sine(heading_ + quarter_turn) / (1 << sine_bits);
    y_ += speed_ * sine(heading_) / (1 << sine_bits);
    height_ += climb_ - gravity_ / 2;
    climb_ -= gravity_;
  }
  tick_ = tick;
}

Motion DeadReckoning::motion() const {
  return {Vec2{static_cast<float>(x_), static_cast<float>(y_)} * (1.0F / lengths_per_m), heading_,
          static_cast<float>(speed_) * (1.0F / speeds_per_mps),
          static_cast<float>(turn_) * radians(1 / QuantizedMotion::steps_per_dps)};
}

float DeadReckoning::height_m() const {
  return static_cast<float>(std::max<std::int64_t>(height_, 0)) / lengths_per_m;
}
float DeadReckoning::climb_mps() const { return static_cast<float>(climb_) / speeds_per_mps; }

}  // namespace ironwake
