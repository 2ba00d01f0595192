#include "server/host/gallery.hpp"

namespace ironwake {
namespace {

/// A team's talk may be of plans that outlast the delay.
bool is_public(const Announcement& announcement) {
  const auto* notice = std::get_if<Notice>(&announcement);
  if (notice == nullptr) return true;
  const auto* chat = std::get_if<Chat>(notice);
  return chat != nullptr ? !chat->team_only
                         : !std::holds_alternative<Ping>(*notice) && !std::holds_alternative<Recap>(*notice);
}

}  // namespace

void Gallery::open(Showing match, Tick tick) {
  match.briefing.delay_ticks = delay_ticks_;
  Situation start(match.briefing);
  programmes_.push_back({std::move(match), tick, std::move(start)});
}

void Gallery::add(const Reel& reel) {
  if (reel.last_tick == reel.key_tick) return;
  Stretch stretch{reel.key_tick, reel.last_tick, reel.footage[view_number({})]};
  std::ranges::copy_if(reel.log, std::back_inserter(stretch.log), is_public, &Timed<Announcement>::what);
  programmes_.back().stretches.push_back(std::move(stretch));
}

void Gallery::brief(Player& watcher) const {
  const Programme& shown = programmes_.front();
  shown.match.brief(watcher, shown.tick, shown.situation);
}

/// Returns whether there is a new tick to show.
bool Gallery::advance(Players audience) {
  if (wait_ticks_ > 0) {
    --wait_ticks_;
    return false;
  }
  while (programmes_.size() > 1 && programmes_.front().stretches.empty()) {
    programmes_.pop_front();
    projector_.reset();
    for (const std::shared_ptr<Player>& watcher : audience) brief(*watcher);
  }
  Programme& shown = programmes_.front();
  if (shown.stretches.empty()) return false;

  Stretch& stretch = shown.stretches.front();
  if (audience.empty()) {
    projector_.reset();
  } else if (!projector_) {
    projector_.emplace(shown.match.briefing, stretch.footage, stretch.key_tick);
  } else if (shown.tick == stretch.key_tick) {
    projector_->load_next(stretch.footage);
  }
  ++shown.tick;
  if (projector_) projector_->run_to(shown.tick);
  for (; !stretch.log.empty() && stretch.log.front().tick <= shown.tick; stretch.log.pop_front()) {
    shown.situation.hear(stretch.log.front().what);
    for (const std::shared_ptr<Player>& watcher : audience)
      watcher->line.dispatch(encode(stretch.log.front().what));
  }
  if (shown.tick == stretch.last_tick) shown.stretches.pop_front();
  return true;
}

void Gallery::play(Players players, Time now) {
  std::vector<std::shared_ptr<Player>> audience;
  std::ranges::copy_if(players, std::back_inserter(audience), &Player::in_gallery);
  std::optional<Broadcast> broadcast;
  if (advance(audience) && projector_) broadcast.emplace(projector_->tracks(), projector_->tick());
  for (const std::shared_ptr<Player>& watcher : audience)
    watcher->line.send({broadcast ? &*broadcast : nullptr}, now);
}

}  // namespace ironwake
