#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "shared/core/angle.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/transport/address.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Angle, AgreesWithTheMathsLibraryAllTheWayRound) {
  for (std::uint32_t step = 0; step < 4096; ++step) {
    const Angle angle{step * 1048573U};
    const Vec2 along = direction(angle);
    ASSERT_NEAR(along.x, std::cos(angle.radians()), 1e-5);
    ASSERT_NEAR(along.y, std::sin(angle.radians()), 1e-5);
    ASSERT_LT(separation(bearing(along * 300), angle), radians(0.001F));
  }
}

TEST(Angle, TurnsTheShortWay) {
  EXPECT_NEAR(approach(Angle::from_degrees(170), Angle::from_degrees(-170), radians(5)).radians(),
              radians(175), 1e-5);
}

TEST(PlayersText, LosesWhatIsInvisibleAndKeepsWhatIsWritten) {
  EXPECT_EQ(plain_text("  Ca\u200Bpt\u00ADain\u202E \t Nemo\r\n", 20), "Captain Nemo");
  EXPECT_EQ(plain_text("\uFF21\uFF22 e\u0301", 20), "AB \u00E9");
  EXPECT_EQ(plain_text("\u3164\u2800\uFE0F", 20), "");
  EXPECT_EQ(plain_text("a\xFF\x1B[31m", 20), "a[31m");
  EXPECT_EQ(plain_text("Наварх Ναύαρχος %s {}", 30), "Наварх Ναύαρχος %s {}");
  EXPECT_EQ(plain_text("Наварх", 3), "Нав");
}

TEST(PlayersText, IsCleanAfterOnePassWhateverItWas) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    const std::string plain = plain_text(bytes, max_name_letters);
    RC_ASSERT(plain_text(plain, max_name_letters) == plain);
    RC_ASSERT(std::ranges::none_of(plain, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }));
  }));
}

TEST(Text, HasTheSameLinesHoweverItWasSaved) {
  for (const std::string_view text : {"a\n\nb\n", "a\r\n\r\nb",
                                      "\xEF\xBB\xBF"
                                      "a\r\rb\r"}) {
    EXPECT_THAT(text_lines(text, "f"), ElementsAre("a", "", "b"));
  }
  EXPECT_THAT(complaint([] {
                text_lines(
                    "\xFF\xFE"
                    "a",
                    "f");
              }),
              HasSubstr("f:1: the file is UTF-16"));
}

TEST(File, IsReadWholeOrRefusedWithTheCause) {
  const Scratch scratch;
  const auto path = scratch.write("deep/file", std::string(2000, 'x'));
  EXPECT_EQ(read_file(path, 2048).size(), 2000U);
  EXPECT_THAT(complaint([&] { read_file(path, 1024); }), HasSubstr("larger than the limit of 1 KiB"));
  EXPECT_THAT(complaint([&] { read_file(scratch.path() / "none", 1); }), HasSubstr("No such file"));
  EXPECT_THAT(complaint([&] { read_file(scratch.path(), 1); }), HasSubstr("Is a directory"));
}

TEST(Address, IsReadInEachForm) {
  EXPECT_EQ(to_string(parse_address(" example.org ")), "example.org:7777");
  EXPECT_EQ(to_string(parse_address("10.0.0.1:80")), "10.0.0.1:80");
  EXPECT_EQ(name_to_resolve(parse_address("LocalHost:80")), "");
  EXPECT_EQ(to_string(parse_address("::1")), "[::1]:7777");
  EXPECT_EQ(to_string(parse_address("[::1]:9")), "[::1]:9");
  for (const std::string_view bad : {"", ":80", "a:", "a:0", "a:65536", "a:8x", "[::1", "[::1]9", "a b"}) {
    EXPECT_THAT(complaint([&] { parse_address(bad); }), HasSubstr("is not a server address")) << bad;
  }
}

}  // namespace
}  // namespace ironwake::server
