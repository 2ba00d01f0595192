#include "server/ops/ban_list.hpp"

#include <algorithm>
#include <charconv>
#include <ctime>
#include <memory>
#include <thread>

#include <dirent.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

constexpr std::string_view forever = "forever";
constexpr const char* date_form = "%Y-%m-%dT%H:%M:%SZ";
constexpr std::size_t max_file_bytes = max_bans * 1024;
constexpr std::string_view new_file_text =
    "# ADDRESS[/BITS] UNTIL REASON. Running servers notice changes to this file.\n";

std::optional<Date> parse_until(std::string_view text) {
  if (find_word(text, {&forever, 1})) return std::nullopt;
  const std::string whole(text);
  std::tm parts{};
  if (strptime(whole.c_str(), date_form, &parts) != whole.c_str() + whole.size())
    throw InputError(
        fmt::format(R"({:?} is neither "forever" nor a time such as 2030-01-31T18:00:00Z)", text));
  return Date(std::chrono::seconds(timegm(&parts)));
}

Ban parse_ban(std::string_view line) {
  const std::vector<std::string_view> parts = words(line);
  Ban ban{AddressRange(parts[0])};
  if (parts.size() > 1) ban.until = parse_until(parts[1]);
  if (parts.size() > 2)
    ban.reason = plain_text(fmt::to_string(fmt::join(parts.begin() + 2, parts.end(), " ")), max_chat_letters);
  return ban;
}

template <class Fits>
const Ban* longest(const BanList& bans, Fits fits) {
  const Ban* found = nullptr;
  for (const Ban& ban : bans) {
    if (fits(ban) && (found == nullptr || ban.end() > found->end())) found = &ban;
  }
  return found;
}

struct CloseFolder {
  void operator()(DIR* folder) const { closedir(folder); }
};

/// The folder is locked, since the file is replaced. Closing it unlocks it.
std::unique_ptr<DIR, CloseFolder> lock_folder_of(const std::filesystem::path& file) {
  constexpr std::chrono::milliseconds pause(10);
  constexpr int most_tries = 500;
  const std::filesystem::path home = weakly_canonical(absolute(file)).parent_path();
  std::error_code error;
  create_directories(home, error);
  if (error) throw std::system_error(error, home.string() + ": cannot be made");
  std::unique_ptr<DIR, CloseFolder> folder(opendir(home.c_str()));
  for (int tries = 1; !folder || flock(dirfd(folder.get()), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK || tries == most_tries)
      throw std::system_error(errno, std::generic_category(), home.string() + ": cannot be locked");
    std::this_thread::sleep_for(pause);
  }
  return folder;
}

struct FileLine {
  std::string text;        ///< With its line ending.
  std::optional<Ban> ban;  ///< None for a comment or a blank line.
};

std::vector<FileLine> parse_lines(std::string_view text, const std::string& file, Date now) {
  const std::vector<std::string_view> lines = text_lines(text, file);
  std::vector<FileLine> parsed;
  std::size_t in_force = 0;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string_view line = lines[at];
    parsed.push_back({std::string(line.begin(), at + 1 < lines.size() ? lines[at + 1].begin() : text.end())});
    if (const std::size_t first = line.find_first_not_of(" \t"); first == line.npos || line[first] == '#')
      continue;
    try {
      in_force += parsed.back().ban.emplace(parse_ban(line)).is_over(now) ? 0 : 1;
      if (in_force > max_bans) throw InputError(fmt::format("there are more than {} bans", max_bans));
    } catch (const InputError& error) {
      throw InputError(file, at + 1, error.what());
    }
  }
  return parsed;
}

BanList bans_in_force(const std::vector<FileLine>& lines, Date now) {
  BanList bans;
  for (const FileLine& line : lines) {
    if (line.ban && !line.ban->is_over(now)) bans.push_back(*line.ban);
  }
  return bans;
}

