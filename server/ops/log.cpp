#include "server/ops/log.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/ops/json.hpp"
#include "server/ops/log_queue.hpp"

namespace ironwake::server {
namespace {

/// Writes the message as a JSON string.
class QuotedMessage : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm&, spdlog::memory_buf_t& out) override {
    const std::string line = json_line(std::string(message.payload.begin(), message.payload.end()));
    out.append(line.data(), line.data() + line.size() - 1);
  }
  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<QuotedMessage>();
  }
};

/// About 10,000 lines.
constexpr std::size_t max_queued_bytes = std::size_t{1} << 20U;

/// Null unless the log is written in the background.
LogQueue* log_queue() { return dynamic_cast<LogQueue*>(spdlog::default_logger_raw()->sinks().at(0).get()); }

}  // namespace

void log_in_background() {
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("ironwake", LogQueue::start(STDERR_FILENO, max_queued_bytes)));
}

void flush_log(std::chrono::milliseconds limit) {
  if (LogQueue* queue = log_queue()) queue->wait_until_written(limit);
}

std::uint64_t dropped_log_lines() { return log_queue() != nullptr ? log_queue()->dropped_lines() : 0; }

void set_log(LogFormat format, LogLevel level) {
  if (!spdlog::get("ironwake")) spdlog::set_default_logger(spdlog::stderr_color_mt("ironwake"));
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<QuotedMessage>('*').set_pattern(
      format == LogFormat::json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
                                : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v");
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(std::string(log_level_names[static_cast<std::size_t>(level)])));
}

}  // namespace ironwake::server
