#include <set>
#include <utility>

#include <gmock/gmock.h>

#include "server/ai/vocabulary.hpp"
#include "tests/server/ai/bot_fixture.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

std::string objection(std::string_view text, std::string_view other = "do stop") {
  const Scratch folder;
  folder.write("trees/mine.tree", text);
  folder.write("trees/other.tree", other);
  return complaint([&] { load_tree(TreeSources::in_data(folder.path()), "mine", captains_vocabulary()); });
}

TEST(Tree, AFaultIsReportedWithItsFileLineAndCause) {
  EXPECT_THAT(objection("# hello\nif hull_blow 0.5\n  do stop"),
              HasSubstr(R"(mine.tree:2: unknown condition "hull_blow"; did you mean "hull_below"?)"));
  EXPECT_THAT(objection("do stop if hull_below 50"),
              HasSubstr(R"(mine.tree:1: expected a number from 0 to 1 after "hull_below", not "50")"));
  EXPECT_THAT(objection("do stop now"), HasSubstr(R"("now" was not expected here)"));
  EXPECT_THAT(objection("if dived\ndo stop"), HasSubstr("mine.tree:1: nothing is indented under this line"));
  EXPECT_THAT(objection("do fire\n  do stop"), HasSubstr("mine.tree:2: only"));
  EXPECT_THAT(objection("if dived\n    do fire\n  do stop"), HasSubstr("mine.tree:3: the indent differs"));
  EXPECT_THAT(objection("use nothing"), HasSubstr("mine.tree:1: there is no trees/nothing.tree"));
  EXPECT_THAT(objection("use other", "\nuse mine"),
              HasSubstr("other.tree:2: trees use each other in a cycle: mine -> other -> mine"));
  EXPECT_THAT(objection("# nothing"), HasSubstr("the tree is empty"));
  EXPECT_THAT(objection("do"), HasSubstr("is missing at the end of the line"));
  EXPECT_THAT(objection("use ../trees/other"), HasSubstr("mine.tree:1: "));
  std::string wordy = "do stop if dived";
  for (std::size_t test = 0; test < max_tests_a_line; ++test) wordy += " and dived";
  EXPECT_THAT(objection(wordy), HasSubstr("a line can have at most"));

  std::string deep;
  for (std::size_t depth = 0; depth < 20; ++depth) deep += std::string(depth, ' ') + "if dived\n";
  EXPECT_THAT(objection(deep), HasSubstr("mine.tree:17: the tree is more than 16 levels deep"));
  const std::string half = deep.substr(0, deep.find(std::string(10, ' '))) + std::string(10, ' ');
  EXPECT_THAT(objection(half + "use other", half + "do stop"), HasSubstr("with the trees that use it"));
  std::string many;
  for (int line = 0; line < 100; ++line) many += "use other\n";
  EXPECT_THAT(objection(many, "use survive\nuse siege"), HasSubstr("more than 1000 lines"));
}

TEST(Tree, IsWrittenBackWithItsComments) {
  const TreeSources sources;
  for (const std::string& name : sources.names()) {
    const std::string text = sources.find(name).value().text;
    EXPECT_EQ(write_tree(parse_tree(text, name, captains_vocabulary()), captains_vocabulary()), text);
  }
  const std::string windows =
      "# above\r\nif not dived and whim 0.25  # beside\r\n  do stop\r\n\r\n# below\r\n";
  EXPECT_EQ(write_tree(parse_tree(windows, "t", captains_vocabulary()), captains_vocabulary()), windows);
}

TEST(Tree, EveryWordIsInTheManual) {
  const std::string manual = read_file(IRONWAKE_SOURCE "/docs/bots.md", max_data_file_bytes);
  for (const auto& words : {captains_vocabulary().conditions, captains_vocabulary().actions}) {
    for (const TreeWord& word : words) {
      EXPECT_THAT(manual, HasSubstr("`" + std::string(word.name) + (word.most > 0 ? " N` | " : "` | ") +
                                    std::string(word.meaning)));
    }
  }
}

