#include "client/input/counsel.hpp"

#include <fmt/core.h>

namespace ironwake {
namespace {

/// Ships this near to each other are fighting, or about to.
constexpr float fight_m = 520;
constexpr float badly_hurt = 0.5F;

/// No ship is sent unescorted to a settlement that lies farther than this towards the enemy's base.
constexpr float farthest_progress = 0.6F;

bool has_enemy_near(const Battle& battle, Vec2 place) {
  return std::ranges::any_of(battle.latest.view.ships, [&](const Contact& ship) {
    return ship.afloat() && battle.is_enemy(ship.id) && within(ship.position(), place, fight_m);
  });
}

float health_of(const Battle& battle, std::size_t slot) {
  return battle.own(slot).hull / battle.rules()[battle.own_class(slot)].hull;
}

/// A ship that holds its fire is lying in wait.
bool is_idle(const Battle& battle, std::size_t slot) {
  const ShipStatus& status = battle.latest.fleet[slot];
  const Contact& ship = battle.own(slot);
  if (status.holding_fire || has_enemy_near(battle, ship.position())) return false;
  bool in_haven = false;
  for (std::size_t at = 0; at < battle.latest.view.sites.size(); ++at) {
    const Site& site = battle.latest.view.sites[at];
    in_haven |= site.owner == team_of(ship.id) && !site.razed &&
                within(ship.position(), battle.sea().settlements()[at], battle.rules().settlement.haven_m);
  }
  if ((in_haven || status.in_harbour) && health_of(battle, slot) < 1) return false;
  const bool circling = status.task == Verb::orbit && status.route.empty();
  return status.task == Verb::stop || (circling && !ship.working && (in_haven || battle.is_full(slot)));
}

/// The nearest of the other commanders' ships, or the base, that the enemy is close to.
std::optional<Vec2> nearest_fight(const Battle& battle, Vec2 from) {
  std::optional<Vec2> nearest;
  for (const Contact& ship : battle.latest.view.ships) {
    if (!ship.afloat() || team_of(ship.id) != team_of(*battle.seat()) || battle.is_mine(ship.id)) continue;
    if ((!nearest || distance(ship.position(), from) < distance(*nearest, from)) &&
        has_enemy_near(battle, ship.position()))
      nearest = ship.position();
  }
  return nearest;
}

std::optional<SiteId> nearest_prize(const Battle& battle, Vec2 from) {
  const Team team = team_of(*battle.seat());
  std::optional<SiteId> nearest;
  for (std::size_t at = 0; at < battle.latest.view.sites.size(); ++at) {
    const Site& site = battle.latest.view.sites[at];
    const Vec2 place = battle.sea().settlements()[at];
    if (site.razed || site.owner == team || site.claimant == team) continue;
    if (progress(battle.sea(), team, place) > farthest_progress) continue;
    if (!nearest || distance(place, from) < distance(battle.sea().settlement(*nearest), from))
      nearest = static_cast<SiteId>(at);
  }
  return nearest;
}

Counsel work_for(const Battle& battle, Slots idle) {
  const Sea& sea = battle.sea();
  const Team team = team_of(*battle.seat());
  const auto slots = slots_in(idle);
  for (const std::size_t slot : slots) {
    const bool laden = battle.latest.fleet[slot].passengers > 0;
    if (!laden && health_of(battle, slot) >= badly_hurt) continue;
    return {fmt::format("{} {}", battle.name_of(slot),
                        laden ? "has people to land at your base" : "can be repaired at your base"),
            {sea.base(team)},
            Slots::only(slot)};
  }
  const std::string who = slots.size() == 1 ? battle.name_of(slots[0]) + " is idle"
                                            : fmt::format("{} ships are idle", slots.size());
  const Vec2 from = battle.own(slots[0]).position();
  const std::optional<Vec2> fight = nearest_fight(battle, from);
  if (const std::optional<SiteId> site = nearest_prize(battle, from);
      site && (!fight || distance(sea.settlement(*site), from) < distance(*fight, from))) {
    return {fmt::format("{} · Win over {}, to armour your base", who, settlement_name(sea, *site)),
            {sea.settlement(*site), std::nullopt, site},
            idle};
  }
  if (fight)
    return {fmt::format("{} · Your team is fighting in {}", who, quadrant_name(sea, *fight).data()),
            {*fight},
            idle};
  return {fmt::format("{} · Advance on the enemy's base", who), {sea.base(opponent(team))}, idle};
}

bool all_is_quiet(const Battle& battle) {
  return std::ranges::none_of(slots_in(battle.afloat()), [&](std::size_t slot) {
    return has_enemy_near(battle, battle.own(slot).position());
  });
}

}  // namespace

std::string opening_tip(const Battle& battle, const Bindings& keys, int orders_given) {
  constexpr int orders_to_learn = 2;
  if (battle.in_mission()) return {};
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
  const auto turn = static_cast<std::size_t>(battle.latest.view.tick / tip_ticks);
  return turn % 2 == 1 && turn / 2 < tips.size() && all_is_quiet(battle) ? tips[turn / 2] : "";
}

std::optional<Counsel> counsel(const Battle& battle) {
  if (battle.in_mission() || battle.afloat().empty()) return std::nullopt;
  Slots idle;
  for (const std::size_t slot : slots_in(battle.afloat())) {
    if (is_idle(battle, slot)) idle.add(slot);
  }
  if (!idle.empty()) return work_for(battle, idle);
  const std::optional<Vec2> fight =
      nearest_fight(battle, battle.own(slots_in(battle.afloat())[0]).position());
  if (!fight || !all_is_quiet(battle)) return std::nullopt;
  return Counsel{fmt::format("Your team is fighting in {}", quadrant_name(battle.sea(), *fight).data()),
                 {*fight}};
}

}  // namespace ironwake
