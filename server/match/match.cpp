#include "server/match/match.hpp"

namespace ironwake {
namespace {

// Streams of the match's seed, beyond those that ships use.
constexpr std::uint64_t fleet_stream = 1000;
constexpr std::uint64_t bot_stream = 2000;

std::vector<FleetChoice> choose_fleets(const MatchSetup& setup) {
  std::vector<FleetChoice> fleets;
  for (std::size_t seat = 0; seat < seat_count(setup.team_size); ++seat) {
    // Bots in opposite seats choose alike, so that luck in the choice favours neither side.
    Random random(setup.seed, fleet_stream + seat / teams.size());
    const bool chosen = seat < setup.fleets.size() && setup.fleets[seat];
    fleets.push_back(chosen ? *setup.fleets[seat] : choose_fleet(*setup.rules, random));
  }
  return fleets;
}

}  // namespace

Match::Match(MatchSetup setup)
    : setup_(std::move(setup)),
      world_(make_world(setup_.rules, setup_.waters, choose_fleets(setup_), setup_.seed)),
      bots_(seat_count(setup_.team_size)) {
  for (std::size_t seat = 0; seat < bots_.size(); ++seat) set_bot(static_cast<SeatId>(seat), true);
  for (Fog& fog : fogs_) fog.update(world_);
}

Briefing Match::briefing(std::optional<SeatId> seat) const {
  return {.rules = setup_.rules,
          .sea = {setup_.waters, &setup_.waters->sea()},
          .team_size = setup_.team_size,
          .seat = seat};
}

void Match::set_bot(SeatId seat, bool wanted) {
  std::unique_ptr<Bot>& bot = bots_[index(seat)];
  if (wanted == (bot != nullptr)) return;
  const std::size_t side = index(team_of(seat));
  if (wanted) {
    bot = std::make_unique<Bot>(briefing(seat), setup_.doctrines[side], setup_.levels[side],
                                Random(setup_.seed, bot_stream + index(seat)).next());
  } else {
    bot.reset();
    order(seat, {.verb = Verb::fire_at_will, .ships = whole_fleet});
  }
}

void Match::ping(const Ping& ping) {
  for (std::size_t seat = index(team_of(ping.from)); seat < bots_.size(); seat += teams.size()) {
    if (bots_[seat]) bots_[seat]->hear(ping);
  }
}

void Match::tick() {
  for (std::size_t number = 0; number < bots_.size() && !world_.outcome; ++number) {
    if (!bots_[number]) continue;
    const auto seat = static_cast<SeatId>(number);
    for (const Notice& notice : world_.notices) {
      if (std::holds_alternative<Sinking>(notice)) bots_[number]->hear(notice);
    }
    for (const Order& given : bots_[number]->think(view(team_of(seat)), fleet_of(world_, seat)))
      order(seat, given);
  }
  step(world_, orders_);
  orders_.clear();
  for (Fog& fog : fogs_) fog.update(world_);
}

}  // namespace ironwake
