#include "server/ai/admiral.hpp"

namespace ironwake::server {
namespace {

constexpr Tick noting_ticks = 12;

/// The whole team sends its ships up one lane for this long.
constexpr Tick campaign_ticks = ticks(150);

/// Ships are sent to an objective this often, as if a team-mate had pinged it.
constexpr Tick goal_ticks = ticks(30);

constexpr float home_third = 1.0F / 3;

/// By Level: how near a raid is noticed, and by how much it is outweighed.
constexpr std::array home_waters_m{520.0F, 700.0F, 850.0F};
constexpr std::array defence_margin{1.0F, 1.3F, 1.4F};

/// On a map from a file, a flank may be a continent.
bool is_mostly_water(const Map& map, std::span<const Vec2> track) {
  constexpr int samples = 12;
  int land = 0;
  for (std::size_t leg = 1; leg < track.size(); ++leg) {
    for (int sample = 0; sample < samples; ++sample)
      land += map.is_land(mix(track[leg - 1], track[leg], static_cast<float>(sample) / samples)) ? 1 : 0;
  }
  return land < samples * (std::ssize(track) - 1) * 2 / 5;
}

}  // namespace

Admiral::Admiral(const MatchInfo& match_info, Level level, Random random)
    : match_info_(&match_info),
      seat_(match_info.seat.value()),
      level_(level),
      random_(random),
      intelligence_(match_info, team_of(seat_)),
      home_(match_info.map->base(team_of(seat_))),
      enemy_home_(match_info.map->base(opponent(team_of(seat_)))),
      guard_slot_(random_.below(ships_per_seat)) {}

void Admiral::hear(std::span<const Objective> objectives) {
  goal_.reset();
  for (const Objective& objective : objectives) {
    if (!objective.done && objective.mark) goal_ = objective.mark;
  }
}

void Admiral::hear(const Notice& notice) {
  if (const auto* ping = std::get_if<Ping>(&notice)) {
    ping_ = {ping->point, now_ + ticks(60)};
    next_plan_ = now_;
  }
  const auto* sunk = std::get_if<Sinking>(&notice);
  if (sunk == nullptr) return;
  intelligence_.note(*sunk, now_);
  if (seat_of(sunk->ship) == seat_ && random_.chance(0.3F)) {
    revenge_ = {last_positions_[slot_of(sunk->ship)], now_ + ticks(25)};
  }
}

Vec2 Admiral::position_of(const View& view, std::size_t slot) const {
  const Contact& ship = view[ship_of(seat_, slot)];
  return ship.afloat() ? ship.position() : home_;
}

/// Open water near a point given by its share of the way to the enemy, and by a share of that way to
/// starboard.
Vec2 Admiral::place(float share, float aside) const {
  const Map& map = *match_info_->map;
  Vec2 at = map.clamp(mix(home_, enemy_home_, share) + starboard(enemy_home_ - home_) * aside);
  for (int step = 0; step < 12 && map.clearance_m(at) < 50; ++step) at = map.clamp(at + map.seaward(at) * 30);
  return at;
}

Plan Admiral::advance(const Contact& ship, const Plan& old, Duty duty) const {
  Plan plan{duty, enemy_home_};
  if (ship.afloat() && (old.duty == Duty::advance || old.duty == Duty::charge)) plan.via = old.via;
  if (!plan.via.empty() || (ship.afloat() && along(ship.position()) > home_third)) return plan;

  const auto campaign = static_cast<std::uint64_t>(now_ / campaign_ticks);
  Random shared(match_info_->map->relief_seed() + index(team_of(seat_)), campaign);
  // The bigger the fleets, the surer the middle is to be blocked.
  const float crowd = static_cast<float>(match_info_->team_size) / max_team_size;
  if (shared.chance(mix(0.27F, 0.05F, crowd))) return plan;
  const float lane = mix(0.36F, 0.5F, crowd) * (shared.chance(0.5F) ? -1.0F : 1.0F);
  const std::array flank{home_, place(0.25F, lane), place(0.82F, lane * 0.9F), enemy_home_};
  if (!is_mostly_water(*match_info_->map, flank)) return plan;
  plan.via.push_back(flank[1]);
  plan.via.push_back(flank[2]);
  return plan;
}

/// The nearest settlement that wants a visit, is not far off the ship's way, and has no friend nearer to it.
std::optional<SiteId> Admiral::find_errand(const View& view, const Contact& ship, const Plan& plan) const {
  std::optional<SiteId> best;
  float best_m = 0;
  for (std::size_t id = 0; id < view.sites.size(); ++id) {
    const Site& site = view.sites[id];
    const Vec2 at = match_info_->map->settlements()[id];
    const float gap_m = distance(ship.position(), at);
    const bool guarding = plan.duty == Duty::guard && along(at) < 0.55F;
    const float worth_m = site.in_distress ? (guarding ? 1100.0F : 550.0F) : guarding ? 900.0F : 420.0F;
    if (site.razed || (site.owner == team_of(seat_) && !site.in_distress) || gap_m > worth_m ||
        (best && gap_m > best_m))
      continue;
    const float enough = site.in_distress ? 800 : 1;
    if (friendly_strength(*match_info_->rules, view, ship.id, at, gap_m) >= enough) continue;
    best = static_cast<SiteId>(id);
    best_m = gap_m;
  }
  return best;
}

void Admiral::answer_calls(const View& view, Plans& plans) const {
  const auto send_nearest = [&](const Call& call, Duty duty, float within_m) {
    Plan* best = nullptr;
    for (std::size_t slot = 0; slot < ships_per_seat && now_ < call.until; ++slot) {
      const Contact& ship = view[ship_of(seat_, slot)];
      const bool taken =
          plans[slot].duty == Duty::answer || (duty == Duty::revenge && plans[slot].duty == Duty::defend);
      if (!ship.afloat() || taken || !within(ship.position(), call.point, within_m)) continue;
      within_m = distance(ship.position(), call.point);
      best = &plans[slot];
    }
    if (best != nullptr) *best = {duty, call.point};
  };
  send_nearest(ping_, Duty::answer, length(match_info_->map->size_m()));
  send_nearest(ping_, Duty::answer, 900);
  send_nearest(revenge_, Duty::revenge, 600);
}

void Admiral::replan(const View& view, Plans& plans) {
  const bool desperate = intelligence_.is_losing_on_time(view);
  const std::optional<Sighting> raid =
      desperate ? std::nullopt : intelligence_.raid(now_, home_waters_m[index(level_)]);
  const bool has_target = has_base_afloat(view, opponent(team_of(seat_)));
  const bool charge = has_target && (desperate || intelligence_.defence_looks_weak(view));
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const Contact& ship = view[ship_of(seat_, slot)];
    const Vec2 at = position_of(view, slot);
    // A raid is met by the ships nearest to it, and by no more than it takes, so one raider cannot pin a
    // fleet.
    const bool needed = raid && friendly_strength(*match_info_->rules, view, ship.id, raid->position,
                                                  distance(at, raid->position)) <
                                    defence_margin[index(level_)] * raid->strength;
    Plan& plan = plans[slot];
    if (needed && along(at) < home_third) {
      plan = {Duty::defend, raid->position};
    } else if (charge) {
      plan = advance(ship, plan, Duty::charge);
    } else if (!has_target || (slot == guard_slot_ && along(at) < 0.55F)) {
      const bool on_the_way = plan.duty == Duty::guard && !within(at, plan.point, 200);
      if (!on_the_way) {
        // One draw to a statement, since compilers evaluate arguments in different orders.
        const float aside = random_.between(-0.25F, 0.25F);
        plan.point = place(random_.between(0.1F, home_third), aside);
      }
      plan = {Duty::guard, plan.point};
    } else {
      plan = advance(ship, plan, Duty::advance);
    }
    if (needed && plan.duty != Duty::defend) plan.alarm = home_ + evade(home_, raid->position) * 60;
    if (ship.afloat() && plan.duty != Duty::defend) plan.errand = find_errand(view, ship, plan);
  }
  answer_calls(view, plans);
}

bool Admiral::think(const View& view, Plans& plans) {
  if (goal_ && view.tick % goal_ticks == ticks(2)) hear(Ping{PingKind::attack, *goal_});
  now_ = view.tick;
  // A ship that has come back, from the bottom or from warp, needs a plan at once.
  Slots afloat;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (!view[ship_of(seat_, slot)].afloat()) continue;
    afloat.add(slot);
    last_positions_[slot] = position_of(view, slot);
    if (!afloat_.has(slot)) std::tie(plans[slot], next_plan_) = std::pair(Plan{}, now_);
  }
  afloat_ = afloat;
  const bool due = now_ >= next_plan_;
  if (due || (now_ + static_cast<Tick>(seat_)) % noting_ticks == 0) intelligence_.note(view);
  if (!due) return false;
  next_plan_ = now_ + ticks(random_.between(10, 15));
  replan(view, plans);
  return true;
}

}  // namespace ironwake::server