TEST(Tree, OfAShipsOwnReplacesItsClasssForThatShipAlone) {
  MatchSetup setup = bot_match(1, 2);
  const UnitId idler = ship_of(SeatId{3}, 2);
  setup.tree_sets.fill(
      std::make_shared<const TreeSet>(load_tree_set(*setup.rules, {.edits = {{"red-2-3", "do stop"}}})));
  Match match(setup);
  while (match.world().tick < ticks(5)) match.tick();
  for (const Unit& ship : std::span(match.world().units).first(match.world().layout().fleets().count)) {
    EXPECT_EQ(ship.task.verb == Verb::stop, ship.id() == idler);
  }
}

TEST(Tree, IsReadHoweverItWasSaved) {
  EXPECT_EQ(objection("\xEF\xBB\xBFObjective покой IF NOT Dived\r\n\r\n\tDO Stop # тихо\r\n"), "");
}

TEST(Tree, RunsTheFirstObjectiveThatAppliesAndFallsThroughOneThatDoesNothing) {
  const Scratch folder;
  folder.write("trees/warship.tree", R"(
objective flee if hull_below 0.5 and not home_within 500
  do go_home
objective fight
  do engage
objective rest
  do stop
)");
  const auto tree_set =
      std::make_shared<const TreeSet>(load_tree_set(*stock_rules(), TreeSources::in_data(folder.path())));
  const auto task = [&](float hull, float enemy_m) {
    Scenario map;
    Unit& ship = map.place(Team::blue, "destroyer", mid_sea);
    map.place(Team::red, "cruiser", mid_sea + Vec2{enemy_m, 0});
    ship.contact.hull = hull;
    Bot bot({"", stock_rules(), {map.world.nav_map, &map.world.map()}, 1, SeatId{0}}, tree_set, Level::hard,
            1);
    map.run_until(2, [&] {
      for (const Order& order : bot.think(map.view(Team::blue), fleet_of(map.world, SeatId{0})))
        map.orders.push_back({SeatId{0}, order});
      return false;
    });
    return ship.task.verb;
  };
  EXPECT_EQ(task(100, 300), Verb::move);
  EXPECT_EQ(task(600, 300), Verb::attack);
  EXPECT_EQ(task(600, 900), Verb::stop);
}

/// One captain, in the middle of the sea and heading east.
struct Captaincy : BotFixture {
  explicit Captaincy(std::string_view class_id = "destroyer", UnitId id = own(0))
      : self(launch(id, class_id, mid_sea)) {}

  /// Looks about and runs a tree. Returns how it would steer.
  std::optional<Order> follow(const std::string& text) {
    AiContext ai{*match_info.rules, *match_info.map, view, level, self, status, plan, captain, orders};
    captain.appraisal = appraise(ai);
    run(load_tree({.edits = {{"drill", text}}}, "drill", captains_vocabulary()), ai);
    return ai.standing;
  }
  bool holds(const std::string& condition) { return follow("do stop if " + condition).has_value(); }

  Contact& meet(Vec2 offset, std::size_t slot = 0, std::string_view class_id = "destroyer") {
    return launch(enemy(slot), class_id, mid_sea + offset);
  }

  /// From 150 m to the west.
  void torpedo(Angle heading) {
    const std::vector<Weapon>& weapons = match_info.rules->weapons;
    const auto id = std::ranges::find(weapons, weapon_kind("torpedo"), &Weapon::kind) - weapons.begin();
    view.shots = {
        {Fate::live, 0, static_cast<WeaponId>(id), Team::red, {}, {mid_sea - Vec2{150, 5}, heading, 50}}};
  }

  /// What it fires in half a minute, with weapons that are always loaded.
  std::vector<Order> salvos() {
    for (const Tick end = view.tick + ticks(30); view.tick < end; ++view.tick) follow("do fire");
    return std::exchange(orders, {});
  }

  Contact& self;
  ShipStatus& status = fleet[0];
  Level level = Level::normal;
  Plan plan;
  Captain captain;
  std::vector<Order> orders;
};

