#include "server/ops/ban_list.hpp"

#include <algorithm>
#include <charconv>
#include <ctime>
#include <memory>

#include <dirent.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "shared/core/input.hpp"
#include "shared/core/names.hpp"

namespace ironwake {
namespace {

constexpr std::string_view forever = "forever";
constexpr const char* date_form = "%Y-%m-%dT%H:%M:%SZ";
constexpr std::size_t max_file_bytes = max_bans * 1024;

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

struct CloseFolder {
  void operator()(DIR* folder) const { closedir(folder); }
};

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
  constexpr std::chrono::years longest(100);
  int count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const std::optional<std::size_t> unit = find_word({end, text.data() + text.size()}, units);
  const std::chrono::seconds span(unit ? count * units_s[*unit] : 0);
  if (error != std::errc{} || span.count() <= 0 || span > longest)
    throw InputError(
        fmt::format("{:?} is not a length of time such as 90s, 30m, 12h, 7d or 4w, up to 100 years", text));
  return span;
}

BanList read_bans(const std::filesystem::path& file, Date now) {
  BanList bans;
  if (!exists(file)) return bans;
  const std::string text = read_file(file, max_file_bytes);
  std::size_t number = 0;
  for (const std::string_view line : text_lines(text, file.string())) {
    ++number;
    if (const std::size_t first = line.find_first_not_of(" \t"); first == line.npos || line[first] == '#')
      continue;
    try {
      if (Ban ban = parse_ban(line); !ban.is_over(now)) bans.push_back(std::move(ban));
      if (bans.size() > max_bans) throw InputError(fmt::format("there are more than {} bans", max_bans));
    } catch (const InputError& error) {
      throw InputError(file.string(), number, error.what());
    }
  }
  return bans;
}

BanList change_bans(const std::filesystem::path& file, Date now,
                    const std::function<void(BanList&)>& change) {
  if (file.empty()) throw InputError("there is nowhere to keep bans: set state_dir or ban_file");
  // The folder is locked, since the file is replaced. Closing it unlocks it.
  const std::filesystem::path home = absolute(file).parent_path();
  create_directories(home);
  const std::unique_ptr<DIR, CloseFolder> folder(opendir(home.c_str()));
  if (!folder || flock(dirfd(folder.get()), LOCK_EX) != 0)
    throw std::system_error(errno, std::generic_category(), home.string() + ": cannot be locked");

  BanList bans = read_bans(file, now);
  change(bans);
  if (bans.size() > max_bans) throw InputError(fmt::format("there are {} bans already", max_bans));
  std::string text =
      "# ADDRESS[/BITS] UNTIL REASON. `admin ban` rewrites this file, and `admin reload` reads it.\n";
  for (const Ban& ban : bans)
    text += fmt::format("{} {}{}{}\n", ban.range.text(), until_text(ban.until), ban.reason.empty() ? "" : " ",
                        ban.reason);
  write_file(file, text);
  return bans;
}

std::string ban_notice(const BanList& bans, std::string_view address, Date now) {
  const AddressRange caller(address);
  const auto ban = std::ranges::find_if(
      bans, [&](const Ban& one) { return one.range.holds(caller) && !one.is_over(now); });
  if (ban == bans.end()) return {};
  return fmt::format("You are banned from this server{}{}",
                     ban->until ? " until " + until_text(ban->until) : "",
                     ban->reason.empty() ? "." : ": " + ban->reason);
}

}  // namespace ironwake
