// Runs real programs for a test, and waits on what they do.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/scratch.hpp"

namespace ironwake {

/// Asks until `done` is true. Returns false if that takes so long that even a loaded machine is no excuse.
bool eventually(const std::function<bool()>& done);

/// Sets each NAME=VALUE for this program itself.
void adopt_environment(const std::vector<std::string>& environment);

/// Ends with its owner, and with the test program if that is killed.
class Process {
 public:
  /// `command` is given to env(1), so it may begin with NAME=VALUE.
  explicit Process(std::vector<std::string> command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void signal(int number) const;

  /// Waits for it to end. Returns its exit code, or -1 if it was killed or does not end.
  int finish();

  /// Standard output and error so far.
  [[nodiscard]] std::string output() const;

  /// Waits for a whole line of output that holds `words`, and returns the rest of that line.
  [[nodiscard]] std::string line_after(std::string_view words) const;

 private:
  Scratch scratch_;
  pid_t pid_ = 0;
  std::optional<int> code_;
};

}  // namespace ironwake
