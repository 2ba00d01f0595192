#include "server/rooms/spectator_feed.hpp"

namespace ironwake::server {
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

void SpectatorFeed::open(JoinInfo match, Tick tick) {
  match.match_info.delay_ticks = delay_ticks_;
  MatchStatus start(match.match_info);
  recordings_.push_back({std::move(match), tick, std::move(start)});
}

void SpectatorFeed::add(const ReplayChunk& chunk) {
  if (chunk.last_tick == chunk.key_tick) return;
  Chunk kept{chunk.key_tick, chunk.last_tick, chunk.stream[view_number({})]};
  std::ranges::copy_if(chunk.log, std::back_inserter(kept.log), is_public, &Timed<Announcement>::what);
  recordings_.back().chunks.push_back(std::move(kept));
}

void SpectatorFeed::send_match_info(Player& watcher) const {
  const Recording& shown = recordings_.front();
  shown.match.send_match_info(watcher, shown.tick, shown.match_status);
}

/// Returns whether there is a new tick to show.
bool SpectatorFeed::advance(Players audience) {
  if (wait_ticks_ > 0) {
    --wait_ticks_;
    return false;
  }
  while (recordings_.size() > 1 && recordings_.front().chunks.empty()) {
    recordings_.pop_front();
    decoder_.reset();
    for (const std::shared_ptr<Player>& watcher : audience) send_match_info(*watcher);
  }
  Recording& shown = recordings_.front();
  if (shown.chunks.empty()) return false;

  Chunk& chunk = shown.chunks.front();
  if (audience.empty()) {
    decoder_.reset();
  } else if (!decoder_) {
    decoder_.emplace(shown.match.match_info, chunk.stream, chunk.key_tick);
  } else if (shown.tick == chunk.key_tick) {
    decoder_->load_next(chunk.stream);
  }
  ++shown.tick;
  if (decoder_) decoder_->run_to(shown.tick);
  for (; !chunk.log.empty() && chunk.log.front().tick <= shown.tick; chunk.log.pop_front()) {
    shown.match_status.hear(chunk.log.front().what);
    for (const std::shared_ptr<Player>& watcher : audience)
      watcher->session.send_message(encode(chunk.log.front().what));
  }
  if (shown.tick == chunk.last_tick) shown.chunks.pop_front();
  return true;
}

void SpectatorFeed::play(Players players, Time now) {
  std::vector<std::shared_ptr<Player>> audience;
  std::ranges::copy_if(players, std::back_inserter(audience), &Player::is_delayed);
  std::optional<SnapshotEncoder> encoder;
  if (advance(audience) && decoder_) encoder.emplace(decoder_->tables(), decoder_->tick());
  for (const std::shared_ptr<Player>& watcher : audience)
    watcher->session.send({encoder ? &*encoder : nullptr}, now);
}

}  // namespace ironwake::server
