#include "server/record/recorder.hpp"

#include <utility>

namespace ironwake::server {
namespace {

constexpr Tick plans_ticks = ticks(2);

/// A bot's plans for those of its ships that are afloat.
std::vector<Insight::Intent> intents_of(const Match& match, SeatId seat) {
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (std::optional<Insight> insight = match.insight(ship_of(seat, slot)))
      return std::move(insight->intents);
  }
  return {};
}

}  // namespace

Recorder::Recorder(const Match& match, const ViewTables& view_tables, Tick first_chunk_ticks)
    : match_(&match), view_tables_(&view_tables) {
  for (const Unit& ship : match.world().units) intents_.push_back({ship.id()});
  start(first_chunk_ticks);
}

void Recorder::start(Tick length) {
  chunk_ = {match_->world().tick};
  full_at_ = chunk_.key_tick + length;
  append_frames();
}

void Recorder::append_frames() {
  chunk_.last_tick = match_->world().tick;
  for (std::size_t view = 0; view < view_count; ++view)
    append_frame((*view_tables_)[view], chunk_.last_tick, chunk_.stream[view]);
}

void Recorder::note_plans() {
  Insight changed;
  for (std::size_t number = 0; number < match_->world().scores.size(); ++number) {
    const auto seat = static_cast<SeatId>(number);
    const std::vector<Insight::Intent> intents = intents_of(*match_, seat);
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      const UnitId ship = ship_of(seat, slot);
      const auto found = std::ranges::find(intents, ship, &Insight::Intent::ship);
      const Insight::Intent now = found != intents.end() ? *found : Insight::Intent{ship};
      if (now != intents_[index(ship)]) changed.intents.push_back(intents_[index(ship)] = now);
    }
  }
  if (!changed.intents.empty()) chunk_.plans.push_back({chunk_.last_tick, std::move(changed)});
}

void Recorder::record() {
  append_frames();
  for (const MatchInput& input : match_->inputs()) chunk_.inputs.push_back({chunk_.last_tick, input});
  if (chunk_.last_tick % plans_ticks == 1) note_plans();
}

ReplayChunk Recorder::cut() {
  ReplayChunk whole = std::move(chunk_);
  whole.hash = hash(match_->world());
  start(chunk_ticks);
  return whole;
}

}  // namespace ironwake::server
