#include "server/ops/log_queue.hpp"

#include <thread>
#include <utility>

#include <poll.h>
#include <spdlog/details/os.h>
#include <unistd.h>

namespace ironwake::server {
namespace {

const char* colour_of(spdlog::level::level_enum level) {
  if (level >= spdlog::level::err) return "\033[1;31m";
  if (level == spdlog::level::warn) return "\033[1;33m";
  return level == spdlog::level::info ? "\033[32m" : "\033[36m";
}

}  // namespace

LogQueue::LogQueue(int descriptor, std::size_t max_bytes)
    : descriptor_(descriptor),
      max_bytes_(max_bytes),
      in_colour_(isatty(descriptor) != 0 && spdlog::details::os::is_color_terminal()) {}

std::shared_ptr<LogQueue> LogQueue::start(int descriptor, std::size_t max_bytes) {
  std::shared_ptr<LogQueue> queue(new LogQueue(descriptor, max_bytes));
  std::thread([queue] { queue->write_lines(); }).detach();
  return queue;
}

void LogQueue::wait_until_written(Duration limit) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, limit, [this] { return lines_.empty() && !writing_; });
}

void LogQueue::sink_it_(const spdlog::details::log_msg& message) {
  if (bytes_ >= max_bytes_) {
    ++dropped_;
    return;
  }
  bytes_ += lines_.emplace_back(format(message)).size();
  changed_.notify_all();
}

std::string LogQueue::format(const spdlog::details::log_msg& message) {
  spdlog::memory_buf_t buffer;
  formatter_->format(message, buffer);
  std::string line(buffer.data(), buffer.size());
  if (in_colour_ && message.color_range_end > message.color_range_start)
    line.insert(message.color_range_end, "\033[m")
        .insert(message.color_range_start, colour_of(message.level));
  return line;
}

bool LogQueue::write_line(std::string_view line) const {
  while (!line.empty()) {
    if (const ssize_t written = write(descriptor_, line.data(), line.size()); written > 0) {
      line.remove_prefix(static_cast<std::size_t>(written));
    } else if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
      pollfd room{descriptor_, POLLOUT, 0};
      poll(&room, 1, -1);
    } else {
      return false;
    }
  }
  return true;
}

void LogQueue::write_lines() {
  std::uint64_t reported = 0;
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return !lines_.empty(); });
    const std::deque<std::string> batch = std::exchange(lines_, {});
    bytes_ = 0;
    writing_ = true;
    const std::uint64_t missing = dropped_ - reported;
    const std::string words =
        fmt::format("The log could not be written for a while; lines dropped: {}", missing);
    const std::string report = missing > 0 ? format({"", spdlog::level::warn, words}) : "";
    lock.unlock();
    // One write for each line keeps it whole in a pipe that other programs share.
    for (const std::string& line : batch) dropped_ += write_line(line) ? 0 : 1;
    if (write_line(report)) reported += missing;
    lock.lock();
    writing_ = false;
    changed_.notify_all();
  }
}

}  // namespace ironwake::server
