#include <bit>
#include <ranges>
#include <set>

#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "server/nav/base_sites.hpp"
#include "shared/map/distance.hpp"
#include "shared/map/generate.hpp"
#include "shared/map/map_file.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

TEST(Shore, DistanceIsExactOnRandomCoasts) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Coast coast(2 + static_cast<int>(random.below(24)), 2 + static_cast<int>(random.below(24)));
    const float land = square(random.fraction());
    for (Ground& cell : coast.cells()) cell = random.chance(land) ? Ground::land : Ground::water;
    const Grid<float> across = cells_across_shore(coast);
    coast.each_cell([&](Cell cell) {
      float nearest = 1000;
      coast.each_cell([&](Cell other) {
        if (coast[other] != coast[cell])
          nearest = std::min(nearest, distance(centre_of(cell, 1), centre_of(other, 1)));
      });
      ASSERT_NEAR(std::min(across[cell], 1000.0F), nearest, 1e-4);
    });
  }
}

TEST(Shore, QuickAnswersAgreeWithTheCoastAndTheClearance) {
  Random random(1);
  for (const float land_share : {0.002F, 0.02F, 0.5F, 1.0F}) {
    Coast coast(64, 48);
    coast.each_cell(
        [&](Cell cell) { coast[cell] = random.chance(land_share) ? Ground::land : Ground::water; });
    const Map map(coast, {}, 0);
    coast.each_cell([&](Cell cell) { ASSERT_EQ(map.is_land(centre_of(cell)), coast[cell] == Ground::land); });
    for (int trial = 0; trial < 50'000; ++trial) {
      const Vec2 at{random.between(-20, map.size_m().x + 20), random.between(-20, map.size_m().y + 20)};
      const float room_m = std::max(0.0F, map.clearance_m(at) + random.between(-2 * cell_m, cell_m));
      ASSERT_EQ(map.clears(at, room_m), map.clearance_m(at) > room_m) << at.x << ' ' << at.y;
    }
  }
}

TEST(Shore, OpenWaterAgreesWithWalkingTheLine) {
  const Map map = generate_map(3, 256);
  Random random(1);
  int open = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec2 from{random.between(0, 2047), random.between(0, 2047)};
    const Vec2 to = map.clamp(from + Vec2{random.between(-500, 500), random.between(-500, 500)});
    float least_m = 1000;
    for (int step = 0; step <= 500; ++step)
      least_m = std::min(least_m, map.shore_m(mix(from, to, static_cast<float>(step) / 500)));
    if (std::abs(least_m) < cell_m * 0.75F) continue;
    ASSERT_EQ(map.open_water(from, to), least_m > 0);
    open += least_m > 0 ? 1 : 0;
  }
  EXPECT_THAT(open, testing::AllOf(testing::Gt(300), testing::Lt(1700)));
}

/// How many separate stretches of fairway cross the line that is `along` of the way from one base to the
/// other.
int lanes_across(const NavMap& nav_map, float along) {
  const Map& map = nav_map.map();
  const Vec2 abeam = starboard(track(map.base(Team::blue), map.base(Team::red)));
  int lanes = 0;
  bool in_lane = false;
  for (int step = -1000; step < 1000; ++step) {
    const Vec2 at =
        mix(map.base(Team::blue), map.base(Team::red), along) + abeam * (static_cast<float>(step) * cell_m);
    lanes += nav_map.in_fairway(at) && !in_lane ? 1 : 0;
    in_lane = nav_map.in_fairway(at) || (in_lane && !map.is_land(at));
  }
  return lanes;
}

TEST(GeneratedMap, IsSymmetricAndConnectedWithThreeLanesAndBerthsForItsTeams) {
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    const int cells = seed < 16 ? 256 : seed < 33 ? 512 : 1024;
    const NavMap nav_map(generate_map(seed, cells));
    const Coast& coast = nav_map.map().coast();
    EXPECT_TRUE(std::ranges::equal(coast.cells(), coast.cells() | std::views::reverse)) << seed;
    EXPECT_LT(
        distance(nav_map.map().base(Team::blue) + nav_map.map().base(Team::red), nav_map.map().size_m()),
        0.01F);
    Coast connected = coast;
    keep_largest_water(connected);
    EXPECT_TRUE(connected == coast) << seed;
    EXPECT_GE(nav_map.largest_team(), cells == 256 ? 16 : max_team_size) << seed;
    int lanes = 0;
    for (int step = 5; step <= 15; ++step)
      lanes = std::max(lanes, lanes_across(nav_map, static_cast<float>(step) / 20));
    EXPECT_GE(lanes, 3) << seed;
  }
}

TEST(GeneratedMap, DependsOnItsSeedAlone) {
  EXPECT_TRUE(generate_map(7, 256).coast() == generate_map(7, 256).coast());
  EXPECT_FALSE(generate_map(7, 256).coast() == generate_map(8, 256).coast());
}

