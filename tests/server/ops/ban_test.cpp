#include <csignal>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "server/ops/ban_list.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr Date today = std::chrono::sys_days(2030y / 1 / 31);

void add_ban(const std::filesystem::path& file, const Ban& ban) {
  edit_bans(file, today, std::array{BanEdit{ban.range, ban}});
}

TEST(AddressRange, HoldsWhatSharesItsPrefix) {
  const auto holds = [](const char* range, const char* address) {
    return AddressRange(range).holds(AddressRange(address));
  };
  EXPECT_TRUE(holds("203.0.113.77/26", "203.0.113.64"));
  EXPECT_TRUE(holds("203.0.113.77/26", "::ffff:203.0.113.127"));
  EXPECT_FALSE(holds("203.0.113.77/26", "203.0.113.128"));
  EXPECT_FALSE(holds("203.0.113.64", "203.0.113.64/26"));
  EXPECT_TRUE(holds("2001:DB8::/32", "2001:db8:ffff::1%eth0"));
  EXPECT_FALSE(holds("2001:db8::/33", "2001:db8:ffff::1"));
  EXPECT_FALSE(holds("::/0", "::ffff:203.0.113.1"));
  EXPECT_FALSE(holds("0.0.0.0/0", "::1"));
  EXPECT_EQ(AddressRange("::ffff:203.0.113.77/120").text(), "203.0.113.0/24");
}

TEST(AddressRange, RefusesWhatIsNotOne) {
  for (const char* text :
       {"", "Ada", "1.2.3", "1.2.3.4/", "1.2.3.4/33", "1.2.3.4/-1", "1.2.3.4:port", "[::1", "::/129"})
    EXPECT_NE(complaint([&] { AddressRange{text}; }), "") << text;
}

TEST(AddressRange, ReadsEveryFormInWhichAnAddressIsPrinted) {
  for (const char* text :
       {"203.0.113.9:51000", "::ffff:203.0.113.9", "[::ffff:203.0.113.9]:51000", "::FFFF:cb00:7109"})
    EXPECT_EQ(AddressRange::of_household(text).text(), "203.0.113.9") << text;
  for (const char* text :
       {"2001:db8:1:2::", "2001:db8:1:2:a:b:c:d", "[2001:db8:1:2::9]", "[2001:db8:1:2::9]:51000"})
    EXPECT_EQ(AddressRange::of_household(text).text(), "2001:db8:1:2::/64") << text;
  EXPECT_EQ(AddressRange::of_household("2001:db8::9/128").text(), "2001:db8::9");
  EXPECT_EQ(AddressRange::of_household("[fe80::9%eth0]:51000").text(), "fe80::9");
  EXPECT_EQ(AddressRange::of_household("::1").text(), "::1");
}

TEST(Ban, OnANetworkWrittenWithoutItsLengthHoldsTheWholeNetwork) {
  EXPECT_NE(in_words(ban_notice({{AddressRange("2001:db8:1:2::")}}, "2001:db8:1:2:a:b:c:d", today)), "");
  const AddressRange one("2001:db8:1:2::/128");
  EXPECT_EQ(AddressRange(one.text()), one);
  EXPECT_NE(in_words(ban_notice({{one}}, "2001:db8:1:2::", today)), "");
}

TEST(Ban, ThatLastsLongestIsTheOneThatThePlayerIsToldOf) {
  const BanList bans{{AddressRange("203.0.113.9"), today + 1h}, {AddressRange("203.0.113.0/24")}};
  EXPECT_EQ(in_words(ban_notice(bans, "203.0.113.9", today)), "You are banned from this server.");
}

TEST(Ban, LastsForTheSpanThatWasGiven) {
  const BanList bans{{AddressRange("203.0.113.0/24"), today + parse_span("36H"), "Ramming"}};
  EXPECT_EQ(in_words(ban_notice(bans, "203.0.113.9", today + 36h - 1s)),
            "You are banned from this server until 2030-02-01T12:00:00Z: Ramming");
  EXPECT_EQ(in_words(ban_notice(bans, "203.0.113.9", today + 36h)), "");
  EXPECT_EQ(in_words(ban_notice(bans, "203.0.114.9", today)), "");
  for (const char* text : {"", "7", "d", "0d", "-1d", "1.5h", "7 days", "99999999w"})
    EXPECT_NE(complaint([&] { parse_span(text); }), "") << text;
}

TEST(BanFile, KeepsWhatIsStillInForce) {
  const Scratch folder;
  add_ban(folder / "bans", {AddressRange("2001:db8::/48"), today + 1h, "Spam # 荒らし"});
  add_ban(folder / "bans", {AddressRange("203.0.113.1")});
  const BanList bans = read_bans(folder / "bans", today);
  ASSERT_EQ(bans.size(), 2U);
  EXPECT_EQ(bans[0].until, today + 1h);
  EXPECT_EQ(bans[0].reason, "Spam # 荒らし");
  EXPECT_EQ(read_bans(folder / "bans", today + 1h).size(), 1U);
}

TEST(BanFile, MayBeWrittenByHandAndIsNotOverwrittenWhenFaulty) {
  const Scratch folder;
  const std::string text = "\xEF\xBB\xBF# Pests\r\n\r\n 203.0.113.1\r\n203.0.113.2\tFOREVER two words\r\n";
  EXPECT_EQ(read_bans(folder.write("bans", text), today).at(1).reason, "two words");
  const auto file = folder.write("bans", text + "203.0.113.3 tomorrow");
  EXPECT_THAT(complaint([&] { add_ban(file, {AddressRange("::1")}); }), HasSubstr(R"(bans:5: "tomorrow")"));
  EXPECT_EQ(read_file(file, 1000), text + "203.0.113.3 tomorrow");
}

TEST(BanFile, HoldsTenThousandAndStaysReadableWhenOneMoreIsRefused) {
  const Scratch folder;
  std::string text;
  for (int ban = 0; ban < 10000; ++ban) text += "2001:db8::" + std::to_string(ban) + "\n";
  const auto file = folder.write("bans", text);
  EXPECT_THAT(complaint([&] { add_ban(file, {AddressRange("::1")}); }), HasSubstr("10000 bans already"));
  EXPECT_EQ(read_bans(file, today).size(), 10000U);
  EXPECT_THAT(complaint([&] { read_bans(folder.write("bans", text + "::1"), today); }),
              HasSubstr("bans:10001: "));
}

TEST(BanFile, SurvivesACrashInMidWrite) {
  const Scratch folder;
  add_ban(folder / "bans", {AddressRange("203.0.113.1")});
  const auto die_part_way = [&] {
    const rlimit twenty_bytes{20, 20};
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_FSIZE, &twenty_bytes);
    setrlimit(RLIMIT_CORE, &no_core);
    add_ban(folder / "bans", {AddressRange("203.0.113.2")});
  };
  EXPECT_EXIT(die_part_way(), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(read_bans(folder / "bans", today).size(), 1U);
  add_ban(folder / "bans", {AddressRange("203.0.113.3")});
  EXPECT_EQ(read_bans(folder / "bans", today).size(), 2U);
}

TEST(BanFile, LosesNothingWhenServersShareIt) {
  const Scratch folder;
  const auto ban_ten = [&](const std::string& block) {
    for (int host = 0; host < 10; ++host)
      add_ban(folder / "bans", {AddressRange(block + std::to_string(host))});
  };
  std::thread other(ban_ten, "203.0.113.");
  ban_ten("198.51.100.");
  other.join();
  EXPECT_EQ(read_bans(folder / "bans", today).size(), 20U);
}

}  // namespace
}  // namespace ironwake::server
