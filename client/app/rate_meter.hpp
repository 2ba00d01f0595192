// Measures how often and how evenly something happens, in a fixed amount of memory.
#pragma once

#include <optional>

#include "shared/core/clock.hpp"

namespace ironwake::client {

class RateMeter {
 public:
  void count(Time now);

  [[nodiscard]] double mean_hz() const;

  /// Over about the last second. It falls away when nothing more is counted.
  [[nodiscard]] float recent_hz(Time now) const;

  /// The gap that 99% of gaps are within, to a quarter of a millisecond.
  [[nodiscard]] double p99_ms() const;

  [[nodiscard]] std::optional<Time> last() const { return last_; }

 private:
  static constexpr double bucket_ms = 0.25;

  std::array<std::uint32_t, 4000> gaps_{};
  std::uint64_t gap_count_ = 0;
  Time first_;
  std::optional<Time> last_;
  Time second_start_;
  int gaps_in_second_ = 0;
  float recent_hz_ = 0;
};

}  // namespace ironwake::client
