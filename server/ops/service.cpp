#include "server/ops/service.hpp"

#include <csignal>
#include <future>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "server/ops/admin_commands.hpp"
#include "server/ops/admin_socket.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/metrics_server.hpp"
#include "server/ops/mod.hpp"
#include "server/ops/systemd.hpp"
#include "shared/core/version.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

/// Together they keep the promise of stopping within 5 s, whatever a disk, an HTTP peer or the log's reader
/// does.
constexpr Duration time_to_end_matches = 3600ms;
constexpr Duration time_to_hang_up = 800ms;
constexpr std::chrono::milliseconds time_to_flush_log = 400ms;

/// Ends the process without waiting for a thread that is stuck.
[[noreturn]] void exit_now(int code) {
  flush_log(time_to_flush_log);
  std::_Exit(code);
}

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

/// The main thread takes signals and keeps time, and never waits for a disk. Commands and reloads, which do,
/// have a thread of their own, and `config_` belongs to that one.
class Service {
 public:
  explicit Service(const ConfigSources& sources) : sources_(&sources), config_(load_config(sources)) {
    require_state_dir(config_);
    set_log(config_.log_format, config_.log_level);
    const std::optional<std::uint16_t> sidecar = agones_port();
    BanList bans = read_bans(config_.ban_file, date_now());
    server_.emplace(config_, ServerHooks{.ban_check = ban_check_for(bans), .on_occupancy = [this] {
                                           asio::post(context_, [this] { take_stock(); });
                                         }});
    bans_.emplace(config_.ban_file, std::move(bans),
                  [this](const BanList& list) { return server_->set_ban_check(ban_check_for(list)); });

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
      open("http", [&] { metrics_server_.emplace(parse_http_address(config_.http), server_->metrics()); });
    if (!socket.empty()) open("admin_socket", [&] { open_admin(socket); });

    spdlog::info("Ironwake {} is serving {} v {} matches on UDP port {}", version(), config_.team_size,
                 config_.team_size, server_->port());
    spdlog::info("Its key is {}", server_->key());
    if (metrics_server_)
      spdlog::info("Metrics and health are at http://{}", to_string(metrics_server_->address()));
    if (admin_) spdlog::info("The admin socket is {}", socket.string());
    for (const std::string& warning : warnings) spdlog::warn("{}", warning);
    if (sidecar) {
      agones_.emplace(*sidecar, server_->metrics(), [this] {
        asio::post(context_, [this] {
          if (!draining_) drain(std::nullopt);
        });
      });
    }
  }

  void run() {
    std::thread command_thread([this] {
      const auto work = asio::make_work_guard(commands_);
      commands_.run();
    });
    await_signal();
    mask_signals(SIG_UNBLOCK);
    notify_systemd("READY=1");
    if (const auto period = watchdog_period()) feed_watchdog(*period);
    context_.run();
    mask_signals(SIG_BLOCK);

    spdlog::info("Stopping");
    commands_.stop();
    if (!finishes_within(time_to_end_matches, [this] { server_->stop(); })) {
      spdlog::error("The matches did not end in time, so their replays may be cut short");
      exit_now(EXIT_FAILURE);
    }
    const auto hang_up = [&] {
      agones_.reset();
      command_thread.join();
      admin_.reset();
      bans_.reset();
      metrics_server_.reset();
      server_.reset();
    };
    if (!finishes_within(time_to_hang_up, hang_up)) exit_now(EXIT_SUCCESS);
  }

 private:
  void open_admin(const std::filesystem::path& socket) {
    const AdminContext admin{&*server_,
                             &*bans_,
                             &config_,
                             Clock::now(),
                             [this](std::optional<std::chrono::seconds> limit) { return drain(limit); },
                             [this] { return reload(); }};
    admin_.emplace(commands_, socket,
                   [admin](std::string_view request) { return answer_admin(admin, request); });
  }

