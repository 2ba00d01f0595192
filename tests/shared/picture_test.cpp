// Pictures of maps as people paint and save them.
#include <functional>

#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "shared/map/map.hpp"
#include "shared/map/map_file.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

using Rgba = std::array<std::uint8_t, 4>;
constexpr int side = 256;
constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba clear{};
constexpr Rgba navy{10, 30, 90, 255};
constexpr Rgba blue{32, 96, 192, 255};
constexpr Rgba sky{150, 210, 240, 255};
constexpr Rgba green{34, 139, 34, 255};
constexpr Rgba sand{225, 205, 150, 255};
constexpr Rgba grey(std::uint8_t level) { return {level, level, level, 255}; }

/// How many cells inland of four round islands a cell is. It is negative at sea.
float inland(Cell cell) { return 24 - distance(centre_of({cell.x % 128, cell.y % 128}, 1), {64, 64}); }

Rgba blend(Rgba from, Rgba to, float share) {
  for (std::size_t at = 0; at < from.size(); ++at)
    from[at] = static_cast<std::uint8_t>(std::lround(mix(from[at], to[at], std::clamp(share, 0.0F, 1.0F))));
  return from;
}

using Painter = std::function<Rgba(float inland_cells)>;

/// With anti-aliased edges.
Painter on(Rgba map, Rgba land) {
  return [=](float cells) { return blend(map, land, 0.5F + cells / 2); };
}

void append(void* out, void* bytes, int size) {
  static_cast<std::string*>(out)->append(static_cast<char*>(bytes), static_cast<std::size_t>(size));
}

Grid<Rgba> paint(const Painter& painter) {
  Grid<Rgba> pixels(side, side);
  pixels.each_cell([&](Cell cell) { pixels[cell] = painter(inland(cell)); });
  return pixels;
}

std::string png(const Painter& painter) {
  std::string file;
  stbi_write_png_to_func(append, &file, side, side, 4, paint(painter).cells().data(), 0);
  return file;
}

/// The cells, away from the very shore, that are not as inland() has them.
int mistakes(const std::string& file) {
  const Coast coast = parse_map(file, "isles.png").coast;
  int wrong = 0;
  coast.each_cell([&](Cell cell) {
    wrong += std::abs(inland(cell)) > 3 && (inland(cell) > 0) != (coast[cell] == Ground::land) ? 1 : 0;
  });
  return wrong;
}

const std::vector<std::pair<Rgba, Rgba>> seas_and_lands{
    {blue, green},  {sky, green},       {sky, sand},       {sky, white},       {sky, black},
    {blue, black},  {white, black},     {white, green},    {white, sand},      {white, blue},
    {black, green}, {black, grey(100)}, {grey(90), black}, {grey(160), white}, {black, white}};

TEST(Picture, IsReadAsItsAuthorMeantInAnyTwoColours) {
  for (const auto& pair : seas_and_lands)
    EXPECT_EQ(mistakes(png(on(pair.first, pair.second))), 0) << testing::PrintToString(pair);
  for (const Rgba land : {black, green, blue, white}) EXPECT_EQ(mistakes(png(on(clear, land))), 0);
}

TEST(Picture, MayBeAJpeg) {
  for (const auto& pair : seas_and_lands) {
    std::string file;
    stbi_write_jpg_to_func(append, &file, side, side, 4, paint(on(pair.first, pair.second)).cells().data(),
                           80);
    EXPECT_EQ(mistakes(file), 0) << testing::PrintToString(pair);
  }
}

TEST(Picture, MayHaveShallowsBeachesForestsAndRocks) {
  for (const Rgba shallows : {blue, sky}) {
    const auto painter = [&](float cells) {
      if (cells < 0) return cells < -12 ? navy : shallows;
      return cells < 5 ? sand : cells < 15 ? green : grey(90);
    };
    EXPECT_EQ(mistakes(png(painter)), 0);
  }
}

