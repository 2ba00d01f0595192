// Each mission won and lost, by orders alone.
#include <gmock/gmock.h>

#include "shared/rules/warp.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

constexpr SeatId player{0};

Match start(std::string_view id, std::uint64_t seed) {
  MatchSetup setup = bot_match(seed, 1);
  setup.mission = std::make_shared<const Mission>(load_mission({}, id, *setup.rules, load_script({})));
  setup.nav_map = std::make_shared<const NavMap>(*setup.mission->map);
  setup.fleets = {setup.rules->match.fleet};
  return Match(setup);
}

/// Plays as a careful beginner might: keeps the fleet together, does what the oldest objective says, and goes
/// home when hurt. It reads only its View, its Fleet and the objectives.
class Beginner {
 public:
  explicit Beginner(Match& match) : match_(match), map_(match.world().map()), rules_(*match.world().rules) {}

  void play() {
    std::vector<Objective> open = match_.objectives();
    std::erase_if(open, [](const Objective& objective) { return objective.side.has_value(); });
    std::erase_if(open, [](const Objective& objective) { return objective.done; });
    if (open.empty()) return;
    const Objective& next = *std::ranges::max_element(
        open, {}, [](const Objective& objective) { return objective.mark.has_value(); });
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      const Contact& ship = view()[ship_of(player, slot)];
      const ShipStatus status = fleet_of(match_.world(), player)[slot];
      if (!ship.afloat() || status.task == Verb::warp) continue;
      const float health = ship.hull / rules_[ship.ship_class].hull;
      mending_[slot] = health < (mending_[slot] ? 0.95F : 0.35F);
      Order order = choose(ship, status, next);
      order.ships = Slots::only(slot);
      match_.take(SeatOrder{player, order});
    }
  }

 private:
  [[nodiscard]] const View& view() const { return match_.view(Team::blue); }

  [[nodiscard]] std::optional<SiteId> site_for(const Objective& objective, const Contact& ship) const {
    const bool winning = objective.text.find("win") != std::string::npos || objective.text.starts_with("Win");
    std::optional<SiteId> best;
    for (std::size_t id = 0; id < view().sites.size(); ++id) {
      const Site& site = view().sites[id];
      const Vec2 at = map_.settlements()[id];
      const bool wanted = winning                              ? !site.razed && !site.owner
                          : objective.text.starts_with("Scan") ? at == objective.mark
                                                               : site.in_distress;
      if (wanted &&
          (!best || distance(ship.position(), at) < distance(ship.position(), map_.settlement(*best))))
        best = static_cast<SiteId>(id);
    }
    return best;
  }

  /// Where to look for a raider that has fled: they prowl between the settlements.
  Vec2 search(const Contact& ship) {
    const std::span<const Vec2> sites = map_.settlements();
    std::size_t& visited = visited_[slot_of(ship.id)];
    const Vec2 next = sites[(visited + 2 * slot_of(ship.id)) % sites.size()];
    visited += within(ship.position(), next, 250) ? 1 : 0;
    return next;
  }

  Order choose(const Contact& ship, const ShipStatus& status, const Objective& objective) {
    const auto says = [&](std::string_view word) { return objective.text.find(word) != std::string::npos; };
    const Vec2 home = map_.base(Team::blue);
    if (says("helm")) return {.verb = Verb::helm, .controls = {1, 0}};
    if (says("warp")) return {.verb = Verb::warp, .point = home, .warp_speed = 9};
    const bool full = status.passengers >= rules_[ship.ship_class].passengers;
    if (mending_[slot_of(ship.id)] || full || (says("Land") && status.passengers > 0))
      return {.verb = Verb::move, .point = home};
    // From the fortress it is too far to sail back for a raid, which the base's guns must see off.
    const bool besieging = says("fortress") && says("Sink");
    const bool searching = says("Beat off") && view().tick > ticks(120);
    const bool hunting = searching || (says("ink") && !besieging);
    for (const Contact& other : view().units) {
      if (!other.afloat() || !is_neutral(other.owner.team)) continue;
      if ((!besieging && within(other.position(), home, 600)) ||
          within(other.position(), ship.position(), hunting ? 2000 : 260)) {
        return {.verb = Verb::attack, .target = other.id};
      }
    }
    if (besieging) return {.verb = Verb::attack, .target = base_of(Team::red)};
    if (searching) return {.verb = Verb::move, .point = search(ship)};
    if (const std::optional<SiteId> site = site_for(objective, ship);
        site && !says("Sail") && !says("Select")) {
      if (!view()[*site].scanned && within(ship.position(), map_.settlement(*site), rules_.settlement.scan_m))
        return {.verb = Verb::scan, .site = site};
      return {.verb = Verb::orbit, .site = site};
    }
    return {.verb = Verb::move, .point = objective.mark.value_or(home)};
  }

  Match& match_;
  const Map& map_;
  const Rules& rules_;
  std::array<bool, ships_per_seat> mending_{};
  std::array<std::size_t, ships_per_seat> visited_{};
};

