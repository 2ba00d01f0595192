#include "server/host/fixture.hpp"

#include <spdlog/spdlog.h>

namespace ironwake {
namespace {

Match begun(MatchSetup setup, Tick head_start) {
  Match match(std::move(setup));
  while (match.world().tick < head_start && !match.world().outcome) match.tick();
  return match;
}

}  // namespace

Fixture::Fixture(Venue& venue, Gallery& gallery, MatchSetup setup, Tick head_start, Showing shown)
    : match(begun(std::move(setup), head_start)),
      showing(std::move(shown)),
      venue_(&venue),
      gallery_(&gallery),
      situation_(match.briefing({})),
      coverage_(match),
      recorder_(match, coverage_, venue.first_reel_ticks()) {
  showing.briefing = match.briefing({});
  showing.briefing.server_name = venue.rotation()->settings().name;
  gallery.open(showing, world().tick);
  if (venue.archive) recording_ = venue.archive->begin(match.setup(), showing.briefing);
}

Fixture::~Fixture() {
  try {
    cut_reel(true);
  } catch (const std::exception& error) {
    spdlog::warn("A replay could not be finished: {}", error.what());
  }
}

void Fixture::cut_reel(bool closing) {
  Reel reel = recorder_.cut();
  gallery_->add(reel);
  if (!recording_) return;
  const bool is_last = closing || is_wound_up(world());
  venue_->archive->add(recording_, std::move(reel), is_last);
  if (is_last) recording_.reset();
}

std::span<const Announcement> Fixture::tick() {
  if (recorder_.is_full()) cut_reel(false);
  match.tick();
  coverage_.record(match);
  recorder_.record();
  return herald_.announce(match);
}

void Fixture::note(const Announcement& announcement) {
  situation_.hear(announcement);
  recorder_.note(announcement);
}

}  // namespace ironwake
