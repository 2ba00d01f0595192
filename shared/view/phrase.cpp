#include "shared/view/phrase.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace ironwake {
namespace {

struct Wording {
  PhraseId id = PhraseId::none;
  std::string_view words;
  bool takes_reason = false;  ///< The last argument is an operator's reason, which may be empty.
};

constexpr std::array wordings{
    Wording{PhraseId::other_protocol,
            "This server runs Ironwake {0} (protocol {1}), and your game is {2} (protocol {3}). The older "
            "one needs updating."},
    Wording{PhraseId::unusable_request, "Your game sent something that this server cannot use: {0}."},
    Wording{PhraseId::password_needed, "This server needs a password."},
    Wording{PhraseId::wrong_password, "That is not this server's password."},
    Wording{PhraseId::banned, "You are banned from this server", true},
    Wording{PhraseId::banned_until, "You are banned from this server until {0}", true},
    Wording{PhraseId::kicked, "You were removed from this server", true},
    Wording{PhraseId::draining, "This server is shutting down, and takes no new players."},
    Wording{PhraseId::shut_down, "The server has shut down."},
    Wording{PhraseId::session_lapsed, "The server has restarted, or you were away too long. Join it again."},
    Wording{PhraseId::server_full, "The server is full."},
    Wording{PhraseId::address_limit, "Too many players are here from your address."},
    Wording{PhraseId::room_full, "The match with that room code is full."},
    Wording{PhraseId::no_such_room, "Nobody is playing with that room code."},
    Wording{PhraseId::no_watching, "This server does not allow watching."},
    Wording{PhraseId::watchers_full, "There is no room for more watchers."},
    Wording{PhraseId::no_seat, "There is no seat for you in that match."},
    Wording{PhraseId::match_could_not_start, "The match could not start."},
    Wording{PhraseId::match_failed, "The match failed on the server."},
    Wording{PhraseId::too_slow, "Your connection could not keep up."},
    Wording{PhraseId::joined_side, "{0} joined the {1} fleet."},
    Wording{PhraseId::left, "{0} left."},
    Wording{PhraseId::last_match, "This server will shut down when this match ends."},
    Wording{PhraseId::side_full, "The {0} fleet has no free seat."},
    Wording{PhraseId::just_changed_sides, "You have only just changed sides."},
    Wording{PhraseId::side_change_put_off,
            "You know too much to change sides now. You will join the {0} fleet in the next match."},
    Wording{PhraseId::talking_too_fast, "That was not sent: you are talking too fast."},
    Wording{PhraseId::watching_side, "{0} is watching the {1} fleet."},
    Wording{PhraseId::awaiting_consent,
            "Until a commander of the {0} fleet allows you its live view, you are shown everything, late."},
    Wording{PhraseId::view_refused,
            "The {0} fleet does not share its view, so you are shown everything, late."},
    Wording{PhraseId::seen_other_side,
            "Someone at your address has seen the other side, so you are shown everything, late."},
    Wording{PhraseId::going_to_aid, "Going to the aid of {0}."},
    Wording{PhraseId::taking, "Taking {0}."},
    Wording{PhraseId::advancing, "Advancing by {0}."},
    Wording{PhraseId::racing, "They are at our base. Racing them to theirs!"},
    Wording{PhraseId::charging, "Now is our chance. All ships, charge!"},
    Wording{PhraseId::defending, "Enemy ships at {0}. Defending the base."},
    Wording{PhraseId::avenging, "They will pay for that. Heading for {0}."},
    Wording{PhraseId::on_my_way, "On my way to {0}."},
};

}  // namespace

std::string in_words(const Phrase& phrase) {
  const auto* wording = std::ranges::find(wordings, phrase.id, &Wording::id);
  if (wording == wordings.end()) return {};
  std::array<std::string_view, max_phrase_arguments> given;
  std::copy_n(phrase.arguments.begin(), std::min(given.size(), phrase.arguments.size()), given.begin());
  std::string words = fmt::format(fmt::runtime(wording->words), given[0], given[1], given[2], given[3]);
  if (!wording->takes_reason) return words;
  const bool has_reason = !phrase.arguments.empty() && !phrase.arguments.back().empty();
  return words + (has_reason ? ": " + phrase.arguments.back() : ".");
}

}  // namespace ironwake
