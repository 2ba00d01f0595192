#include "client/scene/inbox.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/scene/dangers.hpp"

namespace ironwake {
namespace {

constexpr Tick news_ticks = ticks(12);
constexpr Tick call_ticks = ticks(20);

/// An enemy that has been out of sight for this long is news again.
constexpr Tick forgotten_ticks = ticks(30);
constexpr float group_m = 450;

/// How long after a bulletin there is no other on its subject.
Tick quiet_ticks(Topic topic) {
  switch (topic) {
    case Topic::base:
    case Topic::siege:
    case Topic::distress: return ticks(45);
    case Topic::contact: return ticks(25);
    case Topic::wear:
    case Topic::arrival: return ticks(8);
    default: return 0;
  }
}

bool is_stale(const Bulletin& bulletin, const Battle& battle) {
  const Tick age = battle.latest.view.tick - bulletin.posted;
  // A report can come before the view that shows its cause.
  if (bulletin.topic == Topic::distress && age > ticks(2) && !battle.latest.view[*bulletin.site].in_distress)
    return true;
  if (bulletin.topic == Topic::distress && bulletin.urgent) return false;
  if (bulletin.topic == Topic::siege && base_under_fire(battle)) return true;
  if (bulletin.topic == Topic::full) return !battle.is_full(bulletin.subject) || age > call_ticks;
  if (bulletin.topic == Topic::base && base_under_fire(battle)) return false;
  return age > (bulletin.calls_for_ships ? call_ticks : news_ticks);
}

Bulletin of_settlement(const Report& report, const Battle& battle) {
  const Team team = team_of(*battle.seat());
  const Vec2 place = battle.sea().settlement(report.site);
  const std::string_view town = settlement_name(battle.sea(), report.site);
  Bulletin bulletin{Topic::settlement, index(report.site), {}, {}, place, report.site};
  const auto say = [&](std::string_view what, std::string_view detail) {
    bulletin.title = fmt::format("{} {}", town, what);
    bulletin.detail = detail;
  };
  switch (report.news) {
    case News::distress:
      say("calls for help", "Orbit to evacuate");
      bulletin.topic = Topic::distress;
      bulletin.calls_for_ships = true;
      bulletin.urgent = battle.in_mission() || battle.latest.view[report.site].owner == team ||
                        progress(battle.sea(), team, place) < 0.5F;
      break;
    case News::taken:
      say("is lost", "The enemy has it");
      bulletin.calls_for_ships = true;
      break;
    case News::won: say("is ours", "It gives sight, repairs and energy"); break;
    case News::razed: say("is razed", "Nothing is left"); break;
    default: say("is scanned", "Orbit it to win it over");
  }
  return bulletin;
}

Bulletin of_drive(const Report& report, const Battle& battle) {
  const std::size_t slot = slot_of(report.ship);
  Bulletin bulletin{Topic::drive, slot, fmt::format("Warp mishap: {}", battle.name_of(slot))};
  switch (report.news) {
    case News::mishap_hull: bulletin.detail = fmt::format("Lost {} hull", report.number); break;
    case News::mishap_energy: bulletin.detail = fmt::format("Lost {} energy", report.number); break;
    case News::mishap_delay: bulletin.detail = fmt::format("Delayed by {} s", report.seconds); break;
    case News::mishap_astray: bulletin.detail = "Thrown one quadrant off course"; break;
    default:
      bulletin.title = fmt::format("No warp: {}", battle.name_of(slot));
      bulletin.detail = "A hit stopped the drive";
      bulletin.urgent = true;
  }
  return bulletin;
}

/// Enemies that are gathering outside the range of the base's guns, while there is still time to get home.
std::optional<Bulletin> of_siege(const Battle& battle) {
  constexpr float approaches_m = 750;
  constexpr std::ptrdiff_t least_force = 2;
  const Vec2 home = battle.sea().base(team_of(*battle.seat()));
  const auto force = std::ranges::count_if(battle.latest.view.ships, [&](const Contact& ship) {
    return is_commanded(ship.id) && ship.afloat() && battle.is_enemy(ship.id) &&
           within(ship.position(), home, approaches_m);
  });
  if (force < least_force) return std::nullopt;
  return Bulletin{.topic = Topic::siege,
                  .title = "Enemies near your base",
                  .detail = fmt::format("{} ships", force),
                  .place = home,
                  .calls_for_ships = true,
                  .urgent = true};
}

/// Told each time that the wear doubles, once it is enough for one raid to sink a base.
std::optional<Bulletin> of_wear(const Battle& battle) {
  constexpr float least_told = 4;
  const auto doublings = [&](Tick tick) { return std::floor(std::log2(base_wear(battle.rules(), tick))); };
  const Tick now = battle.latest.view.tick;
  const float wear = std::exp2(doublings(now));
  if (battle.in_mission() || wear < least_told || doublings(now - ticks(2)) == doublings(now))
    return std::nullopt;
  return Bulletin{.topic = Topic::wear,
                  .title = "Both bases are crumbling",
                  .detail = fmt::format("Hits do {:.0f} times the damage. Guard yours", wear),
                  .urgent = true};
}

Bulletin of_contact(const Contact& first, int count, const Battle& battle) {
  const Team team = team_of(first.id);
  return {.topic = Topic::contact,
          .title = is_neutral(team) ? fmt::format("{} sighted", battle.rules()[team].name) : "Enemy sighted",
          .detail = count > 1 ? fmt::format("{} ships", count) : battle.rules()[first.ship_class].name,
          .place = first.position(),
          .calls_for_ships = true};
}

}  // namespace

void PlayerInbox::receive(const Report& report, const Battle& battle) {
  const Tick now = battle.latest.view.tick;
  if (report.news <= News::razed) {
    if (report.news != News::scanned || battle.is_mine(report.ship)) post(of_settlement(report, battle), now);
  } else if (!battle.is_mine(report.ship)) {
    return;
  } else if (report.news == News::landed) {
    const bool just_told = std::ranges::count(bulletins_, Topic::landing, &Bulletin::topic) > 0;
    landed_ = report.number + (just_told ? landed_ : 0);
    post({Topic::landing, 0, fmt::format("{} people landed", landed_),
          fmt::format("Sunk ships now return in {} s", report.seconds)},
         now);
  } else if (report.news >= News::warp_cancelled) {
    post(of_drive(report, battle), now);
  }
}

void PlayerInbox::watch(const Battle& battle) {
  std::erase_if(bulletins_, [&](const Bulletin& bulletin) { return is_stale(bulletin, battle); });
  if (base_under_fire(battle)) {
    post({.topic = Topic::base,
          .title = "Your base is under fire",
          .detail = "Defend it",
          .place = battle.sea().base(team_of(*battle.seat())),
          .calls_for_ships = true,
          .urgent = true},
         battle.latest.view.tick);
  } else if (const std::optional<Bulletin> siege = of_siege(battle)) {
    post(*siege, battle.latest.view.tick);
  }
  if (const std::optional<Bulletin> wear = of_wear(battle)) post(*wear, battle.latest.view.tick);
  watch_enemies(battle);
  watch_passengers(battle);
}

void PlayerInbox::watch_passengers(const Battle& battle) {
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (std::exchange(full_[slot], battle.is_full(slot)) || !full_[slot]) continue;
    post({Topic::full, slot, fmt::format("{} is full", battle.name_of(slot)), "Land her people at your base"},
         battle.latest.view.tick);
  }
}

