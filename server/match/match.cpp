#include "server/match/match.hpp"

#include "shared/core/warm.hpp"
#include "shared/view/situation.hpp"

namespace ironwake {
namespace {

// Streams of the match's seed, beyond those that ships use.
constexpr std::uint64_t fleet_stream = 1000;
constexpr std::uint64_t bot_stream = 2000;
constexpr std::uint64_t pack_stream = 3000;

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
      world_(
          make_world(setup_.rules, setup_.waters, choose_fleets(setup_), setup_.seed, setup_.mission.get())),
      bots_(seat_count(setup_.team_size)) {
  for (std::size_t seat = 0; seat < bots_.size(); ++seat) set_bot(static_cast<SeatId>(seat), true);
  for (const Team faction : neutrals) {
    packs_.emplace_back(briefing({}), faction, setup_.doctrines[index(faction)],
                        Random(setup_.seed, pack_stream + index(faction)).next());
  }
  if (setup_.mission) story_.emplace(*setup_.mission);
  for (Fog& fog : fogs_) fog.update(world_);
}

Briefing Match::briefing(std::optional<SeatId> seat) const {
  return {.rules = setup_.rules,
          .sea = {setup_.waters, &setup_.waters->sea()},
          .team_size = setup_.team_size,
          .seat = seat,
          .mission = setup_.mission ? setup_.mission->heading.id : "",
          .time_limit_ticks = world_.time_limit_ticks,
          .side = seat ? std::optional(team_of(*seat)) : std::nullopt};
}

void Match::set_bot(SeatId seat, bool wanted) {
  std::unique_ptr<Bot>& bot = bots_[index(seat)];
  if (wanted == (bot != nullptr) || (setup_.mission && team_of(seat) == Team::red)) return;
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

void Match::set_doctrine(const std::shared_ptr<const Doctrine>& doctrine) {
  setup_.doctrines.fill(doctrine);
  for (const std::unique_ptr<Bot>& bot : bots_) {
    if (bot) bot->squadron.doctrine = doctrine;
  }
  for (Pack& pack : packs_) {
    for (Squadron& squadron : pack.squadrons) squadron.doctrine = doctrine;
  }
}

std::optional<Insight> Match::insight(ShipId ship) const {
  if (is_base(ship) || index(ship) >= world_.ships.size() || !view(team_of(ship))[ship].afloat())
    return std::nullopt;
  const View& seen = view(team_of(ship));
  const Fleet fleet = fleet_of(world_, seat_of(ship));
  if (is_neutral(ship))
    return packs_[index(team_of(ship)) - teams.size()].squadrons[Pack::place_of(ship)].insight(seen, fleet,
                                                                                               slot_of(ship));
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
    if (bot->remark().text.empty() ||
        world_.tick < last + (bot->remark().is_answer && !story_ ? 1 : remark_ticks))
      continue;
    last = world_.tick;
    remarks_.push_back({bot->remark().text, true, seat});
  }
}

void Match::let_neutrals_think() {
  for (const Team faction : neutrals) {
    Pack& pack = packs_[index(faction) - teams.size()];
    const View& seen = view(faction);
    pack.plan(seen);
    for (Squadron& squadron : pack.squadrons) {
      const SeatId seat = *squadron.briefing().seat;
      if (std::ranges::none_of(std::span(seen.ships).subspan(index(ship_of(seat, 0)), ships_per_seat),
                               &Contact::afloat))
        continue;
      for (const Order& given : squadron.think(seen, fleet_of(world_, seat))) order(seat, given);
    }
  }
}

void Match::tell_story() {
  for (const auto& [ship, point] : story_->advance(world_))
    packs_[index(team_of(ship)) - teams.size()].send(ship, point);
  // Bots in a mission's empty seats go where the objective is.
  if (world_.tick % ticks(30) != ticks(2)) return;
  for (const Objective& objective : objectives()) {
    if (!objective.done && objective.mark) ping({PingKind::attack, *objective.mark, SeatId{0}});
  }
}

void Match::warm() const {
  warm_items(world_.ships, world_.projectiles, world_.settlements, packs_, bots_);
  for (const Fog& fog : fogs_) fog.warm();
  for (const Team faction : factions)
    warm_items(world_.watches[index(faction)], world_.targets[index(faction)]);
  for (const Ship& ship : world_.ships) warm_items(ship.passage.route, ship.neighbours);
  for (const std::vector<Watch>& watches : world_.watches) {
    for (const Watch& watch : watches) world_.sea().warm(watch.position);
  }
  for (const Projectile& flying : world_.projectiles)
    world_.sea().warm(flying.shot.motion.position + velocity(flying.shot.motion) * tick_s);
  for (const Pack& pack : packs_) warm_items(pack.squadrons);
  for (const std::unique_ptr<Bot>& bot : bots_) {
    if (bot) warm_object(*bot);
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
                          [&](const std::shared_ptr<const Doctrine>& doctrine) { set_doctrine(doctrine); }},
               input);
  }
  if (!world_.outcome) {
    let_bots_think();
    let_neutrals_think();
  }
  step(world_, orders_);
  orders_.clear();
  if (story_ && !world_.outcome) tell_story();
  for (Fog& fog : fogs_) fog.update(world_);
}

}  // namespace ironwake
