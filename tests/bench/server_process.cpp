#include "tests/bench/server_process.hpp"

#include <csignal>
#include <fstream>

#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "server/host/server.hpp"

namespace ironwake {

double cpu_s(clockid_t clock) {
  timespec used{};
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

ServerProcess::ServerProcess(ServerSettings settings) {
  settings.bind = "127.0.0.1";
  settings.port = 0;
  settings.replay_dir = replays_.path();
  std::array<int, 2> channel{};
  process_ = pipe(channel.data()) == 0 ? fork() : -1;
  if (process_ < 0) throw std::runtime_error("cannot start a server");
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    spdlog::set_level(spdlog::level::warn);
    const Server server(settings);
    port_ = server.port();
    if (write(channel[1], &port_, sizeof port_) > 0) pause();
    _exit(1);
  }
  close(channel[1]);
  if (read(channel[0], &port_, sizeof port_) <= 0) throw std::runtime_error("the server did not start");
  close(channel[0]);
  clock_getcpuclockid(process_, &clock_);
}

ServerProcess::~ServerProcess() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

double ServerProcess::resident_mib() const {
  double size = 0;
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process_)) >> size >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024 / 1024;
}

}  // namespace ironwake
