// Who may not join, and the file that remembers it. A line of the file is: RANGE UNTIL REASON...
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "server/ops/address_range.hpp"

namespace ironwake {

using Date = std::chrono::sys_seconds;

struct Ban {
  AddressRange range;
  std::optional<Date> until;  ///< None is for ever.
  std::string reason;

  [[nodiscard]] bool is_over(Date now) const { return until && *until <= now; }
};

using BanList = std::vector<Ban>;

inline constexpr std::size_t max_bans = 10000;

Date date_now();

/// "2027-01-09T10:00:00Z", or "forever".
std::string until_text(std::optional<Date> until);

/// Reads "90s", "30m", "12h", "7d" or "4w". Throws InputError.
std::chrono::seconds parse_span(std::string_view text);

/// The bans that are in force; none when there is no such file. Throws InputError with the line.
BanList read_bans(const std::filesystem::path& file, Date now);

/// Reads the file, lets `change` alter the list, and replaces the file in one step. Servers that share the
/// file take turns, so none loses another's ban. Returns the new list.
BanList change_bans(const std::filesystem::path& file, Date now, const std::function<void(BanList&)>& change);

/// Why that address may not join, in words for the player. Empty when it may.
std::string ban_notice(const BanList& bans, std::string_view address, Date now);

}  // namespace ironwake