void PlayerInbox::watch_enemies(const Battle& battle) {
  const View& view = battle.latest.view;
  std::vector<const Contact*> enemies;
  for (const Contact& ship : view.ships) {
    if (is_base(ship.id) || !battle.is_enemy(ship.id)) continue;
    if (ship.afloat()) enemies.push_back(&ship);
    if (ship.presence != Presence::arriving) continue;
    last_seen_[ship.id] = view.tick;
    post({Topic::arrival, 0, "Enemy warping in", battle.rules()[ship.ship_class].name, ship.position(),
          std::nullopt, true, true},
         view.tick);
  }
  const auto is_known = [&](const Contact* ship) {
    const auto seen = last_seen_.find(ship->id);
    return seen != last_seen_.end() && view.tick - seen->second < forgotten_ticks;
  };
  for (const Contact* ship : enemies) {
    if (is_known(ship)) continue;
    const auto is_near = [&](const Contact* other) {
      return within(other->position(), ship->position(), group_m);
    };
    // One that joins a group already in sight is no news.
    if (std::ranges::any_of(enemies, [&](const Contact* other) { return is_near(other) && is_known(other); }))
      continue;
    post(of_contact(*ship, static_cast<int>(std::ranges::count_if(enemies, is_near)), battle), view.tick);
  }
  for (const Contact* ship : enemies) last_seen_[ship->id] = view.tick;
}

void PlayerInbox::post(Bulletin bulletin, Tick now) {
  Tick& quiet_until = quiet_until_[{bulletin.topic, bulletin.subject}];
  if (now < quiet_until) return;
  quiet_until = now + quiet_ticks(bulletin.topic);
  bulletin.posted = now;
  if (bulletin.urgent && bulletin.topic != Topic::base) ++calls_;
  std::erase_if(bulletins_, [&](const Bulletin& old) {
    return old.topic == bulletin.topic && old.subject == bulletin.subject;
  });
  const auto place =
      bulletin.urgent ? bulletins_.begin() : std::ranges::find(bulletins_, false, &Bulletin::urgent);
  bulletins_.insert(place, std::move(bulletin));
  if (bulletins_.size() > capacity) bulletins_.pop_back();
}

}  // namespace ironwake
