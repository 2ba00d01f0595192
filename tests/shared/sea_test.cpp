#include <ranges>

#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "server/nav/base_sites.hpp"
#include "shared/sea/distance.hpp"
#include "shared/sea/generate.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake {
namespace {

using testing::HasSubstr;

TEST(Shore, DistanceIsExactOnRandomCoasts) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Coast coast(2 + static_cast<int>(random.below(24)), 2 + static_cast<int>(random.below(24)));
    const float land = square(random.fraction());
    for (Terrain& cell : coast.cells()) cell = random.chance(land) ? Terrain::land : Terrain::water;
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

TEST(Shore, OpenWaterAgreesWithWalkingTheLine) {
  const Sea sea = generate_sea(3, 256);
  Random random(1);
  int open = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec2 from{random.between(0, 2047), random.between(0, 2047)};
    const Vec2 to = sea.clamp(from + Vec2{random.between(-500, 500), random.between(-500, 500)});
    float least_m = 1000;
    for (int step = 0; step <= 500; ++step)
      least_m = std::min(least_m, sea.shore_m(mix(from, to, static_cast<float>(step) / 500)));
    if (std::abs(least_m) < cell_m * 0.75F) continue;
    ASSERT_EQ(sea.open_water(from, to), least_m > 0);
    open += least_m > 0 ? 1 : 0;
  }
  EXPECT_THAT(open, testing::AllOf(testing::Gt(300), testing::Lt(1700)));
}

/// How many separate stretches of fairway cross the line that is `along` of the way from one base to the
/// other.
int lanes_across(const Waters& waters, float along) {
  const Sea& sea = waters.sea();
  const Vec2 abeam = starboard(track(sea.base(Team::blue), sea.base(Team::red)));
  int lanes = 0;
  bool in_lane = false;
  for (int step = -1000; step < 1000; ++step) {
    const Vec2 at =
        mix(sea.base(Team::blue), sea.base(Team::red), along) + abeam * (static_cast<float>(step) * cell_m);
    lanes += waters.in_fairway(at) && !in_lane ? 1 : 0;
    in_lane = waters.in_fairway(at) || (in_lane && !sea.is_land(at));
  }
  return lanes;
}

TEST(GeneratedSea, IsSymmetricAndConnectedWithThreeLanesAndBerthsForItsTeams) {
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    const int cells = seed < 16 ? 256 : seed < 33 ? 512 : 1024;
    const Waters waters(generate_sea(seed, cells));
    const Coast& coast = waters.sea().coast();
    EXPECT_TRUE(std::ranges::equal(coast.cells(), coast.cells() | std::views::reverse)) << seed;
    EXPECT_LT(distance(waters.sea().base(Team::blue) + waters.sea().base(Team::red), waters.sea().size_m()),
              0.01F);
    Coast connected = coast;
    keep_largest_water(connected);
    EXPECT_TRUE(connected == coast) << seed;
    EXPECT_GE(waters.largest_team(), cells == 256 ? 16 : max_team_size) << seed;
    int lanes = 0;
    for (int step = 5; step <= 15; ++step)
      lanes = std::max(lanes, lanes_across(waters, static_cast<float>(step) / 20));
    EXPECT_GE(lanes, 3) << seed;
  }
}

TEST(GeneratedSea, DependsOnItsSeedAlone) {
  EXPECT_TRUE(generate_sea(7, 256).coast() == generate_sea(7, 256).coast());
  EXPECT_FALSE(generate_sea(7, 256).coast() == generate_sea(8, 256).coast());
}

TEST(GeneratedSea, StaysTheSameFromReleaseToReleaseBecauseMissionFilesNameSeeds) {
  const Sea sea = generate_sea(22, 512);
  std::uint64_t sum = 0;
  for (const Terrain cell : sea.coast().cells()) sum = scramble(sum + 1 + index(cell));
  EXPECT_EQ(sum, 16311219504744369162U);
  EXPECT_STREQ(quadrant_name(sea, sea.settlement(SiteId{5})).data(), "C3");
}

std::string as_png(const Coast& coast) {
  std::vector<unsigned char> pixels;
  for (const Terrain cell : coast.cells()) pixels.insert(pixels.end(), 3, cell == Terrain::land ? 200 : 40);
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<char*>(bytes), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &png, coast.width(), coast.height(), 3, pixels.data(), 0);
  return png;
}

std::string as_map(const Coast& coast) {
  std::string text = "type octile\nheight " + std::to_string(coast.height()) + "\nwidth " +
                     std::to_string(coast.width()) + "\nmap";
  coast.each_cell(
      [&](Cell cell) { (cell.x == 0 ? text += '\n' : text) += coast[cell] == Terrain::land ? '@' : '.'; });
  return text;
}

TEST(MapFile, GivesTheSameSeaFromEitherFormatWithBasesInConnectedWater) {
  const Scratch scratch;
  const Coast coast = generate_sea(4, 512).coast();
  const Sea from_png = load_sea(scratch.write("isles.PNG", as_png(coast)));
  const Waters waters(load_sea(scratch.write("isles.map", as_map(coast))));
  EXPECT_TRUE(from_png.coast() == coast);
  EXPECT_TRUE(waters.sea().coast() == coast);
  EXPECT_EQ(from_png.base(Team::red), waters.sea().base(Team::red));
  EXPECT_GT(distance(from_png.base(Team::blue), from_png.base(Team::red)), 1500);
  EXPECT_GE(waters.largest_team(), 8);
}

TEST(MapFile, ThatCannotBePlayedIsRefusedWithTheCause) {
  const Scratch scratch;
  const auto objection = [&](const std::string& bytes) {
    return complaint([&] { load_sea(scratch.write("bad", bytes)); });
  };
  const std::string png = as_png(generate_sea(4, 256).coast());
  EXPECT_THAT(objection(png.substr(0, png.size() / 2)), HasSubstr("the PNG is cut short"));
  EXPECT_THAT(objection(as_png(Coast(1025, 200))),
              HasSubstr("1025 x 200 cells, and each side must be from 128 to 1024"));
  EXPECT_THAT(objection(as_map(Coast(64, 64))), HasSubstr("64 x 64 cells"));
  EXPECT_THAT(objection(as_map(Coast(200, 200, Terrain::land))), HasSubstr("nowhere to put the bases"));

  Coast two_ponds(256, 128, Terrain::land);
  two_ponds.each_cell([&](Cell cell) {
    if (cell.x % 192 < 60 && cell.y < 60) two_ponds[cell] = Terrain::water;
  });
  EXPECT_THAT(objection(as_png(two_ponds)), HasSubstr("nowhere to put the bases"));
}

}  // namespace
}  // namespace ironwake