void apply_edit(const BanEdit& edit, std::vector<FileLine>& lines, const std::string& ending, Date now) {
  const auto is_replaced = [&](const FileLine& line) {
    return line.ban && line.ban->range == edit.range && !line.ban->is_over(now);
  };
  const auto place = std::ranges::find_if(lines, is_replaced) - lines.begin();
  std::erase_if(lines, is_replaced);
  if (edit.ban) lines.insert(lines.begin() + place, {ban_line(*edit.ban) + ending, edit.ban});
}

}  // namespace

Date date_now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

std::string until_text(std::optional<Date> until) {
  if (!until) return std::string(forever);
  const std::time_t time = until->time_since_epoch().count();
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), date_form, gmtime_r(&time, &parts))};
}

std::chrono::seconds parse_span(std::string_view text) {
  constexpr std::array<std::string_view, 5> units{"s", "m", "h", "d", "w"};
  constexpr std::array<std::int64_t, 5> units_s{1, 60, 3600, 86400, 604800};
  constexpr std::chrono::years most(100);
  int count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const std::optional<std::size_t> unit = find_word({end, text.data() + text.size()}, units);
  const std::chrono::seconds span(unit ? count * units_s[*unit] : 0);
  if (error != std::errc{} || span.count() <= 0 || span > most)
    throw InputError(
        fmt::format("{:?} is not a length of time such as 90s, 30m, 12h, 7d or 4w, up to 100 years", text));
  return span;
}

std::string ban_line(const Ban& ban) {
  return fmt::format("{} {}{}{}", ban.range.text(), until_text(ban.until), ban.reason.empty() ? "" : " ",
                     ban.reason);
}

const Ban* longest_ban_on(const BanList& bans, const AddressRange& range) {
  return longest(bans, [&](const Ban& ban) { return ban.range == range; });
}

void check_room_for_ban(std::size_t bans) {
  if (bans >= max_bans) throw InputError(fmt::format("there are {} bans already", max_bans));
}

BanList read_bans(const std::filesystem::path& file, Date now) {
  if (!exists(file)) return {};
  return bans_in_force(parse_lines(read_file(file, max_file_bytes), file, now), now);
}

BanList edit_bans(const std::filesystem::path& file, Date now, std::span<const BanEdit> edits) {
  if (file.empty()) throw InputError("there is nowhere to keep bans: set state_dir or ban_file");
  const auto lock = lock_folder_of(file);
  std::string text = exists(file) ? read_file(file, max_file_bytes) : std::string(new_file_text);
  const std::string ending = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  const std::string_view body = utf8_text(text, file.string());
  const std::size_t mark_bytes = text.size() - body.size();
  if (!body.empty() && !body.ends_with('\n') && !body.ends_with('\r')) text += ending;

  std::vector<FileLine> lines = parse_lines(text, file, now);
  for (const BanEdit& edit : edits) apply_edit(edit, lines, ending, now);
  // Bans that are over stay as a record, until the file is long.
  if (lines.size() > max_bans)
    std::erase_if(lines, [&](const FileLine& line) { return line.ban && line.ban->is_over(now); });
  BanList bans = bans_in_force(lines, now);
  if (!bans.empty()) check_room_for_ban(bans.size() - 1);
  text.resize(mark_bytes);
  for (const FileLine& line : lines) text += line.text;
  write_file(file, text);
  return bans;
}

Phrase ban_notice(const BanList& bans, std::string_view address, Date now) {
  const AddressRange caller(std::string(address) + (address.find(':') == address.npos ? "" : "/128"));
  const Ban* ban = longest(bans, [&](const Ban& one) { return one.range.holds(caller); });
  if (ban == nullptr || ban->is_over(now)) return {};
  if (!ban->until) return {PhraseId::banned, {ban->reason}};
  return {PhraseId::banned_until, {until_text(ban->until), ban->reason}};
}

}  // namespace ironwake::server
