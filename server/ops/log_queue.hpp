// A log sink that never makes its callers wait: a thread of its own writes the lines, and lines that do not
// fit in its queue are dropped, counted, and reported in the log once that moves again.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>

#include <spdlog/sinks/base_sink.h>

#include "shared/core/clock.hpp"

namespace ironwake::server {

class LogQueue : public spdlog::sinks::base_sink<std::mutex> {
 public:
  /// The thread may be stuck in a write for ever, so it is never joined, and it keeps the queue alive.
  static std::shared_ptr<LogQueue> start(int descriptor, std::size_t max_bytes);

  /// Waits until all lines are written, or for `limit`.
  void wait_until_written(Duration limit);

  [[nodiscard]] std::uint64_t dropped_lines() const { return dropped_; }

 private:
  LogQueue(int descriptor, std::size_t max_bytes);

  void sink_it_(const spdlog::details::log_msg& message) override;
  void flush_() override {}

  std::string format(const spdlog::details::log_msg& message);
  [[nodiscard]] bool write_line(std::string_view line) const;
  [[noreturn]] void write_lines();

  int descriptor_;
  std::size_t max_bytes_;
  bool in_colour_;
  std::atomic<std::uint64_t> dropped_ = 0;

  // The sink's mutex guards these. It is never held during a write.
  std::condition_variable changed_;
  std::deque<std::string> lines_;
  std::size_t bytes_ = 0;
  bool writing_ = false;
};

}  // namespace ironwake::server