struct Attempt {
  Outcome outcome;
  float hull_lost = 0;
};

Attempt play(std::string_view id, std::uint64_t seed, bool tries) {
  Match match = start(id, seed);
  match.take(Handover{player, false});
  Beginner beginner(match);
  InvariantChecker checker;
  float hull_lost = 0;
  std::array<float, ships_per_seat> hulls{};
  while (!match.world().outcome) {
    if (tries && match.world().tick % ticks(2) == 0) beginner.play();
    match.tick();
    checker.inspect(match.world());
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      const float hull = match.world()[ship_of(player, slot)].contact.hull;
      hull_lost += std::max(0.0F, std::exchange(hulls[slot], hull) - hull);
    }
  }
  EXPECT_EQ(checker.violations, 0);
  return {*match.world().outcome, hull_lost};
}

TEST(Missions, AreATutorialAndThreeMore) {
  const std::vector<MissionHeading> missions = list_missions({});
  ASSERT_EQ(missions.size(), 4U);
  EXPECT_EQ(missions[0].id, "tutorial");
}

TEST(Missions, AreEachWonByFollowingTheObjectivesAndLostByDoingNothing) {
  for (const MissionHeading& mission : list_missions({})) {
    float hull_lost = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const auto [won, cost] = play(mission.id, seed, true);
      hull_lost += cost / 3;
      EXPECT_EQ(won.winner, Team::blue)
          << mission.id << " with seed " << seed << " after " << seconds(won.ticks) << " s";
      EXPECT_EQ(won.ending, Ending::objectives);
      if (mission.order == 0) {
        EXPECT_LT(won.ticks, ticks(300));
      }
    }
    EXPECT_TRUE(mission.order == 0 || hull_lost > 450) << mission.id << " is a walkover, at " << hull_lost;
    EXPECT_EQ(play(mission.id, 1, false).outcome.winner, Team::red) << mission.id;
  }
}

TEST(Missions, SpawnNoTwoHarvestersInOnePlace) {
  for (const MissionHeading& heading : list_missions({})) {
    const Mission mission = load_mission({}, heading.id, *stock_rules(), load_script({}));
    for (const Trigger& trigger : mission.triggers) {
      for (const Spawn& spawn : trigger.spawns)
        EXPECT_TRUE(spawn.faction != Team::harvesters || spawn.count == 1) << heading.id;
    }
  }
}

TEST(Missions, TheTutorialsFirstOrderIsSoonCarriedOut) {
  Match match = start("tutorial", 1);
  match.take(Handover{player, false});
  while (match.objectives().at(0).side) match.tick();
  const Objective first = match.objectives().at(0);
  const Slots named = first.text.find("{ship_1}") != std::string::npos ? Slots::only(0) : whole_fleet;
  match.take(SeatOrder{player, {.verb = Verb::move, .ships = named, .point = first.mark.value()}});
  while (match.world().tick < ticks(12)) match.tick();
  EXPECT_TRUE(match.objectives().at(0).done);
}

std::string mission_error(const std::string& triggers) {
  const DataFile file{"m.toml",
                      "title = \"M\"\nmap_seed = 1\nmap_size = 256\n[[trigger]]\nid = \"first\"\nend = "
                      "\"won\"\n[[trigger]]\n" +
                          triggers};
  return complaint([&] { parse_mission(file, *stock_rules(), load_script({})); });
}

