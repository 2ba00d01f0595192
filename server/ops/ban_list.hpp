// Who may not join, and the file that remembers it. A line of the file is: RANGE UNTIL REASON...
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "server/ops/address_range.hpp"
#include "shared/view/phrase.hpp"

namespace ironwake::server {

using Date = std::chrono::sys_seconds;

struct Ban {
  AddressRange range;
  std::optional<Date> until;  ///< None is for ever.
  std::string reason;

  [[nodiscard]] Date end() const { return until.value_or(Date::max()); }
  [[nodiscard]] bool is_over(Date now) const { return end() <= now; }
};

/// Puts `ban` in the place of any ban on just that range. With none, it lifts them.
struct BanEdit {
  AddressRange range;
  std::optional<Ban> ban;
};

using BanList = std::vector<Ban>;

inline constexpr std::size_t max_bans = 10000;

Date date_now();

/// "2027-01-09T10:00:00Z", or "forever".
std::string until_text(std::optional<Date> until);

/// As the file has it.
std::string ban_line(const Ban& ban);

/// Of the bans on just that range. Null when there is none.
const Ban* longest_ban_on(const BanList& bans, const AddressRange& range);

/// Throws InputError when a list with that many bans is full.
void check_room_for_ban(std::size_t bans);

/// Reads "90s", "30m", "12h", "7d" or "4w". Throws InputError.
std::chrono::seconds parse_span(std::string_view text);

/// The bans that are in force; none when there is no such file. Throws InputError with the line.
BanList read_bans(const std::filesystem::path& file, Date now);

/// Changes only the lines that the edits are about, and replaces the file in one step. Servers that share the
/// file take turns, so none loses another's ban. Returns the new list. Throws InputError or
/// std::system_error.
BanList edit_bans(const std::filesystem::path& file, Date now, std::span<const BanEdit> edits);

/// Why that address may not join. None when it may.
Phrase ban_notice(const BanList& bans, std::string_view address, Date now);

}  // namespace ironwake::server
