// What the server and its bots say, as a code with arguments. The game puts it into words.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ironwake {

/// The numbers are on the wire and in replays. phrase.cpp has the words, and so says what the arguments are.
enum class PhraseId : std::uint16_t {
  none = 0,

  // Why a session ends.
  other_protocol = 1,
  unusable_request = 2,
  password_needed = 3,
  wrong_password = 4,
  banned = 5,
  banned_until = 6,
  kicked = 7,
  draining = 8,
  shut_down = 9,
  session_lapsed = 10,
  server_full = 11,
  address_limit = 12,
  room_full = 13,
  no_such_room = 14,
  no_watching = 15,
  watchers_full = 16,
  no_seat = 17,
  match_could_not_start = 18,
  match_failed = 19,
  too_slow = 20,

  // What the server tells players.
  joined_side = 100,
  left = 101,
  last_match = 102,
  side_full = 103,
  just_changed_sides = 104,
  side_change_put_off = 105,
  talking_too_fast = 106,
  watching_side = 107,
  awaiting_consent = 108,
  view_refused = 109,
  seen_other_side = 110,

  // What bots tell their side. The argument is a settlement or a quadrant.
  going_to_aid = 200,
  taking = 201,
  advancing = 202,
  racing = 203,
  charging = 204,
  defending = 205,
  avenging = 206,
  on_my_way = 207,
};

inline constexpr std::size_t max_phrase_arguments = 4;

struct Phrase {
  PhraseId id = PhraseId::none;
  std::vector<std::string> arguments;  ///< Names, numbers and an operator's reason.

  explicit operator bool() const { return id != PhraseId::none; }
  friend bool operator==(const Phrase&, const Phrase&) = default;
};

/// Empty for a phrase that this release does not know.
std::string in_words(const Phrase& phrase);

}  // namespace ironwake
