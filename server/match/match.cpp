#include "server/match/match.hpp"

#include "shared/view/match_status.hpp"

namespace ironwake::server {
namespace {

// Streams of the match's seed, beyond those that ships use.
constexpr std::uint64_t fleet_stream = 1000;
constexpr std::uint64_t bot_stream = 2000;
constexpr std::uint64_t neutral_stream = 3000;

/// The bots of a team leave this long between remarks, so that they do not drown the chat.
constexpr Tick remark_ticks = ticks(25);

std::vector<FleetChoice> choose_fleets(const MatchSetup& setup) {
  std::vector<FleetChoice> fleets;
  for (std::size_t seat = 0; seat < seat_count(setup.team_size); ++seat) {
    // Bots in opposite seats choose alike, so that luck in the choice favours neither side.
    Random random(setup.seed, fleet_stream + seat / teams.size());
    const bool chosen = seat < setup.fleets.size() && setup.fleets[seat];
    fleets.push_back(chosen ? *setup.fleets[seat] : choose_fleet(*setup.rules, random));
    if (setup.mission && setup.mission->fleet) fleets.back() = *setup.mission->fleet;
  }
  return fleets;
}

}  // namespace

Match::Match(MatchSetup setup)
    : setup_(std::move(setup)),
      mode_(make_mode(setup_.mode, setup_.mission)),
      world_(begin_match(*mode_, setup_.rules, setup_.nav_map, choose_fleets(setup_), setup_.seed)),
      objectives_(mode_->objectives(world_)),
      bots_(seat_count(setup_.team_size)) {
  for (std::size_t seat = 0; seat < bots_.size(); ++seat) set_bot(static_cast<SeatId>(seat), true);
  for (const Team faction : neutrals) {
    neutral_ais_.emplace_back(match_info({}), faction, setup_.tree_sets[index(faction)],
                              Random(setup_.seed, neutral_stream + index(faction)).next());
  }

  for (ViewBuilder& builder : view_builders_) builder.update(world_);
}

MatchInfo Match::match_info(std::optional<SeatId> seat) const {
  return {.rules = setup_.rules,
          .map = {setup_.nav_map, &setup_.nav_map->map()},
          .team_size = setup_.team_size,
          .seat = seat,
          .mission = setup_.mission ? setup_.mission->heading.id : "",
          .time_limit_ticks = world_.time_limit_ticks,
          .side = seat ? std::optional(team_of(*seat)) : std::nullopt,
          .mode = world_.mode};
}

void Match::set_bot(SeatId seat, bool wanted) {
  std::unique_ptr<Bot>& bot = bots_[index(seat)];
  if (wanted == (bot != nullptr) || (world_.mode.co_op && team_of(seat) == Team::red)) return;
  const std::size_t side = index(team_of(seat));
  if (wanted) {
    bot = std::make_unique<Bot>(match_info(seat), setup_.tree_sets[side], setup_.levels[side],
                                Random(setup_.seed, bot_stream + index(seat)).next());
    bot->hear(objectives_);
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

void Match::set_tree_set(const std::shared_ptr<const TreeSet>& tree_set) {
  setup_.tree_sets.fill(tree_set);
  for (const std::unique_ptr<Bot>& bot : bots_) {
    if (bot) bot->squadron.tree_set = tree_set;
  }
  for (NeutralAi& neutral_ai : neutral_ais_) {
    for (Squadron& squadron : neutral_ai.squadrons) squadron.tree_set = tree_set;
  }
}

std::optional<Insight> Match::insight(UnitId ship) const {
  if (index(ship) >= world_.units.size() || world_[ship].design->fixed || !world_[ship].afloat())
    return std::nullopt;
  const Team team = world_[ship].team;
  if (!is_neutral(team) && !world_[ship].in_fleet) return std::nullopt;
  const View& seen = view(team);
  const Fleet fleet = fleet_of(world_, seat_of(ship));
  if (is_neutral(team)) {
    const NeutralAi& neutral_ai = neutral_ais_[index(team) - teams.size()];
    return neutral_ai.squadrons[neutral_ai.place_of(ship)].insight(seen, fleet, slot_of(ship));
  }
  const Bot* commander = bot(seat_of(ship));
  return commander != nullptr ? std::optional(commander->insight(seen, fleet, slot_of(ship))) : std::nullopt;
}

void Match::let_bots_think() {
  for (std::size_t number = 0; number < bots_.size(); ++number) {
    Bot* bot = bots_[number].get();
    if (bot == nullptr) continue;
    const auto seat = static_cast<SeatId>(number);
    for (const Notice& notice : world_.notices) {
      if (is_for(notice, seat)) bot->hear(notice);
    }
    for (const Order& given : bot->think(view(team_of(seat)), fleet_of(world_, seat))) order(seat, given);

    Tick& last = last_remark_[index(team_of(seat))];
    if (!bot->remark().phrase ||
        world_.tick < last + (bot->remark().is_answer && !world_.mode.co_op ? 1 : remark_ticks))
      continue;
    last = world_.tick;
    remarks_.push_back({.team_only = true, .from = seat, .phrase = bot->remark().phrase});
  }
}

void Match::let_neutrals_think() {
  for (const Team faction : neutrals) {
    NeutralAi& neutral_ai = neutral_ais_[index(faction) - teams.size()];
    const View& seen = view(faction);
    neutral_ai.plan(seen);
    for (Squadron& squadron : neutral_ai.squadrons) {
      const SeatId seat = *squadron.match_info().seat;
      if (std::ranges::none_of(std::span(seen.units).subspan(index(ship_of(seat, 0)), ships_per_seat),
                               &Contact::afloat))
        continue;
      for (const Order& given : squadron.think(seen, fleet_of(world_, seat))) order(seat, given);
    }
  }
}

void Match::update_objectives() {
  if (world_.tick % news_ticks != 0 && world_.notices.empty() && !world_.outcome) return;
  std::vector<Objective> now = mode_->objectives(world_);
  if (now == objectives_) return;
  objectives_ = std::move(now);
  for (const std::unique_ptr<Bot>& bot : bots_) {
    if (bot) bot->hear(objectives_);
  }
}

void Match::tick() {
  remarks_.clear();
  inputs_.clear();
  std::swap(inputs_, waiting_);
  for (const MatchInput& input : inputs_) {
    std::visit(Overloaded{[&](const SeatOrder& given) { orders_.push_back(given); },
                          [&](Handover handover) { set_bot(handover.seat, handover.by_bot); },
                          [&](const Ping& mark) { ping(mark); },
                          [&](const std::shared_ptr<const TreeSet>& tree_set) { set_tree_set(tree_set); }},
               input);
  }
  if (!world_.outcome) {
    let_bots_think();
    let_neutrals_think();
  }
  step(world_, *mode_, orders_);
  orders_.clear();
  for (const auto& [ship, point] : world_.sent)
    neutral_ais_[index(world_[ship].team) - teams.size()].send(ship, point);
  update_objectives();
  for (ViewBuilder& builder : view_builders_) builder.update(world_);
}

}  // namespace ironwake::server