TEST(MissionFile, AFaultIsReportedWithItsLine) {
  EXPECT_EQ(mission_error(""), "");
  EXPECT_EQ(mission_error(R"(say = "scan_to_far")"),
            R"(m.toml:8: unknown dialogue "scan_to_far"; did you mean "scan_too_far"?)");
  EXPECT_THAT(mission_error(R"(after = ["frist"])"),
              HasSubstr(R"(m.toml:8: unknown earlier trigger "frist")"));
  EXPECT_THAT(mission_error(R"(when = "sunk pirates 2")"),
              HasSubstr(R"(m.toml:8: unknown faction "pirates")"));
  EXPECT_THAT(mission_error(R"(when = "landed")"), HasSubstr("must end with a whole number"));
  EXPECT_THAT(mission_error(R"(when = "reach")"), HasSubstr(R"(needs a "mark")"));
  EXPECT_THAT(mission_error(R"(mark = "settlement 3")"), HasSubstr("with N up to 2"));
  EXPECT_THAT(mission_error(R"(mark = "J9")"), HasSubstr("is not a place"));
  EXPECT_THAT(mission_error(R"(spawn = [{ faction = "raiders" }])"), HasSubstr(R"(the key "at" is missing)"));
  EXPECT_THAT(mission_error(R"(spawn = "raiders")"), HasSubstr("must be a list of tables"));
  EXPECT_THAT(mission_error("spawn = [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]"),
              HasSubstr("more than 9 entries"));
  EXPECT_THAT(mission_error(R"(when = "seconds 5 more")"), HasSubstr(R"("more" was not expected)"));
  EXPECT_THAT(mission_error(R"(id = "First")"), HasSubstr("is used twice"));
  EXPECT_THAT(mission_error(R"(distress = "C4")"), HasSubstr("must name a settlement"));
  EXPECT_THAT(mission_error(R"(when = "enemy_base_sunk")"), HasSubstr("needs enemy_base = true"));
  for (const auto& [size, cause] : {std::pair("300", "256, 512 or 1024"), {"256", "cannot be won"}}) {
    const DataFile file{"m.toml", std::string("title = 'M'\nmap_seed = 1\nmap_size = ") + size};
    EXPECT_THAT(complaint([&] { parse_mission(file, *stock_rules(), {}); }), HasSubstr(cause));
  }
}

TEST(DialogueFile, AFaultIsReportedWithItsLine) {
  const std::string speaker =
      "[[speaker]]\nid = \"a\"\nname = \"Ναύαρχος\"\nportrait = \"admiral\"\n[[group]]\nid = \"g\"\n";
  const auto parse = [&](const std::string& lines) { return parse_script({"d.toml", speaker + lines}); };
  EXPECT_EQ(parse(R"(lines = [{ speaker = "a", text = "Привет!" }])").at("g").lines.at(0).text, "Привет!");
  EXPECT_THAT(complaint([&] { parse(R"(lines = [{ speaker = "b", text = "x" }])"); }),
              HasSubstr(R"(d.toml:7: unknown speaker "b")"));
  EXPECT_THAT(
      complaint([&] { parse(R"(lines = [{ speaker = "a", text = ")" + std::string(601, 'x') + "\" }]"); }),
      HasSubstr("from 1 to 600 letters"));
  EXPECT_THAT(complaint([&] { parse(""); }), HasSubstr("has no lines"));
}

Match improvise(const std::string& triggers) {
  MatchSetup setup = bot_match(1, 1);
  const DataFile file{"m.toml", "title = \"M\"\nmap_seed = 1\nmap_size = 256\n" + triggers};
  setup.mission = std::make_shared<const Mission>(parse_mission(file, *setup.rules, load_script({})));
  return Match(setup);
}

TEST(Trigger, CountsItsSecondsFromWhenItWasArmed) {
  Match match = improvise(R"([[trigger]]
id = "first"
when = "seconds 3"
[[trigger]]
after = ["first"]
when = "seconds 2"
end = "won"
)");
  while (!match.world().outcome) match.tick();
  EXPECT_NEAR(seconds(match.world().outcome->ticks), 5, 0.1);
}

TEST(Trigger, MovesAHuntsMarkOntoNoShipInTheFog) {
  Match match = improvise(R"([[trigger]]
spawn = [{ faction = "raiders", at = "G2" }]
[[trigger]]
objective = "Go"
mark = "H8"
end = "won"
when = "cleared raiders"
)");
  while (match.world().tick < ticks(1)) match.tick();
  ASSERT_FALSE(match.view(Team::blue)[neutral_ship(Team::raiders, 0)].afloat());
  EXPECT_TRUE(within(match.objectives().at(0).mark.value(), match.world().map().size_m(), 400));
}

TEST(Trigger, KeepsItsMarkInPlaceUnlessItIsAHunt) {
  for (const std::string when : {"seconds 100", "cleared raiders"}) {
    Match match = improvise(R"([[trigger]]
spawn = [{ faction = "raiders", at = "base" }, { faction = "harvesters", at = "base" }]
[[trigger]]
objective = "Go"
mark = "H8"
end = "won"
when = ")" + when + "\"\n");
    while (match.world().tick < ticks(1)) match.tick();
    const Vec2 corner = match.world().map().size_m();
    EXPECT_EQ(within(match.objectives().at(0).mark.value(), corner, 400), when == "seconds 100");
  }
}

}  // namespace
}  // namespace ironwake::server
