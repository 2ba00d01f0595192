#include "server/ops/log.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "server/ops/json.hpp"

namespace ironwake {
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

}  // namespace

void set_log(LogFormat format, LogLevel level) {
  if (!spdlog::get("ironwake")) spdlog::set_default_logger(spdlog::stderr_color_mt("ironwake"));
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<QuotedMessage>('*').set_pattern(
      format == LogFormat::json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
                                : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v");
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(std::string(log_level_names[static_cast<std::size_t>(level)])));
}

}  // namespace ironwake
