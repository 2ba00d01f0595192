#include "server/record/recorder.hpp"

#include <utility>

#include "shared/core/warm.hpp"

namespace ironwake {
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

Recorder::Recorder(const Match& match, const Coverage& coverage, Tick first_reel_ticks)
    : match_(&match), coverage_(&coverage) {
  for (const Ship& ship : match.world().ships) intents_.push_back({ship.id()});
  start(first_reel_ticks);
}

void Recorder::start(Tick length) {
  reel_ = {match_->world().tick};
  full_at_ = reel_.key_tick + length;
  film_all();
}

void Recorder::film_all() {
  reel_.last_tick = match_->world().tick;
  for (std::size_t view = 0; view < view_count; ++view)
    film((*coverage_)[view], reel_.last_tick, reel_.footage[view]);
}

void Recorder::note_plans() {
  Insight changed;
  for (std::size_t number = 0; number < match_->world().scores.size(); ++number) {
    const auto seat = static_cast<SeatId>(number);
    const std::vector<Insight::Intent> intents = intents_of(*match_, seat);
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      const ShipId ship = ship_of(seat, slot);
      const auto found = std::ranges::find(intents, ship, &Insight::Intent::ship);
      const Insight::Intent now = found != intents.end() ? *found : Insight::Intent{ship};
      if (now != intents_[index(ship)]) changed.intents.push_back(intents_[index(ship)] = now);
    }
  }
  if (!changed.intents.empty()) reel_.plans.push_back({reel_.last_tick, std::move(changed)});
}

void Recorder::record() {
  film_all();
  for (const MatchInput& input : match_->inputs()) reel_.inputs.push_back({reel_.last_tick, input});
  if (reel_.last_tick % plans_ticks == 1) note_plans();
}

void Recorder::warm() const {
  for (const std::string& footage : reel_.footage) warm_object(footage.back());
}

Reel Recorder::cut() {
  Reel whole = std::move(reel_);
  whole.hash = hash(match_->world());
  start(reel_ticks);
  return whole;
}

}  // namespace ironwake