TEST(Conditions, EachHoldsJustWhenTheManualSays) {
  using C = Captaincy;
  const std::vector<std::pair<std::string, void (*)(C&, bool)>> stagings{
      {"hull_below 0.5", [](C& it, bool so) { it.self.hull *= so ? 0.49F : 0.51F; }},
      {"under_fire 4", [](C& it, bool so) { it.status.last_hit = it.view.tick - ticks(so ? 3 : 5); }},
      {"under_fire 4",
       [](C& it, bool so) {
         it.view.tick = 9;
         it.status.last_hit = so ? 1 : 0;
       }},
      {"out_of_ammo",
       [](C& it, bool so) {
         it.launch(C::own(0), "submarine", mid_sea);
         it.status.batteries[0].ammo = so ? 0 : 1;
       }},
      {"needs_refit", [](C& it, bool so) { it.self.hull *= so ? 0.89F : 0.91F; }},
      {"needs_refit", [](C& it, bool so) { it.status.batteries[1].ammo = so ? 1 : 3; }},
      {"retreating", [](C& it, bool so) { it.follow(so ? "do go_home" : "do follow_plan"); }},
      {"falling_back",
       [](C& it, bool so) {
         it.follow("do fall_back");
         it.view.tick += ticks(so ? 6 : 8);
       }},
      {"dived", [](C& it, bool so) { it.self.layer = so ? Layer::submerged : Layer::surface; }},
      {"air_below 0.4", [](C& it, bool so) { it.status.air = so ? 0.39F : 0.41F; }},
      {"home_within 500",
       [](C& it, bool so) { it.self.motion.position.x = C::home.x + (so ? 490.0F : 510.0F); }},
      {"enemy_base_within 500",
       [](C& it, bool so) { it.self.motion.position.x = C::enemy_home.x - (so ? 490.0F : 510.0F); }},
      {"enemy_within 300", [](C& it, bool so) { it.meet({so ? 290.0F : 310.0F, 0}); }},
      {"enemy_within 900", [](C& it, bool so) { it.meet({so ? 470.0F : 490.0F, 0}); }},
      {"quarry_within 300", [](C& it, bool so) { it.meet({so ? 290.0F : 310.0F, 0}); }},
      {"weapon_ready 6",
       [](C& it, bool so) {
         it.meet({200, 0});
         for (BatteryStatus& battery : it.status.batteries) battery.ready = it.view.tick + ticks(so ? 5 : 7);
       }},
      {"outgunned 1.5",
       [](C& it, bool so) {
         it.meet({200, 0});
         it.meet({200, 50}, 1);
         if (!so) it.launch(C::own(1), "destroyer", mid_sea + Vec2{0, 50});
       }},
      {"torpedo_coming", [](C& it, bool so) { it.torpedo(so ? east : west); }},
      {"torpedo_coming", [](C& it, bool so) { it.torpedo(Angle::from_degrees(so ? 10 : 40)); }},
      {"sonar_near", [](C& it, bool so) { it.meet({280, 0}, 0, so ? "destroyer" : "cruiser"); }},
      {"told_to_advance", [](C& it, bool so) { it.plan.duty = so ? Duty::advance : Duty::charge; }},
      {"told_to_guard", [](C& it, bool so) { it.plan.duty = so ? Duty::guard : Duty::defend; }},
      {"told_to_charge", [](C& it, bool so) { it.plan.duty = so ? Duty::charge : Duty::advance; }},
      {"told_to_defend", [](C& it, bool so) { it.plan.duty = so ? Duty::defend : Duty::guard; }},
      {"told_to_avenge", [](C& it, bool so) { it.plan.duty = so ? Duty::revenge : Duty::answer; }},
      {"told_to_answer", [](C& it, bool so) { it.plan.duty = so ? Duty::answer : Duty::revenge; }},
      {"has_errand", [](C& it, bool so) { it.plan.errand = so ? std::optional(SiteId{}) : std::nullopt; }},
      {"has_passengers", [](C& it, bool so) { it.status.passengers = so ? 1 : 0; }},
      {"base_healthier", [](C& it, bool so) { it.view.units[index(base_of(Team::red))].hull -= so ? 1 : 0; }},
      {"bolder_than 0.5", [](C& it, bool so) { it.captain.boldness = so ? 0.6F : 0.4F; }},
      {"whim 0.2", [](C& it, bool so) { it.captain.whim = so ? 0.1F : 0.3F; }},
      {"easy", [](C& it, bool so) { it.level = so ? Level::easy : Level::normal; }},
      {"hard", [](C& it, bool so) { it.level = so ? Level::hard : Level::normal; }},
  };
  for (const auto& [condition, stage] : stagings) {
    for (const bool so : {false, true}) {
      Captaincy fixture;
      stage(fixture, so);
      EXPECT_EQ(fixture.holds(condition), so) << condition;
    }
  }
  for (const TreeWord& word : captains_vocabulary().conditions) {
    const auto stages_it = [&](const auto& staging) { return words(staging.first)[0] == word.name; };
    EXPECT_TRUE(std::ranges::any_of(stagings, stages_it)) << word.name << " needs a row above";
  }
}

