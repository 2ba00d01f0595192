#include "server/ai/admiral.hpp"

namespace ironwake {
namespace {

constexpr Tick report_ticks = 12;
constexpr Tick fresh_ticks = ticks(12);

/// After this long unseen, a ship could be anywhere, and is assumed to be at home.
constexpr Tick stale_ticks = ticks(50);

/// Bots on one team take each campaign's lane from the same clock, and so sail together without conferring.
constexpr Tick campaign_ticks = ticks(150);

constexpr float home_waters_m = 620;
constexpr float home_third = 1.0F / 3;

}  // namespace

Admiral::Admiral(const Briefing& briefing, Level level, Random random)
    : briefing_(&briefing),
      seat_(briefing.seat.value()),
      level_(level),
      random_(random),
      home_(briefing.sea->base(team_of(seat_))),
      enemy_home_(briefing.sea->base(opponent(team_of(seat_)))),
      reports_(ship_count(briefing.team_size)),
      guard_slot_(random_.below(ships_per_seat)) {
  const Rules& rules = *briefing.rules;
  for (std::size_t id = teams.size(); id < reports_.size(); ++id) {
    const ClassId guess = rules.match.fleet[slot_of(static_cast<ShipId>(id))];
    const bool enemy = team_of(static_cast<ShipId>(id)) != team_of(seat_);
    reports_[id] = {enemy_home_, 0, enemy ? strength(rules, guess, rules[guess].hull) : 0};
  }
}

void Admiral::hear(const Notice& notice) {
  if (const auto* ping = std::get_if<Ping>(&notice)) {
    ping_ = {ping->point, now_ + ticks(60)};
    next_plan_ = now_;
  }
  const auto* sunk = std::get_if<Sinking>(&notice);
  if (sunk == nullptr || is_base(sunk->ship)) return;
  const Rules& rules = *briefing_->rules;
  if (team_of(sunk->ship) != team_of(seat_)) {
    reports_[index(sunk->ship)] = {enemy_home_, now_ + rules.match.respawn_ticks,
                                   strength(rules, sunk->ship_class, rules[sunk->ship_class].hull)};
  } else if (seat_of(sunk->ship) == seat_ && random_.chance(0.35F)) {
    revenge_ = {last_positions_[slot_of(sunk->ship)], now_ + ticks(35)};
  }
}

void Admiral::take_reports(const View& view) {
  for (const Contact& ship : view.ships) {
    if (!ship.afloat() || is_base(ship.id)) continue;
    if (team_of(ship.id) != team_of(seat_)) {
      reports_[index(ship.id)] = {ship.position(), now_,
                                  strength(*briefing_->rules, ship.ship_class, ship.hull)};
    } else if (seat_of(ship.id) == seat_) {
      last_positions_[slot_of(ship.id)] = ship.position();
    }
  }
}

/// 0 at home and 1 at the enemy's base.
float Admiral::progress(Vec2 at) const {
  return dot(at - home_, enemy_home_ - home_) / distance_squared(home_, enemy_home_);
}

/// Open water near a point given by its progress, and by its distance to starboard as a share of the voyage.
Vec2 Admiral::place(float progress, float aside) const {
  const Sea& sea = *briefing_->sea;
  Vec2 at = sea.clamp(mix(home_, enemy_home_, progress) + starboard(enemy_home_ - home_) * aside);
  for (int step = 0; step < 12 && sea.clearance_m(at) < 50; ++step) at = sea.clamp(at + sea.seaward(at) * 30);
  return at;
}

/// The enemy that has lately been seen nearest to the base, with the strength of all those in home waters.
std::optional<Admiral::Report> Admiral::raid_on_home() const {
  std::optional<Report> raid;
  float total = 0;
  for (const Report& report : reports_) {
    if (report.strength <= 0 || now_ - report.when > fresh_ticks ||
        !within(report.position, home_, home_waters_m))
      continue;
    total += report.strength;
    if (!raid || distance_squared(report.position, home_) < distance_squared(raid->position, home_))
      raid = report;
  }
  if (raid) raid->strength = total;
  return raid;
}

/// A raid is met by the ships nearest to it, and by no more than it takes, so that one raider cannot pin a
/// fleet.
bool Admiral::is_needed(const View& view, const Contact& ship, const Report& raid) const {
  constexpr float margin = 1.4F;
  const float own_m = distance(ship.afloat() ? ship.position() : home_, raid.position);
  float nearer = 0;
  for (const Contact& other : view.ships) {
    if (!other.afloat() || is_base(other.id) || other.id == ship.id || team_of(other.id) != team_of(seat_))
      continue;
    if (within(other.position(), raid.position, own_m))
      nearer += strength(*briefing_->rules, other.ship_class, other.hull);
  }
  return nearer < margin * raid.strength;
}

bool Admiral::defence_looks_weak(const View& view) const {
  float defence = 0;
  for (const Report& report : reports_) {
    const bool sunk = report.when > now_;
    if (now_ - report.when > stale_ticks || progress(report.position) > 0.5F)
      defence += report.strength * (sunk ? 0.4F : 1);
  }
  float attack = 0;
  for (const Contact& ship : view.ships) {
    if (!ship.afloat() || is_base(ship.id) || team_of(ship.id) != team_of(seat_)) continue;
    attack += strength(*briefing_->rules, ship.ship_class, ship.hull) *
              std::clamp(2 * progress(ship.position()), 0.0F, 1.0F);
  }
  // As time runs out, worse odds will do.
  const float patience =
      1 - static_cast<float>(now_) / static_cast<float>(briefing_->rules->match.time_limit_ticks);
  return attack > defence * mix(0.3F, 1.1F, patience);
}

Plan Admiral::advance(const Contact& ship, const Plan& old, Mission mission) const {
  const float along = ship.afloat() ? progress(ship.position()) : 0;
  const bool under_way = ship.afloat() && (old.mission == Mission::advance || old.mission == Mission::charge);
  Plan plan{mission, enemy_home_};
  if (under_way && (along > 0.1F || !old.via.empty())) plan.via = old.via;
  if (along > home_third || !plan.via.empty()) return plan;

  const auto campaign = static_cast<std::uint64_t>(now_ / campaign_ticks);
  Random shared(briefing_->sea->relief_seed() + index(team_of(seat_)), campaign);
  // The bigger the fleets, the surer the middle is to be blocked, and the wider the flanks must be.
  const float crowd = static_cast<float>(briefing_->team_size) / max_team_size;
  const float width = mix(0.36F, 0.5F, crowd);
  const float lane = shared.chance(mix(0.27F, 0.05F, crowd)) ? 0 : shared.chance(0.5F) ? -width : width;
  if (lane == 0) return plan;
  plan.via.push_back(place(0.25F, lane));
  plan.via.push_back(place(0.82F, lane * 0.9F));
  return plan;
}

void Admiral::answer_calls(const View& view, Plans& plans) const {
  const auto send_nearest = [&](const Call& call, Mission mission, float within_m) {
    Plan* best = nullptr;
    for (std::size_t slot = 0; slot < ships_per_seat && now_ < call.until; ++slot) {
      const Contact& ship = view[ship_of(seat_, slot)];
      const bool taken = plans[slot].mission == Mission::answer ||
                         (mission == Mission::revenge && plans[slot].mission == Mission::defend);
      if (!ship.afloat() || taken || !within(ship.position(), call.point, within_m)) continue;
      within_m = distance(ship.position(), call.point);
      best = &plans[slot];
    }
    if (best != nullptr) *best = {mission, call.point};
  };
  send_nearest(ping_, Mission::answer, length(briefing_->sea->size_m()));
  send_nearest(ping_, Mission::answer, 900);
  send_nearest(revenge_, Mission::revenge, 800);
}

void Admiral::replan(const View& view, Plans& plans) {
  const std::optional<Report> raid = raid_on_home();
  const bool charge = defence_looks_weak(view);
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const Contact& ship = view[ship_of(seat_, slot)];
    const float along = ship.afloat() ? progress(ship.position()) : 0;
    Plan& plan = plans[slot];
    if (raid && along < home_third && is_needed(view, ship, *raid)) {
      plan = {Mission::defend, raid->position};
    } else if (charge) {
      plan = advance(ship, plan, Mission::charge);
    } else if (slot == guard_slot_ && along < 0.5F) {
      const bool on_the_way = plan.mission == Mission::guard && !within(ship.position(), plan.point, 200);
      if (!on_the_way)
        plan = {Mission::guard, place(random_.between(0.1F, home_third), random_.between(-0.2F, 0.2F))};
    } else {
      plan = advance(ship, plan, Mission::advance);
    }
  }
  answer_calls(view, plans);
}

bool Admiral::think(const View& view, Plans& plans) {
  now_ = view.tick;
  const bool due = now_ >= next_plan_;
  if (due || (now_ + static_cast<Tick>(seat_)) % report_ticks == 0) take_reports(view);
  if (!due) return false;
  next_plan_ = now_ + ticks(random_.between(10, 15));
  replan(view, plans);
  return true;
}

}  // namespace ironwake
