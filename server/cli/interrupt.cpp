#include "server/cli/interrupt.hpp"

#include <atomic>
#include <csignal>

#include <unistd.h>

namespace ironwake::server {
namespace {

constexpr unsigned time_to_report_s = 20;

std::atomic<int> caught = 0;

void note_signal(int number) {
  if (caught.exchange(number) == 0) alarm(time_to_report_s);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGPIPE, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, note_signal);
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

bool interrupted() { return caught != 0; }

void end_if_interrupted() {
  if (!interrupted()) return;
  std::signal(caught, SIG_DFL);
  std::raise(caught);
}

}  // namespace ironwake::server
