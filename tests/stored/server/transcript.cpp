#include "tests/stored/server/transcript.hpp"

#include <bit>

#include <fmt/format.h>

#include "shared/core/random.hpp"
#include "shared/replay/format1.hpp"

namespace ironwake {
namespace {

/// Sums up what is too long to list. Floats count to the last bit.
struct Digest {
  void add_one(float number) { add_one(std::bit_cast<std::uint32_t>(number)); }
  void add_one(const Motion& at) {
    add(at.position.x, at.position.y, at.heading.steps, at.speed_mps, at.turn_rps);
  }
  void add_one(Angle angle) { add_one(angle.steps); }
  void add_one(auto number) { value = scramble(value + static_cast<std::uint64_t>(number) + 1); }
  template <class Thing>
  void add_one(std::optional<Thing> thing) {
    add(thing.has_value(), thing.value_or(Thing{}));
  }
  void add(auto... things) { (add_one(things), ...); }

  std::uint64_t value = 0;
};

std::string text_of(Vec2 at) { return fmt::format("({:.2f}, {:.2f})", at.x, at.y); }
std::string_view text_of(std::optional<Team> team) { return team ? name(*team) : "none"; }
std::string text_of(Owner owner) {
  return owner.commander ? fmt::format("seat {}", index(*owner.commander)) : std::string(name(owner.team));
}

/// Units are given the numbers that they have in the file.
class Transcriber {
 public:
  explicit Transcriber(Replay& replay) : replay_(replay), rules_(*replay.match_info().rules) {
    for (std::size_t at = 0; at < format1::ship_count(replay.match_info()); ++at)
      units_.push_back(format1::unit_numbered(at, replay.match_info()));
  }

  Transcript run() {
    lines_ = transcribe(*replay_.match_info().map);
    say("ticks {} to {} of {}", replay_.first_tick(), replay_.last_tick(),
        replay_.match_info().time_limit_ticks);
    for (const ShipClass& ship : rules_.classes) {
      say("class {} \"{}\": {} m, hull {}, {} weapons", ship.id, ship.name, ship.length_m, ship.hull,
          ship.batteries.size());
    }
    for (const Weapon& weapon : rules_.weapons)
      say("weapon {} \"{}\": {} m", weapon.id, weapon.name, weapon.range_m);
    for (const Timed<Announcement>& told : replay_.log()) {
      tick_ = told.tick;
      std::visit([&](const auto& what) { tell(what); }, told.what);
    }
    tick_ = replay_.last_tick();
    tell(replay_.match_status(tick_).roster);
    for (const Tick tick : {replay_.last_tick() * 2 / 3, replay_.last_tick() / 3}) sample(tick);
    for (const std::optional<Team> side : sides) sum_up(side);
    return lines_;
  }

 private:
  static constexpr std::array<std::optional<Team>, 3> sides{Team::blue, Team::red, std::nullopt};