TEST(Actions, ThatHaveNothingToDoLetTheRunGoOn) {
  for (const char* action :
       {"escort", "engage", "dodge", "flee", "go_to_haven", "run_errand", "warp_to_alarm 100"})
    EXPECT_EQ(Captaincy().follow(std::string("do ") + action), std::nullopt) << action;
}

TEST(Actions, DodgeTurnsAlongTheTorpedosTrackAndOffIt) {
  Captaincy fixture;
  fixture.torpedo(east);
  const Vec2 way = fixture.follow("do dodge").value().point - mid_sea;
  EXPECT_GT(way.y, 40);
  EXPECT_GT(way.x, way.y);
}

TEST(Actions, FallBackDrawsAwayFromTheEnemyAndTowardsHome) {
  Captaincy fixture;
  fixture.meet({0, -200});
  const Vec2 way = fixture.follow("do fall_back").value().point - mid_sea;
  EXPECT_GT(way.y, 100);
  EXPECT_LT(way.x, -100);
}

TEST(Actions, AHavenIsTheTeamsOwnAndNearerThanHome) {
  Captaincy fixture;
  fixture.self.hull /= 2;
  fixture.view.sites[0].owner = Team::red;
  EXPECT_EQ(fixture.follow("do go_to_haven"), std::nullopt);
  fixture.view.sites[0].owner = Team::blue;
  EXPECT_EQ(fixture.follow("do go_to_haven"), (Order{.verb = Verb::orbit, .site = SiteId{0}}));
  fixture.self.motion.position = BotFixture::home + Vec2{500, 0};
  EXPECT_EQ(fixture.follow("do go_to_haven"), std::nullopt);
}

TEST(Actions, AWarpNeedsAReadyDriveAndMustBeatSailing) {
  Captaincy fixture;
  EXPECT_EQ(fixture.follow("do warp_home 900"),
            (Order{.verb = Verb::warp, .point = BotFixture::home, .warp_speed = 9}));
  EXPECT_EQ(fixture.follow("do warp_home 1700"), std::nullopt);
  fixture.status.warp.ready = fixture.view.tick + 1;
  EXPECT_EQ(fixture.follow("do warp_home 900"), std::nullopt);
  fixture.status = {.energy = 0};
  EXPECT_EQ(fixture.follow("do warp_home 900"), std::nullopt);
}

TEST(Actions, AWarpAheadStopsShortOfTheJamming) {
  Captaincy fixture;
  fixture.self.motion.position = BotFixture::home;
  fixture.plan.point = BotFixture::enemy_home;
  EXPECT_NEAR(
      progress(*fixture.match_info.map, Team::blue, fixture.follow("do warp_ahead 500").value().point), 0.6,
      0.07);
}

TEST(Actions, AnAbilityIsNotOrderedAgainWhileTheOrderIsOnItsWay) {
  Captaincy fixture("submarine");
  fixture.follow("do surface");
  EXPECT_TRUE(fixture.orders.empty());
  for (int tick = 0; tick < 5; ++tick, ++fixture.view.tick) fixture.follow("do dive");
  EXPECT_EQ(fixture.orders.size(), 1);
}

