#include "client/ui/hud/hints.hpp"

#include <fmt/core.h>

namespace ironwake::client {
namespace {

/// Ships this near to each other are fighting, or about to.
constexpr float fight_m = 520;
constexpr float badly_hurt = 0.5F;

/// No ship is sent unescorted to a settlement that lies farther than this towards the enemy's base.
constexpr float farthest_progress = 0.6F;

bool has_enemy_near(const ClientMatch& match, Vec2 place) {
  return std::ranges::any_of(match.latest.view.units, [&](const Contact& ship) {
    return ship.afloat() && match.is_enemy(ship.id) && within(ship.position(), place, fight_m);
  });
}

float health_of(const ClientMatch& match, std::size_t slot) {
  return match.own(slot).hull / match.rules()[match.own_class(slot)].hull;
}

/// A ship that holds its fire is lying in wait.
bool is_idle(const ClientMatch& match, std::size_t slot) {
  const ShipStatus& status = match.latest.fleet[slot];
  const Contact& ship = match.own(slot);
  if (status.holding_fire || has_enemy_near(match, ship.position())) return false;
  bool in_haven = false;
  for (std::size_t at = 0; at < match.latest.view.sites.size(); ++at) {
    const Site& site = match.latest.view.sites[at];
    in_haven |= site.owner == ship.owner.team && !site.razed &&
                within(ship.position(), match.map().settlements()[at], match.rules().settlement.haven_m);
  }
  if ((in_haven || status.in_harbour) && health_of(match, slot) < 1) return false;
  const bool circling = status.task == Verb::orbit && status.route.empty();
  return status.task == Verb::stop || (circling && !ship.working && (in_haven || match.is_full(slot)));
}

/// The nearest of the other commanders' ships, or the base, that the enemy is close to.
std::optional<Vec2> nearest_fight(const ClientMatch& match, Vec2 from) {
  std::optional<Vec2> nearest;
  for (const Contact& ship : match.latest.view.units) {
    if (!ship.afloat() || ship.owner.team != team_of(*match.seat()) || match.is_mine(ship.id)) continue;
    if ((!nearest || distance(ship.position(), from) < distance(*nearest, from)) &&
        has_enemy_near(match, ship.position()))
      nearest = ship.position();
  }
  return nearest;
}

std::optional<SiteId> nearest_prize(const ClientMatch& match, Vec2 from) {
  const Team team = team_of(*match.seat());
  std::optional<SiteId> nearest;
  for (std::size_t at = 0; at < match.latest.view.sites.size(); ++at) {
    const Site& site = match.latest.view.sites[at];
    const Vec2 place = match.map().settlements()[at];
    if (site.razed || site.owner == team || site.claimant == team) continue;
    if (progress(match.map(), team, place) > farthest_progress) continue;
    if (!nearest || distance(place, from) < distance(match.map().settlement(*nearest), from))
      nearest = static_cast<SiteId>(at);
  }
  return nearest;
}

Hint work_for(const ClientMatch& match, Slots idle) {
  const Map& map = match.map();
  const Team team = team_of(*match.seat());
  const auto slots = slots_in(idle);
  for (const std::size_t slot : slots) {
    const bool laden = match.latest.fleet[slot].passengers > 0;
    if (!laden && health_of(match, slot) >= badly_hurt) continue;
    return {fmt::format("{} {}", match.name_of(slot),
                        laden ? "has people to land at your base" : "can be repaired at your base"),
            {map.base(team)},
            Slots::only(slot)};
  }
  const std::string who = slots.size() == 1 ? match.name_of(slots[0]) + " is idle"
                                            : fmt::format("{} ships are idle", slots.size());
  const Vec2 from = match.own(slots[0]).position();
  const std::optional<Vec2> fight = nearest_fight(match, from);
  if (const std::optional<SiteId> site = nearest_prize(match, from);
      site && (!fight || distance(map.settlement(*site), from) < distance(*fight, from))) {
    return {fmt::format("{} · Win over {}, to armour your base", who, settlement_name(map, *site)),
            {map.settlement(*site), std::nullopt, site},
            idle};
  }
  if (fight)
    return {fmt::format("{} · Your team is fighting in {}", who, quadrant_name(map, *fight).data()),
            {*fight},
            idle};
  return {fmt::format("{} · Advance on the enemy's base", who), {map.base(opponent(team))}, idle};
}

bool all_is_quiet(const ClientMatch& match) {
  return std::ranges::none_of(slots_in(match.afloat()), [&](std::size_t slot) {
    return has_enemy_near(match, match.own(slot).position());
  });
}

}  // namespace

std::string opening_tip(const ClientMatch& match, const Bindings& keys, int orders_given) {
  constexpr int orders_to_learn = 2;
  if (match.mode().co_op) return {};
  if (orders_given < orders_to_learn) {
    return fmt::format("Right-click the sea or the minimap to sail · {} takes the helm · {} shows every key",
                       keys.key_name(Action::helm), keys.key_name(Action::help));
  }
  const std::array tips{
      std::string("Right-click a settlement to win it over: each one armours your base"),
      fmt::format("A fast ship can scout ahead: {} selects your first alone", keys.key_name(Action::ship_1)),
      fmt::format("{} takes the helm, for a few practice shots on the way", keys.key_name(Action::helm)),
      std::string("Shift and a right-click adds an order to those that a ship has"),
      fmt::format("{}, then a click, calls your team to a place", keys.key_name(Action::ping_attack))};
  // A silence as long as a tip comes before each.
  const auto turn = static_cast<std::size_t>(match.latest.view.tick / tip_ticks);
  return turn % 2 == 1 && turn / 2 < tips.size() && all_is_quiet(match) ? tips[turn / 2] : "";
}

std::optional<Hint> hint(const ClientMatch& match) {
  if (match.mode().co_op || match.afloat().empty()) return std::nullopt;
  Slots idle;
  for (const std::size_t slot : slots_in(match.afloat())) {
    if (is_idle(match, slot)) idle.add(slot);
  }
  if (!idle.empty()) return work_for(match, idle);
  const std::optional<Vec2> fight = nearest_fight(match, match.own(slots_in(match.afloat())[0]).position());
  if (!fight || !all_is_quiet(match)) return std::nullopt;
  return Hint{fmt::format("Your team is fighting in {}", quadrant_name(match.map(), *fight).data()),
              {*fight}};
}

}  // namespace ironwake::client