  template <class... Values>
  void say(fmt::format_string<Values...> format, Values&&... values) {
    lines_.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  [[nodiscard]] std::ptrdiff_t stored(std::optional<UnitId> id) const {
    return id ? std::ranges::find(units_, *id) - units_.begin() : -1;
  }

  void tell(const Notice& notice) {
    std::visit([&](const auto& what) { tell(what); }, notice);
  }
  void tell(const Roster& roster) {
    for (const Commander& one : roster.commanders)
      say("{}: commander {}, human {}, away {}, sunk {}, lost {}", tick_, one.name, one.human, one.away,
          one.sunk, one.lost);
  }
  void tell(const Outcome& end) {
    say("{}: won by {}, ending {}, at {}", tick_, text_of(end.winner), index(end.ending), end.ticks);
    for (const Score& one : end.scores)
      say("{}: score {} {} {} {} {} {}", tick_, one.sunk, one.lost, one.shots, one.hits, one.ship_damage,
          one.base_damage);
  }
  void tell(const std::vector<Objective>& objectives) {
    for (const Objective& one : objectives) {
      if (one.side) continue;
      say("{}: objective \"{}\", done {}, {} of {}, at {}", tick_, one.text, one.done, one.count, one.goal,
          one.mark ? text_of(*one.mark) : "none");
    }
  }
  void tell(const Sinking& sunk) {
    say("{}: {} sank unit {}, {} of {}, with {}", tick_, text_of(sunk.by), stored(sunk.ship),
        rules_[sunk.ship_class].id, text_of(sunk.owner), rules_[sunk.weapon].id);
  }
  void tell(const Recap& /*never_shown*/) {}
  void tell(const Ping& ping) {
    say("{}: ping {} at {} from seat {}", tick_, index(ping.kind), text_of(ping.point), index(ping.from));
  }
  void tell(const Chat& chat) {
    say("{}: chat \"{}\" from \"{}\" in seat {}, team only {}", tick_, chat.text, chat.name,
        chat.from ? std::to_string(index(*chat.from)) : "none", chat.team_only);
  }
  void tell(const Report& report) {
    say("{}: news {} for {}, site {}, unit {}, {}, {} s", tick_, index(report.news), text_of(report.team),
        index(report.site), stored(report.ship), report.number, report.seconds);
  }
  void tell(const Dialogue& dialogue) {
    for (const Speech& line : dialogue.lines)
      say("{}: {} (portrait {}) says \"{}\"", tick_, line.speaker, index(line.portrait), line.text);
  }

  void sample(Tick tick) {
    for (const std::optional<Team> side : sides) {
      const View& view = replay_.view(tick, side);
      for (const UnitId id : units_) {
        const Contact& ship = view[id];
        if (ship.presence == Presence::absent) continue;
        say("{}: side {} sees unit {}, {} of {}, at {}, hull {}", tick, text_of(side), stored(id),
            rules_[ship.ship_class].id, text_of(ship.owner), text_of(ship.position()), ship.hull);
      }
    }
    for (const Insight::Intent& plan : replay_.intents(tick)) {
      say("{}: unit {} is to {}, ending at {}", tick, stored(plan.ship), plan.duty,
          plan.points.empty() ? "none" : text_of(plan.points.back()));
    }
  }

  void sum_up(std::optional<Team> side) {
    Digest ships;
    Digest shots;
    Digest sites;
    for (Tick tick = replay_.first_tick(); tick <= replay_.last_tick(); ++tick) {
      const View& view = replay_.view(tick, side);
      for (const UnitId id : units_) {
        const Contact& ship = view[id];
        ships.add(ship.presence, ship.ship_class, ship.dived(), ship.shielded, ship.spooling, ship.motion,
                  ship.hull, ship.aim, stored(ship.beam_target), ship.working);
      }
      for (const Shot& shot : view.shots) {
        shots.add(shot.fate, shot.serial, shot.weapon, shot.team, stored(shot.shooter), shot.motion,
                  shot.height_m, shot.climb_mps, shot.ends);
      }
      for (const Site& site : view.sites) {
        sites.add(site.razed, site.in_distress, site.scanned, site.owner, site.claimant, site.claim_percent,
                  site.people, site.stores);
      }
    }
    say("every tick of side {}: ships {:x}, shots {:x}, sites {:x}", text_of(side), ships.value, shots.value,
        sites.value);
  }

  Replay& replay_;
  const Rules& rules_;
  std::vector<UnitId> units_;
  Tick tick_ = 0;
  Transcript lines_;
};

}  // namespace

Transcript transcribe(const Map& map) {
  Digest land;
  for (const Ground cell : map.coast().cells()) land.add(cell == Ground::land);
  Transcript lines{fmt::format("map {} x {}, land {:x}, relief {}", map.coast().width(), map.coast().height(),
                               land.value, map.relief_seed())};
  for (const Team team : teams)
    lines.push_back(fmt::format("{} base at {}", name(team), text_of(map.base(team))));
  for (const Vec2 site : map.settlements()) lines.push_back("settlement at " + text_of(site));
  return lines;
}

Transcript transcribe(Replay& replay) { return Transcriber(replay).run(); }

}  // namespace ironwake
