// The loop on a Linux desktop, and the signals that reach it.
#include <csignal>

#include <sys/resource.h>

#include "client/platform/desktop/audio.hpp"
#include "client/platform/desktop/window.hpp"
#include "client/platform/platform.hpp"

namespace ironwake::client {
namespace {

volatile std::sig_atomic_t quit_signalled = 0;
volatile std::sig_atomic_t stats_signalled = 0;

class DesktopPlatform final : public Platform {
 public:
  std::unique_ptr<GameWindow> open_window(glm::ivec2 size_px) override {
    return open_desktop_window(size_px);
  }
  std::unique_ptr<AudioOutput> open_audio() override { return open_desktop_audio(); }
};

}  // namespace

int run_game(const std::function<std::unique_ptr<Game>(Platform&)>& make_game) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { quit_signalled = 1; });
  std::signal(SIGUSR1, [](int) { stats_signalled = 1; });
  DesktopPlatform platform;
  const std::unique_ptr<Game> game = make_game(platform);
  for (std::optional<Time> due = Clock::now(); due && quit_signalled == 0;) {
    game->handle_packets_until(*due);
    due = game->frame();
    if (stats_signalled != 0) {
      stats_signalled = 0;
      game->report_stats();
    }
  }
  return game->finish();
}

double peak_memory_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace ironwake::client
