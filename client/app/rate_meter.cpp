#include "client/app/rate_meter.hpp"

#include <algorithm>

namespace ironwake::client {

void RateMeter::count(Time now) {
  if (!last_) {
    first_ = second_start_ = now;
  } else {
    ++gaps_[std::min(static_cast<std::size_t>(to_seconds(now - *last_) * 1000 / bucket_ms),
                     gaps_.size() - 1)];
    ++gap_count_;
    ++gaps_in_second_;
  }
  last_ = now;
  if (const double span_s = to_seconds(now - second_start_); span_s >= 1) {
    recent_hz_ = static_cast<float>(gaps_in_second_ / span_s);
    second_start_ = now;
    gaps_in_second_ = 0;
  }
}

float RateMeter::recent_hz(Time now) const {
  const double span_s = to_seconds(now - second_start_);
  // The gaps counted so far are taken to have come first, and to slide out of the last second.
  return span_s < 1 ? recent_hz_ : static_cast<float>(gaps_in_second_ * std::max(0.0, 2 - span_s));
}

double RateMeter::mean_hz() const {
  return last_ > first_ ? static_cast<double>(gap_count_) / to_seconds(*last_ - first_) : 0;
}

double RateMeter::p99_ms() const {
  std::size_t bucket = 0;
  for (std::uint64_t counted = 0; counted * 100 < gap_count_ * 99; ++bucket) counted += gaps_[bucket];
  return static_cast<double>(bucket) * bucket_ms;
}

}  // namespace ironwake::client
