#include "client/match/inbox.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/match/dangers.hpp"

namespace ironwake::client {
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

bool is_stale(const Bulletin& bulletin, const ClientMatch& match) {
  const Tick age = match.latest.view.tick - bulletin.posted;
  // A report can come before the view that shows its cause.
  if (bulletin.topic == Topic::distress && age > ticks(2) && !match.latest.view[*bulletin.site].in_distress)
    return true;
  if (bulletin.topic == Topic::distress && bulletin.urgent) return false;
  if (bulletin.topic == Topic::siege && base_under_fire(match)) return true;
  if (bulletin.topic == Topic::full) return !match.is_full(bulletin.subject) || age > call_ticks;
  if (bulletin.topic == Topic::base && base_under_fire(match)) return false;
  return age > (bulletin.calls_for_ships ? call_ticks : news_ticks);
}

Bulletin of_settlement(const Report& report, const ClientMatch& match) {
  const Team team = team_of(*match.seat());
  const Vec2 place = match.map().settlement(report.site);
  const std::string_view town = settlement_name(match.map(), report.site);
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
      bulletin.urgent = match.mode().co_op || match.latest.view[report.site].owner == team ||
                        progress(match.map(), team, place) < 0.5F;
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

Bulletin of_drive(const Report& report, const ClientMatch& match) {
  const std::size_t slot = slot_of(report.ship);
  Bulletin bulletin{Topic::drive, slot, fmt::format("Warp mishap: {}", match.name_of(slot))};
  switch (report.news) {
    case News::mishap_hull: bulletin.detail = fmt::format("Lost {} hull", report.number); break;
    case News::mishap_energy: bulletin.detail = fmt::format("Lost {} energy", report.number); break;
    case News::mishap_delay: bulletin.detail = fmt::format("Delayed by {} s", report.seconds); break;
    case News::mishap_astray: bulletin.detail = "Thrown one quadrant off course"; break;
    default:
      bulletin.title = fmt::format("No warp: {}", match.name_of(slot));
      bulletin.detail = "A hit stopped the drive";
      bulletin.urgent = true;
  }
  return bulletin;
}

/// Enemies that are gathering outside the range of the base's guns, while there is still time to get home.
std::optional<Bulletin> of_siege(const ClientMatch& match) {
  constexpr float approaches_m = 750;
  constexpr std::ptrdiff_t least_force = 2;
  const Vec2 home = match.map().base(team_of(*match.seat()));
  const auto force = std::ranges::count_if(match.latest.view.units, [&](const Contact& ship) {
    return ship.owner.commander && ship.afloat() && match.is_enemy(ship.id) &&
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
std::optional<Bulletin> of_wear(const ClientMatch& match) {
  constexpr float least_told = 4;
  const auto doublings = [&](Tick tick) { return std::floor(std::log2(base_wear(match.rules(), tick))); };
  const Tick now = match.latest.view.tick;
  const float wear = std::exp2(doublings(now));
  if (!match.mode().attrition || wear < least_told || doublings(now - ticks(2)) == doublings(now))
    return std::nullopt;
  return Bulletin{.topic = Topic::wear,
                  .title = "Both bases are crumbling",
                  .detail = fmt::format("Hits do {:.0f} times the damage. Guard yours", wear),
                  .urgent = true};
}

Bulletin of_contact(const Contact& first, int count, const ClientMatch& match) {
  const Team team = first.owner.team;
  return {.topic = Topic::contact,
          .title = is_neutral(team) ? fmt::format("{} sighted", match.rules()[team].name) : "Enemy sighted",
          .detail = count > 1 ? fmt::format("{} ships", count) : match.rules()[first.ship_class].name,
          .place = first.position(),
          .calls_for_ships = true};
}

}  // namespace

void PlayerInbox::receive(const Report& report, const ClientMatch& match) {
  const Tick now = match.latest.view.tick;
  if (report.news == News::too_far || report.news == News::unscanned) return;
  if (is_about_site(report.news)) {
    if (report.news != News::scanned || match.is_mine(report.ship)) post(of_settlement(report, match), now);
  } else if (!match.is_mine(report.ship)) {
    return;
  } else if (report.news == News::landed) {
    const bool just_told = std::ranges::count(bulletins_, Topic::landing, &Bulletin::topic) > 0;
    landed_ = report.number + (just_told ? landed_ : 0);
    post({Topic::landing, 0, fmt::format("{} people landed", landed_),
          fmt::format("Sunk ships now return in {} s", report.seconds)},
         now);
  } else if (report.news != News::warped) {
    post(of_drive(report, match), now);
  }
}

void PlayerInbox::watch(const ClientMatch& match) {
  std::erase_if(bulletins_, [&](const Bulletin& bulletin) { return is_stale(bulletin, match); });
  if (base_under_fire(match)) {
    post({.topic = Topic::base,
          .title = "Your base is under fire",
          .detail = "Defend it",
          .place = match.map().base(team_of(*match.seat())),
          .calls_for_ships = true,
          .urgent = true},
         match.latest.view.tick);
  } else if (const std::optional<Bulletin> siege = of_siege(match)) {
    post(*siege, match.latest.view.tick);
  }
  if (const std::optional<Bulletin> wear = of_wear(match)) post(*wear, match.latest.view.tick);
  watch_enemies(match);
  watch_passengers(match);
}

void PlayerInbox::watch_passengers(const ClientMatch& match) {
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (std::exchange(full_[slot], match.is_full(slot)) || !full_[slot]) continue;
    post({Topic::full, slot, fmt::format("{} is full", match.name_of(slot)), "Land her people at your base"},
         match.latest.view.tick);
  }
}

void PlayerInbox::watch_enemies(const ClientMatch& match) {
  const View& view = match.latest.view;
  std::vector<const Contact*> enemies;
  for (const Contact& ship : view.units) {
    if (match.rules()[ship.ship_class].fixed || !match.is_enemy(ship.id)) continue;
    if (ship.afloat()) enemies.push_back(&ship);
    if (ship.presence != Presence::arriving) continue;
    last_seen_[ship.id] = view.tick;
    post({Topic::arrival, 0, "Enemy warping in", match.rules()[ship.ship_class].name, ship.position(),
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
    post(of_contact(*ship, static_cast<int>(std::ranges::count_if(enemies, is_near)), match), view.tick);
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

}  // namespace ironwake::client
