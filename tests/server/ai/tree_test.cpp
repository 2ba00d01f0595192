#include <gmock/gmock.h>

#include "server/ai/vocabulary.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake {
namespace {

using testing::HasSubstr;

std::string objection(std::string_view text, std::string_view other = "do stop") {
  const Scratch folder;
  folder.write("trees/mine.tree", text);
  folder.write("trees/other.tree", other);
  return complaint([&] { load_tree(TreeShelf::in_data(folder.path()), "mine", captains_vocabulary()); });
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

  std::string deep;
  for (std::size_t depth = 0; depth < 20; ++depth) deep += std::string(depth, ' ') + "if dived\n";
  EXPECT_THAT(objection(deep), HasSubstr("mine.tree:17: the tree is more than 16 levels deep"));
  std::string many;
  for (int line = 0; line < 100; ++line) many += "use other\n";
  EXPECT_THAT(objection(many, "use survive\nuse siege"), HasSubstr("more than 1000 lines"));
}

TEST(Tree, IsWrittenBackWithItsComments) {
  const TreeShelf shelf;
  for (const std::string& name : shelf.names()) {
    const std::string text = shelf.find(name).value().text;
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
  const ShipId idler = ship_of(SeatId{3}, 2);
  setup.doctrines.fill(
      std::make_shared<const Doctrine>(load_doctrine(*setup.rules, {.edits = {{"red-2-3", "do stop"}}})));
  Match match(setup);
  while (match.world().tick < ticks(5)) match.tick();
  for (const Ship& ship : std::span(match.world().ships).subspan(first_commanded_ship)) {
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
  const auto doctrine =
      std::make_shared<const Doctrine>(load_doctrine(*stock_rules(), TreeShelf::in_data(folder.path())));
  const auto task = [&](float hull, float enemy_m) {
    Scenario sea;
    Ship& ship = sea.place(Team::blue, "destroyer", mid_sea);
    sea.place(Team::red, "cruiser", mid_sea + Vec2{enemy_m, 0});
    ship.contact.hull = hull;
    Bot bot({"", stock_rules(), {sea.world.waters, &sea.world.sea()}, 1, SeatId{0}}, doctrine, Level::hard,
            1);
    sea.run_until(2, [&] {
      for (const Order& order : bot.think(sea.view(Team::blue), fleet_of(sea.world, SeatId{0})))
        sea.orders.push_back({SeatId{0}, order});
      return false;
    });
    return ship.task.verb;
  };
  EXPECT_EQ(task(100, 300), Verb::move);
  EXPECT_EQ(task(600, 300), Verb::attack);
  EXPECT_EQ(task(600, 900), Verb::stop);
}

}  // namespace
}  // namespace ironwake
