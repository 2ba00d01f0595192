#include "server/ops/subject.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

bool may_be(const Subject& subject, std::string_view kind) {
  return subject.kind.empty() || subject.kind == kind;
}

std::vector<PlayerEntry> players_meant(std::vector<PlayerEntry> players, const Subject& subject) {
  const std::string name = fold_case(plain_text(subject.text, max_chat_letters));
  std::erase_if(players, [&](const PlayerEntry& player) {
    return !(may_be(subject, "id") && std::to_string(player.id) == subject.text) &&
           !(may_be(subject, "name") && fold_case(player.name) == name);
  });
  return players;
}

std::string choice_of(const PlayerEntry& player) {
  return fmt::format("--id {} for {:?}, from {}, who {} match {}", player.id, player.name, player.address,
                     player.left ? "has left" : "is in", player.match);
}

[[noreturn]] void ask_to_choose(const Subject& subject, const std::vector<std::string>& choices) {
  throw InputError(fmt::format("{:?} could mean more than one thing. In its place, give one of:\n  {}",
                               subject.text, fmt::join(choices, "\n  ")));
}

std::string nobody(const Subject& subject) {
  return fmt::format("has the {} {:?}", subject.kind.empty() ? "id or name" : subject.kind, subject.text);
}

}  // namespace

PlayerEntry player_to_kick(const ServerListing& listing, const Subject& subject) {
  const std::vector<PlayerEntry> found = players_meant(listing.players, subject);
  if (found.empty()) throw InputError("no player here " + nobody(subject));
  if (found.size() == 1) return found[0];
  std::vector<std::string> choices;
  std::ranges::transform(found, std::back_inserter(choices), choice_of);
  ask_to_choose(subject, choices);
}

AddressRange range_to_ban(const std::function<ServerListing()>& take_census, const Subject& subject) {
  if (subject.kind == "address") return AddressRange::of_household(subject.text);
  std::vector<AddressRange> ranges;
  std::vector<std::string> choices;
  std::string not_an_address;
  try {
    if (subject.kind.empty()) {
      ranges.push_back(AddressRange::of_household(subject.text));
      choices.push_back("--address " + subject.text + " for that address");
    }
  } catch (const InputError& error) {
    not_an_address = fmt::format(", and {}", error.what());
  }
  ServerListing listing = take_census();
  listing.players.insert(listing.players.end(), listing.recent.begin(), listing.recent.end());
  std::vector<std::uint64_t> ids;
  for (const PlayerEntry& player : players_meant(listing.players, subject)) {
    // An id stands for its newest address, and visits from one address need no choosing between.
    if (std::ranges::count(ids, player.id) > 0) continue;
    ids.push_back(player.id);
    const AddressRange range = AddressRange::of_household(player.address);
    if (std::ranges::count(ranges, range) > 0) continue;
    ranges.push_back(range);
    choices.push_back(choice_of(player));
  }
  if (ranges.empty()) throw InputError("no present or recent player " + nobody(subject) + not_an_address);
  if (ranges.size() > 1) ask_to_choose(subject, choices);
  return ranges[0];
}

}  // namespace ironwake::server