  void feed_watchdog(Duration period) {
    if (!server_->metrics()->is_stalled(Clock::now())) notify_systemd("WATCHDOG=1");
    watchdog_.expires_after(period);
    watchdog_.async_wait([this, period](std::error_code) { feed_watchdog(period); });
  }

  void await_signal() {
    signals_.async_wait([this](std::error_code, int number) {
      await_signal();
      if (number == SIGHUP && !sources_->file.empty())
        return asio::post(commands_, [this] { reload_for_signal(); });
      if (drain_s_ == 0 || std::exchange(signalled_, true)) return context_.stop();
      const std::chrono::microseconds wanted = std::chrono::seconds(drain_s_) + 1min;
      notify_systemd(fmt::format("EXTEND_TIMEOUT_USEC={}", wanted.count()));
      drain(std::nullopt);
    });
  }

  /// Either thread may call it. A limit never puts off an earlier one.
  std::string drain(std::optional<std::chrono::seconds> limit) {
    if (const int usual_s = drain_s_; !limit && usual_s > 0) limit = std::chrono::seconds(usual_s);
    const std::lock_guard lock(deadline_mutex_);
    if (!draining_.exchange(true)) server_->drain();
    if (limit && (!deadline_ || Clock::now() + *limit < *deadline_)) {
      deadline_ = Clock::now() + *limit;
      asio::post(context_, [this, deadline = *deadline_] {
        timer_.expires_at(deadline);
        timer_.async_wait([this](std::error_code replaced) {
          if (!replaced) context_.stop();
        });
      });
    }
    std::string words = "Draining: no new players are taken, and the server stops when its matches end";
    if (deadline_) words += fmt::format(", or in {:.0f} s", to_seconds(*deadline_ - Clock::now()));
    spdlog::info("{}", words);
    return words;
  }

  void take_stock() {
    if (agones_) agones_->update();
    if (const Occupancy now = server_->metrics()->occupancy(); now.draining && now.matches == 0)
      context_.stop();
  }

  /// Changes nothing unless all of it is sound.
  std::string reload() {
    try {
      ServerConfig next = config_;
      ConfigChanges changes = adopt_config(next, load_config(*sources_));
      read_bans(config_.ban_file, date_now());
      server_->reload(next);
      const bool opened = !config_.password.empty() && next.password.empty();
      const LogLevel old_level = std::exchange(config_, std::move(next)).log_level;
      drain_s_ = config_.drain_s;
      if (std::string news = bans_->reload(); !news.empty()) changes.made.push_back(std::move(news));
      if (changes.made.empty()) changes.made.emplace_back("no setting or ban changed");
      std::string words = fmt::format("Reloaded: {}", fmt::join(changes.made, "; "));
      if (!changes.waiting.empty())
        words += fmt::format("; these wait for a restart: {}", fmt::join(changes.waiting, ", "));
      // A reload that makes the log quieter is still in it.
      set_log(config_.log_format, std::min(old_level, config_.log_level));
      spdlog::log(opened || !changes.waiting.empty() ? spdlog::level::warn : spdlog::level::info, "{}",
                  words);
      set_log(config_.log_format, config_.log_level);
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
  asio::io_context commands_{1};
  std::atomic<int> drain_s_ = config_.drain_s;
  std::atomic<bool> draining_ = false;
  std::mutex deadline_mutex_;
  std::optional<Time> deadline_;
  bool signalled_ = false;

  std::optional<Server> server_;
  std::optional<BanStore> bans_;
  std::optional<MetricsServer> metrics_server_;
  std::optional<AdminSocket> admin_;
  std::optional<Agones> agones_;
};

}  // namespace

void run_service(const ConfigSources& sources) {
  mask_signals(SIG_BLOCK);
  std::signal(SIGPIPE, SIG_IGN);
  log_in_background();
  Service(sources).run();
  flush_log(time_to_flush_log);
}

}  // namespace ironwake::server
