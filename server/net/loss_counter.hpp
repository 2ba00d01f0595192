// Tells lost datagrams from the gaps in their numbers. One that is merely late is not counted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace ironwake::server {

class LossCounter {
 public:
  /// Returns how many are now given up on, for being further behind than DTLS would accept.
  std::uint64_t note(std::uint64_t number) {
    const std::uint64_t newest = newest_.value_or(number);
    newest_ = std::max(newest, number);
    if (number <= newest) {
      if (newest - number < window) missing_ &= ~(std::uint64_t{1} << (newest - number));
      return 0;
    }
    // A peer chooses its own numbers, so a leap counts for two windows at most.
    std::uint64_t lost = 0;
    for (std::uint64_t step = std::min(number - newest, 2 * window); step-- > 0;) {
      lost += missing_ >> (window - 1);
      missing_ = missing_ << 1U | (step > 0 ? 1U : 0U);
    }
    return lost;
  }

  /// Whether a number could be the next to come, after a short silence.
  [[nodiscard]] bool is_ahead(std::uint64_t number) const {
    return newest_ && number > *newest_ && number - *newest_ <= 4 * window;
  }

 private:
  static constexpr std::uint64_t window = 64;

  std::optional<std::uint64_t> newest_;
  std::uint64_t missing_ = 0;  ///< Bit n stands for the datagram n before the newest.
};

}  // namespace ironwake::server
