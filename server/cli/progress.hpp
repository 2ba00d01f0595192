// A bar on the last line of a terminal, and nothing anywhere else.
#pragma once

#include <optional>

#include <fmt/format.h>
#include <unistd.h>

#include "shared/core/clock.hpp"

namespace ironwake::server {

class Progress {
 public:
  /// The work ends at `total` or at the deadline, whichever is first.
  Progress(std::size_t total, std::optional<Time> deadline) : total_(total), deadline_(deadline) {}

  void clear() const {
    if (shown_) fmt::print(stderr, "\r\033[K");
  }

  void show(std::size_t done) const {
    constexpr std::size_t width = 40;
    const double taken_s = to_seconds(Clock::now() - began_);
    double share = static_cast<double>(done) / static_cast<double>(total_);
    if (deadline_) share = std::max(share, taken_s / to_seconds(*deadline_ - began_));
    if (!shown_ || share >= 1) return;
    fmt::print(stderr, "[{:{}}] {} played, {:.0f} s left",
               std::string(static_cast<std::size_t>(width * share), '#'), width, done,
               taken_s / share - taken_s);
  }

 private:
  std::size_t total_;
  std::optional<Time> deadline_;
  bool shown_ = isatty(STDERR_FILENO) == 1;
  Time began_ = Clock::now();
};

}  // namespace ironwake::server
