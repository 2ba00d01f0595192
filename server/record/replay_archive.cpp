#include "server/record/replay_archive.hpp"

#include <fmt/chrono.h>
#include <fnmatch.h>
#include <spdlog/spdlog.h>

#include "shared/protocol/secrets.hpp"

namespace ironwake::server {
namespace {

/// When the disk is this far behind, recordings are given up.
constexpr std::size_t most_waiting_bytes = std::size_t{64} << 20U;

std::string new_name() {
  return fmt::format("match-{:%Y%m%d-%H%M%S}-{:08x}{}", fmt::gmtime(std::time(nullptr)),
                     static_cast<std::uint32_t>(secret_number()), replay_extension);
}

bool is_own_name(const std::filesystem::path& name) {
  return fnmatch(R"(match-2???????-??????-????????.iwreplay)", name.c_str(), 0) == 0;
}

std::size_t weight(const ReplayChunk& chunk) {
  std::size_t bytes = sizeof chunk + chunk.inputs.size() * sizeof(Timed<MatchInput>);
  for (const std::string& stream : chunk.stream) bytes += stream.size();
  return bytes;
}

}  // namespace

struct ReplayArchive::Recording {
  std::optional<ReplayFile> file;
  std::atomic<bool> given_up = false;

  void attempt(const std::function<void()>& write) {
    try {
      write();
    } catch (const std::exception& error) {
      file.reset();
      spdlog::warn("A match goes on without being recorded: {}", error.what());
    }
  }
};

ReplayArchive::ReplayArchive(std::filesystem::path folder, std::uintmax_t cap_bytes, Executor writer)
    : folder_(std::move(folder)), cap_bytes_(cap_bytes), writer_(std::move(writer)) {
  if (!writer_) writer_ = [](const std::function<void()>& job) { job(); };
}

void ReplayArchive::make_room() {
  std::map<std::filesystem::path, std::uintmax_t> oldest_first;
  used_bytes_ = 0;
  std::error_code gone;  // Another server may be tidying the same folder.
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::uintmax_t bytes = entry.file_size(gone);
    if (!gone && is_own_name(entry.path().filename())) used_bytes_ += oldest_first[entry.path()] = bytes;
  }
  if (used_bytes_ <= cap_bytes_) return;
  // It goes well under the cap, so as not to look through the folder again for the next chunk.
  for (const auto& [path, bytes] : oldest_first) {
    if (used_bytes_ <= cap_bytes_ - cap_bytes_ / 20) break;
    remove(path);
    used_bytes_ -= bytes;
  }
}

std::shared_ptr<ReplayArchive::Recording> ReplayArchive::begin(const MatchSetup& setup,
                                                               const MatchInfo& match_info) {
  auto recording = std::make_shared<Recording>();
  writer_([this, recording, setup, match_info] {
    recording->attempt([&] {
      recording->file.emplace(folder_ / new_name(), setup, match_info);
      make_room();
    });
  });
  return recording;
}

void ReplayArchive::add(const std::shared_ptr<Recording>& recording, ReplayChunk chunk, bool is_last) {
  if (waiting_bytes_ > most_waiting_bytes && !recording->given_up.exchange(true))
    spdlog::warn("A match goes on without being recorded: the disk cannot keep up");
  if (recording->given_up) return;
  waiting_bytes_ += weight(chunk);
  writer_([this, recording, whole = std::move(chunk), is_last] {
    waiting_bytes_ -= weight(whole);
    if (!recording->file) return;
    recording->attempt([&] {
      const std::uintmax_t before = recording->file->bytes();
      recording->file->append(whole, is_last);
      used_bytes_ += recording->file->bytes() - before;
      if (used_bytes_ > cap_bytes_) make_room();
    });
  });
}

}  // namespace ironwake::server
