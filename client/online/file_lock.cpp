#include "client/online/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace ironwake::client {

FileLock::FileLock(const std::filesystem::path& file, Patience patience) {
  create_directories(file.parent_path());
  descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  held_ =
      descriptor_ >= 0 && flock(descriptor_, patience == Patience::none ? LOCK_EX | LOCK_NB : LOCK_EX) == 0;
  if (held_ || errno == EWOULDBLOCK) return;
  const int cause = errno;
  if (descriptor_ >= 0) close(descriptor_);
  throw std::system_error(cause, std::generic_category(), file.string() + ": cannot be locked");
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace ironwake::client
