#include "server/ops/service.hpp"

#include <csignal>
#include <future>

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/ops/admin_socket.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/console.hpp"
#include "server/ops/mod.hpp"
#include "server/ops/monitor.hpp"
#include "server/ops/systemd.hpp"
#include "shared/core/input.hpp"
#include "shared/core/version.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// Together they keep the promise of stopping within 5 s, whatever a disk or an HTTP peer does.
constexpr Duration time_to_end_matches = 4s;
constexpr Duration time_to_hang_up = 800ms;

/// Threads inherit this, so only the main one is ever interrupted.
void mask_signals(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
  pthread_sigmask(how, &signals, nullptr);
}

bool finishes_within(Duration limit, std::function<void()> work) {
  std::packaged_task<void()> task(std::move(work));
  const std::future<void> finished = task.get_future();
  std::thread thread(std::move(task));
  const bool in_time = finished.wait_for(limit) == std::future_status::ready;
  in_time ? thread.join() : thread.detach();
  return in_time;
}

std::optional<std::uint16_t> agones_port() {
  const char* port = std::getenv("AGONES_SDK_HTTP_PORT");
  if (port == nullptr || *port == '\0') return std::nullopt;
  try {
    return parse_address(std::string("localhost:") + port).port;
  } catch (const InputError& error) {
    throw InputError(std::string("AGONES_SDK_HTTP_PORT: ") + error.what());
  }
}

