#include "tests/bench/server_process.hpp"

#include <csignal>
#include <fstream>

#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "server/net/server.hpp"

namespace ironwake::server {

double cpu_s(clockid_t clock) {
  timespec used{};
  clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

namespace {

/// Tells its port, and then answers each byte with the counts of its ticks.
[[noreturn]] void serve(const ServerSettings& settings, int channel) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  spdlog::set_level(spdlog::level::warn);
  const Server server(settings);
  const std::uint16_t port = server.port();
  char asked = 0;
  for (ssize_t told = write(channel, &port, sizeof port); told > 0 && read(channel, &asked, 1) > 0;) {
    MeasuredServer::TickCounts counts{};
    for (std::size_t bucket = 0; bucket < counts.size(); ++bucket)
      counts[bucket] = server.metrics()->tick_work.count(bucket);
    told = write(channel, counts.data(), sizeof counts);
  }
  _exit(1);
}

}  // namespace

MeasuredServer::MeasuredServer(ServerSettings settings) {
  settings.bind = "127.0.0.1";
  settings.port = 0;
  settings.replay_dir = replays_.path();
  std::array<int, 2> ends{};
  process_ = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) == 0 ? fork() : -1;
  if (process_ < 0) throw std::runtime_error("cannot start a server");
  if (process_ == 0) serve(settings, ends[1]);
  close(ends[1]);
  channel_ = ends[0];
  if (read(channel_, &port_, sizeof port_) <= 0) throw std::runtime_error("the server did not start");
  clock_getcpuclockid(process_, &clock_);
}

MeasuredServer::~MeasuredServer() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(channel_);
}

MeasuredServer::TickCounts MeasuredServer::tick_work() const {
  TickCounts counts{};
  if (write(channel_, "?", 1) <= 0 || read(channel_, counts.data(), sizeof counts) <= 0)
    throw std::runtime_error("the server has gone");
  return counts;
}

double MeasuredServer::resident_mib() const {
  double size = 0;
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process_)) >> size >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024 / 1024;
}

OwnCore::OwnCore(const MeasuredServer& server) {
  sched_getaffinity(0, sizeof allowed_, &allowed_);
  const auto core = static_cast<std::size_t>(sched_getcpu());
  cpu_set_t cores{};
  CPU_SET(core, &cores);
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", server.process_)))
    sched_setaffinity(std::stoi(thread.path().filename()), sizeof cores, &cores);
  CPU_XOR(&cores, &cores, &allowed_);
  sched_setaffinity(0, sizeof cores, &cores);  // On a machine of one core this fails, and they share it.
}

}  // namespace ironwake::server
