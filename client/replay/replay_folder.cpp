#include "client/replay/replay_folder.hpp"

#include <fmt/core.h>

#include "client/platform/storage.hpp"
#include "shared/files/files.hpp"
#include "shared/replay/replay.hpp"

namespace ironwake::client {
namespace {

/// A server removes only files that are named as it names them.
constexpr std::string_view recorded_mark = "match-";
constexpr std::string_view kept_mark = "kept-";

}  // namespace

void ListedReplay::open() {
  try {
    const Replay replay = Replay::open(file);
    summary = {replay.began(),
               replay.match_info().mission,
               replay.match_info().team_size,
               replay.last_tick() - replay.first_tick(),
               replay.match_status(replay.last_tick()).outcome,
               replay.complete(),
               replay.match_info().mode.id};
  } catch (const InputError& error) {
    damage = error.what();
    if (const std::string lead = file.string() + ": "; damage.starts_with(lead)) damage.erase(0, lead.size());
  }
}

bool ListedReplay::kept() const { return !file.filename().string().starts_with(recorded_mark); }

bool ListedReplay::is_own() const {
  return !kept() || file.filename().string().starts_with(fmt::format("{}{}", kept_mark, recorded_mark));
}

ReplayFolder::ReplayFolder(std::filesystem::path directory) : folder(std::move(directory)) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code error;
  std::error_code gone;  // Another game may be tidying the folder.
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == replay_extension && entry.is_regular_file(gone))
      files.emplace_back(entry.last_write_time(gone), entry.path());
  }
  if (error && error != std::errc::no_such_file_or_directory)
    fault = fmt::format("{}: cannot be read: {}", folder.string(), error.message());
  std::ranges::sort(files, std::greater{});
  for (const auto& [written, file] : files) {
    if (const std::uintmax_t bytes = file_size(file, gone); !gone) replays.push_back({file, bytes});
  }
}

void ReplayFolder::keep(std::size_t at, bool kept) {
  ListedReplay& replay = replays[at];
  if (!replay.is_own() || replay.kept() == kept) return;
  const std::string name = replay.file.filename();
  const std::filesystem::path renamed =
      folder / (kept ? std::string(kept_mark) + name : name.substr(kept_mark.size()));
  std::error_code error;
  if (exists(renamed, error)) error = std::make_error_code(std::errc::file_exists);
  if (!error) rename(replay.file, renamed, error);
  fault = error ? fmt::format("{}: cannot be renamed: {}", replay.file.string(), error.message()) : "";
  if (!error) replay.file = renamed;
  storage_changed();
}

void ReplayFolder::remove(std::size_t at) {
  std::error_code error;
  std::filesystem::remove(replays[at].file, error);
  fault = error ? fmt::format("{}: cannot be deleted: {}", replays[at].file.string(), error.message()) : "";
  if (!error) replays.erase(replays.begin() + static_cast<std::ptrdiff_t>(at));
  condemned.reset();
  storage_changed();
}

}  // namespace ironwake::client
