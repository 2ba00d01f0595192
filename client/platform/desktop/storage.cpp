// The folders of the XDG Base Directory Specification, and locks by flock().
#include "client/platform/storage.hpp"

#include <cstdlib>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

namespace ironwake::client {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
  // The specification has a relative path ignored.
  if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/') {
    return std::filesystem::path(folder) / "ironwake";
  }
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] != '/') return {};
  return std::filesystem::path(home) / under_home / "ironwake";
}

}  // namespace

std::filesystem::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

std::string folder_help() {
  return "Settings are kept in $XDG_CONFIG_HOME/ironwake/settings.toml, usually under ~/.config.\n"
         "Your replays and your own data folder are in $XDG_DATA_HOME/ironwake, usually under "
         "~/.local/share.";
}

std::string no_folder_advice() { return "Set the variable HOME to your home folder."; }

std::string missing_folders() {
  std::string lost;
  if (config_folder().empty()) lost += "\nSettings and known servers need XDG_CONFIG_HOME.";
  if (data_folder().empty()) lost += "\nReplays and trees need XDG_DATA_HOME.";
  if (state_folder().empty())
    lost += "\nThe keys by which you and your server are known need XDG_STATE_HOME.";
  return lost.empty() ? lost : fmt::format("{} Without it:{}", no_folder_advice(), lost);
}

FileLock::FileLock(const std::filesystem::path& file, Patience patience) {
  create_directories(file.parent_path());
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  handle_ = descriptor;
  held_ = descriptor >= 0 && flock(descriptor, patience == Patience::none ? LOCK_EX | LOCK_NB : LOCK_EX) == 0;
  if (held_ || errno == EWOULDBLOCK) return;
  const int cause = errno;
  if (descriptor >= 0) close(descriptor);
  throw std::system_error(cause, std::generic_category(), file.string() + ": cannot be locked");
}

FileLock::~FileLock() { close(static_cast<int>(handle_)); }

}  // namespace ironwake::client
