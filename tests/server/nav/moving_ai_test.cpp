#include "shared/map/moving_ai.hpp"

#include <string>

#include <gmock/gmock.h>

#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

constexpr std::string_view clean_map = "type octile\nheight 2\nwidth 3\nmap\n.GS\n@TW\n";

template <class Parse>
std::string complaint(Parse parse, std::string_view text) {
  try {
    parse(text, "file");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string map_complaint(std::string_view text) { return complaint(parse_moving_ai_map, text); }
std::string scenario_complaint(std::string_view text) { return complaint(parse_moving_ai_scenario, text); }

TEST(MovingAiMap, HasWaterWhereTheGroundIsPassable) {
  Coast expected(3, 2);
  for (int x = 0; x < 3; ++x) expected[{x, 1}] = Ground::land;
  EXPECT_EQ(parse_moving_ai_map(clean_map, "file"), expected);
}

TEST(MovingAiMap, ReadsTheSameAfterAnEditorHasBeenAtIt) {
  EXPECT_EQ(parse_moving_ai_map(
                "\xEF\xBB\xBFType octile\r\n\r\nWIDTH\t3\r\n Height 2\r\nMap\r\n.GS \r\n\r\n@TW", "file"),
            parse_moving_ai_map(clean_map, "file"));
}

TEST(MovingAiMap, SaysWhereItIsCutShort) {
  EXPECT_EQ(map_complaint(""), "file:1: the file is empty");
  EXPECT_THAT(map_complaint("type octile\nheight 2\n"), StartsWith("file:2: the file is truncated"));
  EXPECT_EQ(map_complaint("height 2\nwidth 3\nmap\n...\n"),
            "file:4: the file is truncated: it has 1 of 2 rows");
}

TEST(MovingAiMap, NamesARowThatDoesNotFit) {
  EXPECT_EQ(map_complaint("height 2\nwidth 3\nmap\n..\n...\n"),
            "file:4: the row has 2 cells, but the width is 3");
  EXPECT_EQ(map_complaint("height 1\nwidth 3\nmap\n...\n...\n"),
            "file:5: the map has 2 rows, but the height is 1");
  EXPECT_THAT(map_complaint("height 1\nwidth 3\nmap\n.\t.\n"),
              StartsWith("file:4: column 2 is not a map character"));
}

TEST(MovingAiMap, RefusesASizeOutOfRange) {
  EXPECT_EQ(map_complaint("height 2049\n"), "file:1: the height is 2049; it must be from 1 to 2048");
  EXPECT_EQ(map_complaint("width -1\n"), "file:1: the width is -1; it must be from 1 to 2048");
  EXPECT_EQ(map_complaint("width 99999999999\n"), "file:1: the width of 99999999999 is too large");
}

TEST(MovingAiMap, ExplainsAFaultyHeader) {
  EXPECT_THAT(map_complaint("hieght 2\n"), testing::EndsWith(R"(did you mean "height"?)"));
  EXPECT_EQ(map_complaint("height 1\nmap\n.\n"), R"(file:2: the header has no "width" line)");
}

TEST(MovingAiScenario, ReadsRowsPartedByTabsOrSpaces) {
  EXPECT_THAT(parse_moving_ai_scenario("Version 1.0\r\n0\tmaps/a b.map\t9\t9\t1\t2\t3\t4\t2.8\r\n\r\n"
                                       "1 a.map 9 9 5 6 7 8 2.8",
                                       "file"),
              ElementsAre(ScenarioRow{{1, 2}, {3, 4}}, ScenarioRow{{5, 6}, {7, 8}}));
}

TEST(MovingAiScenario, NamesTheFaultyRow) {
  EXPECT_THAT(scenario_complaint("version 1\n0 a.map 9 9 1 2\n"),
              StartsWith("file:2: the row has 6 of 9 fields"));
  EXPECT_EQ(scenario_complaint("version 1\n0 a.map 9 9 1 2 x 4 2.8\n"),
            R"(file:2: the goal x must be a whole number, not "x")");
}

TEST(MovingAiScenario, IsNotMistakenForAMap) {
  EXPECT_THAT(scenario_complaint(clean_map), StartsWith("file:1: not a Moving AI scenario"));
  EXPECT_THAT(map_complaint("version 1\n"), StartsWith("file:1: not a Moving AI map"));
}

}  // namespace
}  // namespace ironwake::server