TEST(GeneratedMap, StaysTheSameFromReleaseToReleaseBecauseMissionFilesNameSeeds) {
  const Map map = generate_map(22, 512);
  std::uint64_t sum = 0;
  for (const Ground cell : map.coast().cells()) sum = scramble(sum + 1 + index(cell));
  EXPECT_EQ(sum, 16311219504744369162U);
  EXPECT_STREQ(quadrant_name(map, map.settlement(SiteId{5})).data(), "C3");
}

TEST(GeneratedMap, KeepsItsCoastBasesSettlementsAndHillsAtEverySize) {
  const auto hash_of = [](int cells) {
    std::uint64_t sum = 0;
    const auto add = [&](Vec2 at) { sum = scramble(sum + std::bit_cast<std::uint64_t>(at)); };
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const Map map = generate_map(seed, cells);
      for (const Ground cell : map.coast().cells()) sum = scramble(sum + 1 + index(cell));
      for (const Team team : teams) add(map.base(team));
      for (const Vec2 site : map.settlements()) {
        add(site);
        add({map.height_m(site), 0});
      }
    }
    return sum;
  };
  // Unlike a match's hash, these must never be pinned again.
  EXPECT_EQ(hash_of(256), 13788286152592108445U);
  EXPECT_EQ(hash_of(512), 12959992435945792299U);
  EXPECT_EQ(hash_of(1024), 13300952802477050896U);
}

std::string as_png(const std::vector<unsigned char>& pixels, int width, int height, int channels) {
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<char*>(bytes), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &png, width, height, channels, pixels.data(), 0);
  return png;
}

std::string as_png(const Coast& coast) {
  std::vector<unsigned char> pixels;
  for (const Ground cell : coast.cells()) pixels.insert(pixels.end(), 3, cell == Ground::land ? 200 : 40);
  return as_png(pixels, coast.width(), coast.height(), 3);
}

std::string as_map(const Coast& coast) {
  std::string text = "type octile\nheight " + std::to_string(coast.height()) + "\nwidth " +
                     std::to_string(coast.width()) + "\nmap";
  coast.each_cell(
      [&](Cell cell) { (cell.x == 0 ? text += '\n' : text) += coast[cell] == Ground::land ? '@' : '.'; });
  return text;
}

TEST(MapFile, GivesTheSameSeaFromEitherFormatWithBasesInConnectedWater) {
  const Scratch scratch;
  const Coast coast = generate_map(4, 512).coast();
  const Map from_png = load_map(scratch.write("isles.PNG", as_png(coast)));
  const NavMap nav_map(load_map(scratch.write("isles.map", as_map(coast))));
  EXPECT_TRUE(from_png.coast() == coast);
  EXPECT_TRUE(nav_map.map().coast() == coast);
  EXPECT_EQ(from_png.base(Team::red), nav_map.map().base(Team::red));
  EXPECT_GT(distance(from_png.base(Team::blue), from_png.base(Team::red)), 1500);
  EXPECT_GE(nav_map.largest_team(), 8);
}

TEST(MapFile, ThatCannotBePlayedIsRefusedWithTheCause) {
  const Scratch scratch;
  const auto objection = [&](const std::string& bytes) {
    return complaint([&] { load_map(scratch.write("bad", bytes)); });
  };
  const std::string png = as_png(generate_map(4, 256).coast());
  EXPECT_THAT(objection(png.substr(0, png.size() / 2)), HasSubstr("the PNG is cut short"));
  EXPECT_THAT(objection(as_png(Coast(1025, 200))),
              HasSubstr("1025 x 200 cells, and each side must be from 128 to 1024"));
  EXPECT_THAT(objection(as_map(Coast(64, 64))), HasSubstr("64 x 64 cells"));
  EXPECT_THAT(objection(as_map(Coast(200, 200, Ground::land))), HasSubstr("nowhere to put the bases"));

  Coast two_ponds(256, 128, Ground::land);
  two_ponds.each_cell([&](Cell cell) {
    if (cell.x % 192 < 60 && cell.y < 60) two_ponds[cell] = Ground::water;
  });
  EXPECT_THAT(objection(as_png(two_ponds)), HasSubstr("nowhere to put the bases"));
}

TEST(MapFile, HasLandOnlyWhereAPixelIsLightAndOpaque) {
  constexpr int side = min_map_cells;
  std::vector<unsigned char> pixels{200, 255, 200, 0, 40, 255};
  pixels.resize(std::size_t{2} * side * side);
  const Coast coast = parse_map(as_png(pixels, side, side, 2), "isles.png").coast;
  EXPECT_EQ((coast[{0, 0}]), Ground::land);
  EXPECT_EQ(std::ranges::count(coast.cells(), Ground::land), 1);
}