TEST(Captain, PassesOverAQuarryThatItCannotHarm) {
  for (const bool shielded : {true, false}) {
    Captaincy fixture("cruiser");
    Contact& immune = fixture.meet({100, 0}, 0, "submarine");
    immune.shielded = shielded;
    immune.layer = shielded ? Layer::surface : Layer::submerged;
    fixture.meet({300, 0}, 1);
    EXPECT_EQ(fixture.follow("do engage").value().target, BotFixture::enemy(1));
  }
}

TEST(Captain, FinishesOffAWeakShipUnlessItIsEasy) {
  for (const Level level : {Level::easy, Level::normal, Level::hard}) {
    Captaincy fixture;
    fixture.level = level;
    fixture.meet({200, 0}, 0);
    fixture.meet({0, 240}, 1).hull = 50;
    EXPECT_EQ(fixture.follow("do engage").value().target, BotFixture::enemy(level == Level::easy ? 0 : 1));
  }
}

TEST(Captain, UsesItsLevelsShareOfTheRangeAndAimsWithItsError) {
  for (const Level level : {Level::easy, Level::normal, Level::hard}) {
    Captaincy fixture("submarine");
    fixture.level = level;
    const Rules& rules = *fixture.match_info.rules;
    const float reach_m = rules[fixture.self.ship_class].reach_m * rules[level].range_share;
    fixture.meet({reach_m + 2, 0});
    EXPECT_TRUE(fixture.salvos().empty());

    const Vec2 target = fixture.meet({reach_m - 2, 0}).position();
    Vec2 worst;
    for (const Order& salvo : fixture.salvos()) {
      const Vec2 miss = (salvo.point - target) / (reach_m * rules[level].aim_error);
      worst = {std::max(worst.x, std::abs(miss.x)), std::max(worst.y, std::abs(miss.y))};
    }
    EXPECT_NEAR(worst.x, 0.9, 0.1);
    EXPECT_NEAR(worst.y, 0.9, 0.1);
  }
}

TEST(Captain, PicksAtRandomAmongTheWeaponsThatCouldHit) {
  std::set<int> first_fired;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Captaincy fixture;
    fixture.captain.random = Random(seed);
    fixture.meet({0, 150});
    for (int tick = 0; tick < ticks_per_second; ++tick, ++fixture.view.tick) fixture.follow("do fire");
    first_fired.insert(fixture.orders.at(0).battery);
  }
  EXPECT_EQ(first_fired, (std::set{0, 1})) << "guns and missiles, but no depth charges";
}

TEST(Captain, OfANeutralShipNoticesOnlyWhatIsInItsOwnSight) {
  Captaincy fixture("harvester", neutral_ship(Team::harvesters, 0));
  const float sight_m = (*fixture.match_info.rules)[fixture.self.ship_class].sight_m;
  fixture.meet({sight_m + 5, 0});
  EXPECT_FALSE(fixture.holds("enemy_within 1000"));
  fixture.meet({sight_m - 5, 0});
  EXPECT_TRUE(fixture.holds("enemy_within 1000"));
}

TEST(Captain, UsesTheWholeRangeOfAModsLongGun) {
  Captaincy fixture("cruiser");
  fixture.match_info.rules = rules_with("range_m = 385", "range_m = 900");
  fixture.meet({0, 800});
  EXPECT_FALSE(fixture.salvos().empty());
}

TEST(Captain, WithLongSightIsNotComfortedByEnemiesFarOff) {
  Captaincy fixture("raider", neutral_ship(Team::raiders, 0));
  fixture.match_info.rules = rules_with("sight_m = 330", "sight_m = 900");
  fixture.meet({100, 0});
  ASSERT_TRUE(fixture.holds("outgunned 2"));
  fixture.meet({800, 0}, 1);
  EXPECT_TRUE(fixture.holds("outgunned 2"));
}

}  // namespace
}  // namespace ironwake::server
