#include "server/ai/neutral_ai.hpp"

#include <utility>

namespace ironwake::server {
namespace {

constexpr Tick planning_ticks = ticks(1);
constexpr Tick call_ticks = ticks(15);
constexpr float earshot_m = 900;
constexpr float near_goal_m = 200;

}  // namespace

NeutralAi::NeutralAi(const MatchInfo& match_info, Team faction,
                     const std::shared_ptr<const TreeSet>& tree_set, std::uint64_t seed)
    : rows_(match_info.layout().rows_of(faction)), random_(seed) {
  for (std::size_t number = 0; number < rows_.count; number += ships_per_seat) {
    MatchInfo own = match_info;
    own.seat = seat_of(rows_[number]);
    squadrons.emplace_back(std::move(own), tree_set, Level::normal, random_.next());
  }
}

void NeutralAi::send(UnitId ship, Vec2 point) {
  squadrons[place_of(ship)].plans[slot_of(ship)] = {Duty::charge, point};
}

/// A ship that can harvest takes the nearest settlement. Any other prowls from one to another.
void NeutralAi::find_work(const View& view, const Contact& ship, Plan& plan) {
  const MatchInfo& match_info = squadrons.front().match_info();
  const bool harvests = (*match_info.rules)[ship.ship_class].harvest_per_s > 0;
  const bool busy = harvests ? plan.errand && !view[*plan.errand].razed : plan.duty == Duty::guard;
  if (busy && (harvests || !within(ship.position(), plan.point, near_goal_m))) return;
  plan = {Duty::guard, match_info.map->size_m() / 2};
  float least = 0;
  for (std::size_t id = 0; id < view.sites.size(); ++id) {
    const Vec2 site = match_info.map->settlements()[id];
    const float cost = distance(ship.position(), site) * (harvests ? 1 : random_.between(0.5F, 2));
    if ((harvests ? view.sites[id].razed : within(ship.position(), site, near_goal_m)) ||
        (least > 0 && cost > least))
      continue;
    least = cost;
    plan.point = site;
    if (harvests) plan.errand = static_cast<SiteId>(id);
  }
}

void NeutralAi::plan(const View& view) {
  if (view.tick % planning_ticks != 0) return;
  for (std::size_t number = 0; number < rows_.count; ++number) {
    const Contact& ship = view[rows_[number]];
    Squadron& squadron = squadrons[place_of(ship.id)];
    Plan& plan = squadron.plans[slot_of(ship.id)];
    if (std::exchange(squadron.captains[slot_of(ship.id)].calling, false) && ship.afloat()) {
      call_ = ship.position();
      call_until_ = view.tick + call_ticks;
    }
    if (!ship.afloat()) {
      if (ship.presence == Presence::sinking) plan = {};
    } else if (view.tick < call_until_ && within(ship.position(), call_, earshot_m)) {
      plan = {Duty::answer, call_};
    } else if (plan.duty != Duty::charge || within(ship.position(), plan.point, near_goal_m)) {
      find_work(view, ship, plan);
    }
  }
  if (view.tick % (10 * planning_ticks) != 0) return;
  for (Squadron& squadron : squadrons) squadron.draw_whims();
}

}  // namespace ironwake::server
