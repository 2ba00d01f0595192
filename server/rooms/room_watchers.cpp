// Which watchers see a side live. Nothing tells a watcher from an enemy at another address, so it takes that
// side's consent.
#include "server/rooms/room.hpp"

namespace ironwake::server {

void explain_wait(Player& watcher) {
  if (!watcher.asked_to_watch || watcher.watched) return;
  send_phrase(watcher, {PhraseId::awaiting_consent, {std::string(name(*watcher.asked_to_watch))}});
}

void Room::share_view(const Player& commander, const ShareView& answer, Time now) {
  const auto named = std::ranges::find(players_, answer.watcher, &Player::name);
  if (!commander.seat || named == players_.end() || (*named)->asked_to_watch != commander.side()) return;
  if (answer.shared) {
    (*named)->sponsor = *std::ranges::find(players_, &commander, &std::shared_ptr<Player>::get);
  } else {
    refused_views_.emplace((*named)->address_group, *commander.side());
  }
  review_watchers(now);
}

/// Why a watcher may not even ask for the view that they want; none when they may.
Phrase Room::objection_to(const Player& watcher, Time now) const {
  const Team side = *watcher.asked_to_watch;
  if (watcher.is_local_admin) return {};
  if (refused_views_.contains({watcher.address_group, side}))
    return {PhraseId::view_refused, {std::string(name(side))}};
  if (seating_.has_seen(players_, watcher.address_group, opponent(side), now))
    return {PhraseId::seen_other_side};
  return {};
}

/// It lasts while whoever gave it is on that side. Bots cannot give it, and need it only if there is a human
/// whom their view could help.
bool Room::has_consent(const Player& watcher) const {
  const std::shared_ptr<const Player> sponsor = watcher.sponsor.lock();
  return watcher.is_local_admin ||
         (sponsor && std::ranges::count(players_, sponsor) > 0 &&
          sponsor->side() == watcher.asked_to_watch) ||
         std::ranges::none_of(players_, [](const auto& player) { return player->seat.has_value(); });
}

void Room::review_watchers(Time now) {
  if (!hosted_) return;
  for (const std::shared_ptr<Player>& watcher : players_) {
    if (!watcher->asked_to_watch) continue;
    if (Phrase objection = objection_to(*watcher, now)) {
      watcher->asked_to_watch.reset();
      send_phrase(*watcher, std::move(objection));
      roster_changed_ = true;
    }
    const std::optional<Team> allowed = has_consent(*watcher) ? watcher->asked_to_watch : std::nullopt;
    if (allowed == watcher->watched) continue;
    seating_.note_leaver(*watcher, now);
    watcher->watched = allowed;
    take_seat(*watcher);
    explain_wait(*watcher);
    if (allowed)
      announce(Chat{.phrase = {PhraseId::watching_side, {watcher->name, std::string(name(*allowed))}}});
  }
}

}  // namespace ironwake::server