TEST(Picture, MayBeAHeightMapWithLowLand) {
  for (const Rgba peak : {grey(40), grey(140)})
    EXPECT_EQ(mistakes(png([&](float cells) { return blend(black, peak, cells / 24); })), 0);
}

/// Takes a grey PNG's rows as another kind of pixel. The reader does not verify checksums.
std::string relabelled(const std::vector<std::uint8_t>& bytes, int channels, char depth, char colour_type) {
  std::string file;
  stbi_write_png_to_func(append, &file, side, side, channels, bytes.data(), 0);
  constexpr std::size_t depth_at = 24;
  return file.replace(depth_at, 2, {depth, colour_type});
}

TEST(Picture, MayHaveSixteenBitsOrAPalette) {
  std::vector<std::uint8_t> metres;
  std::vector<std::uint8_t> indices;
  Coast(side, side).each_cell([&](Cell cell) {
    indices.push_back(inland(cell) > 0 ? 1 : 0);
    metres.insert(metres.end(), {0, static_cast<std::uint8_t>(std::max(0.0F, 5 * inland(cell)))});
  });
  EXPECT_EQ(mistakes(relabelled(metres, 2, 16, 0)), 0);
  constexpr std::size_t header_end = 33;
  const std::string blue_and_green = "\0\0\0\6PLTE\x20\x60\xC0\x22\x8B\x22\0\0\0\0"s;
  EXPECT_EQ(mistakes(relabelled(indices, 1, 8, 3).insert(header_end, blue_and_green)), 0);
}

TEST(Picture, WhoseLightPartsMakeAMapHasExactlyThoseAsLand) {
  const Painter hills = [](float cells) { return blend(black, white, 0.5F + cells / 48); };
  const Painter shallows = [](float cells) { return cells > 0 ? white : cells > -15 ? grey(90) : black; };
  const Painter black_deeps = [](float cells) { return cells > 0 ? sand : cells > -30 ? navy : black; };
  const Painter one_lake = [](float cells) { return cells > -45 ? black : white; };
  for (const Painter& painter : {on(black, white), on(navy, sand), on(navy, sky), on(clear, white),
                                 on(blue, white), on(green, sand), hills, shallows, black_deeps, one_lake}) {
    const Coast coast = parse_map(png(painter), "isles.png").coast;
    int changed = 0;
    coast.each_cell([&](Cell cell) {
      const Rgba pixel = painter(inland(cell));
      const bool light = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) / 256 >= 128 && pixel[3] >= 128;
      changed += light != (coast[cell] == Ground::land) ? 1 : 0;
    });
    EXPECT_EQ(changed, 0) << testing::PrintToString(std::pair(painter(-20), painter(20)));
  }
}

TEST(Picture, WithNoCoastIsRefusedUnlessItIsPlainOpenSea) {
  EXPECT_TRUE(parse_map(png(on(navy, navy)), "sea.png").coast == Coast(side, side));
  const std::string haze = png([](float cells) { return blend(black, grey(100), (cells + 66) / 90); });
  EXPECT_THAT(complaint([&] { parse_map(haze, "haze.png"); }),
              HasSubstr("haze.png: land cannot be told from water"));
}

TEST(FileOfAnotherFormat, IsRefusedByItsFormatsName) {
  std::string bmp;
  stbi_write_bmp_to_func(append, &bmp, side, side, 4, paint(on(blue, green)).cells().data());
  for (const auto& sample : {std::pair(bmp, "BMP"),
                             {"GIF89a\1\1", "GIF"},
                             {"RIFF\1\1\0\0WEBP"s, "WebP"},
                             {"<svg width='9'/>", "SVG"},
                             {"II*\0\x08"s, "TIFF"}}) {
    EXPECT_THAT(complaint([&] { parse_map(sample.first, "isles.png"); }),
                HasSubstr("format is "s + sample.second + "; a map must be a PNG"));
  }
  EXPECT_THAT(complaint([] { text_lines("{\\rtf1 do stop}", "a.tree"); }), HasSubstr("format is RTF"));
}

}  // namespace
}  // namespace ironwake::server
