#include "shared/files/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace ironwake {

void flush_output() {
  constexpr const char* failure = "standard output: cannot be written";
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), failure);
  // The cause of an earlier failure is no longer known.
  if (std::ferror(stdout) != 0) throw std::runtime_error(failure);
}

}  // namespace ironwake