TEST(MapFile, GetsRoomyBasesThatShareTheSeaAndSettlementsInLikePairs) {
  const Scratch scratch;
  const Map map = load_map(scratch.write("isles.png", as_png(generate_map(5, 320).coast())));
  PerTeam<float> nearer{};
  map.coast().each_cell([&](Cell cell) {
    if (!map.is_land(centre_of(cell))) ++nearer[progress(map, Team::blue, centre_of(cell)) < 0.5F ? 0 : 1];
  });
  EXPECT_NEAR(nearer[0] / nearer[1], 1, 0.15);
  for (const Team team : teams)
    EXPECT_GT(map.clearance_m(map.base(team)), base_clearance_m + fairway_clearance_m);

  const std::span<const Vec2> sites = map.settlements();
  ASSERT_FALSE(sites.empty());
  const float apart_m = distance(map.base(Team::blue), map.base(Team::red));
  for (std::size_t id = 0; id + 1 < sites.size(); id += 2) {
    EXPECT_TRUE(map.is_land(sites[id]) && map.is_land(sites[id + 1]));
    EXPECT_NEAR(distance(sites[id], map.base(Team::blue)), distance(sites[id + 1], map.base(Team::red)),
                apart_m / 3);
  }
}

TEST(MapFile, WithRoomForOnlyOneSettlementHasNone) {
  Coast coast(256, 256);
  coast.each_cell([&](Cell cell) {
    if (within(centre_of(cell), {1024, 1024}, 120)) coast[cell] = Ground::land;
  });
  const Scratch scratch;
  EXPECT_TRUE(load_map(scratch.write("isle.png", as_png(coast))).settlements().empty());
}

TEST(GeneratedMap, GrowsWithTheTeamsAndHasMoreSettlementsEachWithItsOwnName) {
  for (const auto& [team_size, cells, settlements] : {std::tuple(1, 256, 2U), {4, 512, 6U}, {32, 1024, 8U}}) {
    EXPECT_EQ(default_map_cells(team_size), cells);
    const Map map = generate_map(1, cells);
    std::set<std::string_view> names;
    for (std::size_t id = 0; id < map.settlements().size(); ++id)
      names.insert(settlement_name(map, static_cast<SiteId>(id)));
    EXPECT_EQ(names.size(), settlements);
  }
}

TEST(GeneratedMap, HasHillsThatFavourNeitherSide) {
  const Map map = generate_map(2, 256);
  float highest_m = 0;
  map.coast().each_cell([&](Cell cell) {
    highest_m = std::max(highest_m, map.height_m(centre_of(cell)));
    if (cell.x % 255 == 0 || cell.y % 255 == 0) return;
    ASSERT_NEAR(map.height_m(centre_of(cell)), map.height_m(map.size_m() - centre_of(cell)), 0.1);
  });
  EXPECT_GT(highest_m, 20);
}

TEST(Chart, HasLettersFromWestToEastAndNumbersFromNorthToSouth) {
  const auto nav_map = draw_nav_map();
  EXPECT_STREQ(quadrant_name(nav_map->map(), {4000, 600}).data(), "H2");
  EXPECT_STREQ(quadrant_name(nav_map->map(), {-50, 9000}).data(), "A8");
}

TEST(Shore, OpenWaterKeepsItsMarginAndEndsAtTheEdgeOfTheMap) {
  const auto nav_map = draw_nav_map({{mid_sea, mid_sea + Vec2{100, 100}}});
  const Map& map = nav_map->map();
  EXPECT_TRUE(map.open_water(mid_sea + Vec2{-300, -40}, mid_sea + Vec2{300, -40}, 30));
  EXPECT_FALSE(map.open_water(mid_sea + Vec2{-300, -40}, mid_sea + Vec2{300, -40}, 50));
  EXPECT_FALSE(map.open_water({100, 1000}, {-1, 1000}));
}

TEST(NavMap, RoutesGoRoundABaseAndGiveAHeadlandSeaRoom) {
  const auto nav_map = draw_nav_map({{mid_sea - Vec2{30, 900}, mid_sea + Vec2{30, 0}}});
  Navigator navigator(*nav_map);
  std::vector<Vec2> route;
  const Vec2 base = nav_map->map().base(Team::blue);
  Vec2 from = base - Vec2{300, 0};
  navigator.plan(from, base + Vec2{300, 0}, route);
  for (const Vec2 to : route) {
    EXPECT_GT(distance(base, nearest_point({from, to}, base)), base_clearance_m - fairway_cell_m);
    from = to;
  }

  navigator.plan(mid_sea - Vec2{200, 300}, mid_sea + Vec2{200, -300}, route);
  ASSERT_GT(route.size(), 1);
  for (const Vec2 corner : route) EXPECT_GT(nav_map->map().shore_m(corner), fairway_clearance_m + cell_m);
}

TEST(NavMap, HasNoBerthNearTheEnemyEvenWhenThereAreTooFew) {
  Coast channel(160, 128);
  channel.each_cell(
      [&](Cell cell) { channel[cell] = std::abs(cell.y - 64) < 25 ? Ground::water : Ground::land; });
  const NavMap nav_map(Map(channel, {Vec2{200, 512}, Vec2{1080, 512}}, 1));
  ASSERT_THAT(nav_map.largest_team(), testing::AllOf(testing::Gt(0), testing::Lt(max_team_size)));
  for (const Team team : teams) {
    for (const Motion& berth : nav_map.berths(team))
      EXPECT_LT(progress(nav_map.map(), team, berth.position), 0.5F);
  }
}

}  // namespace
}  // namespace ironwake::server
