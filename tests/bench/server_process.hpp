// A server in a process of its own, so that its CPU and memory can be told from those of its clients.
#pragma once

#include <ctime>

#include <sched.h>

#include "server/net/server_metrics.hpp"
#include "server/rooms/settings.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {

double cpu_s(clockid_t clock);

/// It listens on loopback, and records its matches as any server does.
class MeasuredServer {
 public:
  explicit MeasuredServer(ServerSettings settings);
  ~MeasuredServer();
  MeasuredServer(const MeasuredServer&) = delete;
  MeasuredServer& operator=(const MeasuredServer&) = delete;

  [[nodiscard]] double cpu_us() const { return 1e6 * cpu_s(clock_); }
  [[nodiscard]] double resident_mib() const;

  /// How many ticks there have been, by how long their work took.
  using TickCounts = std::array<std::uint64_t, Histogram::bounds_us.size() + 1>;
  [[nodiscard]] TickCounts tick_work() const;

  [[nodiscard]] Address address() const { return {"127.0.0.1", port_}; }

 private:
  friend class OwnCore;

  Scratch replays_;
  std::uint16_t port_ = 0;
  int channel_ = -1;
  pid_t process_ = 0;
  clockid_t clock_{};
};

/// Confines all of a server's threads to one core, and keeps this thread off that core until it is destroyed.
class OwnCore {
 public:
  explicit OwnCore(const MeasuredServer& server);
  ~OwnCore() { sched_setaffinity(0, sizeof allowed_, &allowed_); }
  OwnCore(const OwnCore&) = delete;
  OwnCore& operator=(const OwnCore&) = delete;

 private:
  cpu_set_t allowed_{};
};

}  // namespace ironwake::server
