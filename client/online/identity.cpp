#include "client/online/identity.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake::client {
namespace {

using std::filesystem::path;
using FileTime = std::filesystem::file_time_type;

constexpr int most_games = 64;
constexpr std::size_t secret_size = 32;
constexpr std::size_t max_identity_bytes = 4096;

path file_of(const path& folder, int number, std::string_view extension) {
  return folder / fmt::format("player-{}.{}", number, extension);
}

/// None when there is no such match, or it is over.
std::optional<FileTime> last_played(const path& match_file) {
  std::error_code missing;
  const FileTime written = last_write_time(match_file, missing);
  if (missing || FileTime::clock::now() - written > Identity::match_kept) return std::nullopt;
  return written;
}

std::optional<UnfinishedMatch> read_match(const path& file) {
  try {
    const std::string text = read_file(file, max_identity_bytes);
    std::vector<std::string_view> lines = text_lines(text, file.string());
    lines.resize(3);
    return UnfinishedMatch{parse_address(lines[0]), std::string(lines[1]), std::string(lines[2])};
  } catch (const InputError&) {
    // Only the menu's offer is lost: joining that server by hand gives the seat back all the same.
    return std::nullopt;
  }
}

}  // namespace

Identity::Identity(const path& folder) : secret_(secret_bytes(secret_size)) {
  try {
    if (!folder.empty()) claim(folder);
  } catch (const std::runtime_error& error) {
    fault_ = error.what();
  }
}

void Identity::claim(const path& folder) {
  std::vector<std::pair<std::optional<FileTime>, int>> choices;
  for (int number = 1; number <= most_games; ++number)
    choices.emplace_back(last_played(file_of(folder, number, "match")), number);
  std::ranges::stable_sort(choices, std::greater{}, [](const auto& choice) { return choice.first; });
  for (const auto& [played, number] : choices) {
    if (!lock_.emplace(file_of(folder, number, "lock"), FileLock::Patience::none).held()) continue;
    const path secret_file = file_of(folder, number, "secret");
    if (exists(secret_file) && file_size(secret_file) == secret_size) {
      secret_ = read_file(secret_file, max_identity_bytes);
    } else {
      save_file(secret_file, secret_);
    }
    match_file_ = file_of(folder, number, "match");
    if (played) unfinished_ = read_match(match_file_);
    return;
  }
  fault_ = fmt::format("{}: {} games are already running", folder.string(), most_games);
}

void Identity::enter(UnfinishedMatch match) {
  const std::string text =
      fmt::format("{}\n{}\n{}\n", to_string(match.address), plain_text(match.server_name, max_chat_letters),
                  plain_text(match.room_code, max_chat_letters));
  unfinished_ = std::move(match);
  if (!match_file_.empty()) save_file(match_file_, text);
}

void Identity::stay() {
  std::error_code ignored;
  last_write_time(match_file_, FileTime::clock::now(), ignored);
  storage_changed();
}

void Identity::leave() {
  unfinished_.reset();
  std::error_code ignored;
  remove(match_file_, ignored);
  storage_changed();
}

}  // namespace ironwake::client
