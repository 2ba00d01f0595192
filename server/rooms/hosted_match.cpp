#include "server/rooms/hosted_match.hpp"

#include <spdlog/spdlog.h>

namespace ironwake::server {
namespace {

Match begun(MatchSetup setup, Tick head_start) {
  Match match(std::move(setup));
  while (match.world().tick < head_start && !match.world().outcome) match.tick();
  return match;
}

}  // namespace

HostedMatch::HostedMatch(ServerAssets& assets, SpectatorFeed& feed, MatchSetup setup, Tick head_start,
                         JoinInfo shown)
    : match(begun(std::move(setup), head_start)),
      join_info(std::move(shown)),
      assets_(&assets),
      feed_(&feed),
      match_status_(match.match_info({})),
      view_tables_(match),
      recorder_(match, view_tables_, assets.first_chunk_ticks()) {
  join_info.match_info = match.match_info({});
  join_info.match_info.server_name = assets.rotation()->settings().name;
  feed.open(join_info, world().tick);
  if (assets.archive) recording_ = assets.archive->begin(match.setup(), join_info.match_info);
}

HostedMatch::~HostedMatch() {
  try {
    cut_chunk(true);
  } catch (const std::exception& error) {
    spdlog::warn("A replay could not be finished: {}", error.what());
  }
}

void HostedMatch::cut_chunk(bool closing) {
  ReplayChunk chunk = recorder_.cut();
  feed_->add(chunk);
  if (!recording_) return;
  const bool is_last = closing || is_wound_up(world());
  assets_->archive->add(recording_, std::move(chunk), is_last);
  if (is_last) recording_.reset();
}

std::span<const Announcement> HostedMatch::tick() {
  if (recorder_.is_full()) cut_chunk(false);
  match.tick();
  view_tables_.record(match);
  recorder_.record();
  return events_.announce(match);
}

void HostedMatch::note(const Announcement& announcement) {
  match_status_.hear(announcement);
  recorder_.note(announcement);
}

}  // namespace ironwake::server