/// Finds out at the start, while the operator is watching, what the first match would.
void try_replay_folder(const ServerConfig& config, std::vector<std::string>& warnings) {
  if (config.replay_cap_mb == 0 || config.replay_dir.empty()) return;
  std::error_code error;
  create_directories(config.replay_dir, error);
  if (!error && access(config.replay_dir.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error)
    warnings.push_back(
        fmt::format("Replays cannot be kept in {}: {}", config.replay_dir.string(), error.message()));
}

class Service {
 public:
  explicit Service(const ConfigSources& sources) : sources_(&sources), config_(load_config(sources)) {
    set_log(config_.log_format, config_.log_level);
    const std::optional<std::uint16_t> sidecar = agones_port();
    BanList bans = read_bans(config_.ban_file, date_now());
    server_.emplace(config_, ServerHooks{.bar = bar_for(std::move(bans)), .on_occupancy = [this] {
                                           asio::post(context_, [this] { take_stock(); });
                                         }});

    std::vector<std::string> warnings = stray_variables(sources);
    std::ranges::move(idle_files(config_.data_dir), std::back_inserter(warnings));
    try_replay_folder(config_, warnings);
    const std::filesystem::path socket = admin_socket_path(config_, server_->port());
    const auto open = [&](std::string_view key, const auto& make) {
      try {
        make();
      } catch (const std::runtime_error& error) {
        // Another server on this machine may have the default.
        if (config_.given.contains(key)) throw;
        warnings.push_back(fmt::format("Going on without {}. {}", key, error.what()));
      }
    };
    if (config_.http != "off")
      open("http", [&] { monitor_.emplace(parse_http_address(config_.http), server_->vitals()); });
    if (!socket.empty()) open("admin_socket", [&] { open_admin(socket); });

    spdlog::info("Ironwake {} is serving {} v {} matches on UDP port {}", version(), config_.team_size,
                 config_.team_size, server_->port());
    spdlog::info("Its key is {}", server_->key());
    if (monitor_) spdlog::info("Metrics and health are at http://{}", to_string(monitor_->address()));
    if (admin_) spdlog::info("The admin socket is {}", socket.string());
    for (const std::string& warning : warnings) spdlog::warn("{}", warning);
    if (sidecar) {
      agones_.emplace(*sidecar, server_->vitals(), [this] {
        asio::post(context_, [this] {
          if (!draining_) drain(std::nullopt);
        });
      });
    }
  }

  void run() {
    await_signal();
    mask_signals(SIG_UNBLOCK);
    notify_systemd("READY=1");
    if (const auto period = watchdog_period()) feed_watchdog(*period);
    context_.run();
    mask_signals(SIG_BLOCK);

    spdlog::info("Stopping");
    admin_.reset();
    if (!finishes_within(time_to_end_matches, [this] { server_.reset(); })) {
      spdlog::error("The matches did not end in time, so their replays may be cut short");
      std::_Exit(EXIT_FAILURE);
    }
    const auto hang_up = [this] {
      agones_.reset();
      monitor_.reset();
    };
    if (!finishes_within(time_to_hang_up, hang_up)) std::_Exit(EXIT_SUCCESS);
  }

 private:
  void open_admin(const std::filesystem::path& socket) {
    const Console console{&*server_, &config_, Clock::now(),
                          [this](std::optional<std::chrono::seconds> limit) { return drain(limit); },
                          [this] { return reload(); }};
    admin_.emplace(context_, socket,
                   [console](std::string_view request) { return answer_admin(console, request); });
  }

  void feed_watchdog(Duration period) {
    if (!server_->vitals()->is_stalled(Clock::now())) notify_systemd("WATCHDOG=1");
    watchdog_.expires_after(period);
    watchdog_.async_wait([this, period](std::error_code) { feed_watchdog(period); });
  }

  void await_signal() {
    signals_.async_wait([this](std::error_code, int number) {
      await_signal();
      if (number == SIGHUP && !sources_->file.empty()) return reload_for_signal();
      if (config_.drain_s == 0 || std::exchange(signalled_, true)) return context_.stop();
      drain(std::nullopt);
    });
  }

  /// A limit never puts off an earlier one.
  std::string drain(std::optional<std::chrono::seconds> limit) {
    if (!limit && config_.drain_s > 0) limit = std::chrono::seconds(config_.drain_s);
    if (!std::exchange(draining_, true)) server_->drain();
    if (limit && (!deadline_ || Clock::now() + *limit < *deadline_)) {
      deadline_ = Clock::now() + *limit;
      timer_.expires_at(*deadline_);
      timer_.async_wait([this](std::error_code replaced) {
        if (!replaced) context_.stop();
      });
    }
    std::string words = "Draining: no new players are taken, and the server stops when its matches end";
    if (deadline_) words += fmt::format(", or in {:.0f} s", to_seconds(*deadline_ - Clock::now()));
    spdlog::info("{}", words);
    return words;
  }

  void take_stock() {
    if (agones_) agones_->update();
    if (const Occupancy now = server_->vitals()->occupancy(); now.draining && now.matches == 0)
      context_.stop();
  }

  /// Changes nothing unless all of it is sound.
  std::string reload() {
    try {
      ServerConfig next = config_;
      const std::vector<std::string_view> waiting = adopt_config(next, load_config(*sources_));
      BanList bans = read_bans(config_.ban_file, date_now());
      server_->reload(next);
      config_ = std::move(next);
      set_log(config_.log_format, config_.log_level);
      server_->bar(bar_for(std::move(bans)));
      std::string words = "Reloaded the settings and bans";
      if (!waiting.empty()) words += fmt::format("; these wait for a restart: {}", fmt::join(waiting, ", "));
      spdlog::log(waiting.empty() ? spdlog::level::info : spdlog::level::warn, "{}", words);
      return words;
    } catch (const std::exception& error) {
      spdlog::error("Kept the old settings. {}", error.what());
      throw;
    }
  }

  void reload_for_signal() {
    try {
      reload();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is logged, and nobody waits for an
                                       // answer.
    }
  }

  const ConfigSources* sources_;
  ServerConfig config_;
  asio::io_context context_{1};
  asio::signal_set signals_{context_, SIGINT, SIGTERM, SIGHUP};
  asio::steady_timer timer_{context_};
  asio::steady_timer watchdog_{context_};
  std::optional<Time> deadline_;
  bool draining_ = false;
  bool signalled_ = false;

  std::optional<Server> server_;
  std::optional<Monitor> monitor_;
  std::optional<AdminSocket> admin_;
  std::optional<Agones> agones_;
};

}  // namespace

void run_service(const ConfigSources& sources) {
  mask_signals(SIG_BLOCK);
  std::signal(SIGPIPE, SIG_IGN);
  Service(sources).run();
}

}  // namespace ironwake
