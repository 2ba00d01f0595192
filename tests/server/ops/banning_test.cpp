// Kicking and banning on a running server, and what becomes of the operator's file.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/ops/json.hpp"
#include "server/ops/subject.hpp"
#include "tests/server/ops/server_process.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

class Banning : public testing::Test {
 protected:
  [[nodiscard]] std::string text_of(std::string_view name) const { return read_file(folder / name, 1 << 16); }

  Scratch folder;
};

TEST_F(Banning, TakesAnAddressInAnyPrintedForm) {
  const ServerProcess server(folder);
  for (const char* address :
       {"2001:db8:1:2::", "2001:db8:1:2::9", "[2001:db8:1:2::9]", "[2001:db8:1:2::9]:5000"}) {
    EXPECT_THAT(server.admin({"ban", address}).output, HasSubstr("Banned 2001:db8:1:2::/64 forever"));
    EXPECT_EQ(server.admin({"unban", address}).output, "Lifted the ban on 2001:db8:1:2::/64\n");
  }
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  EXPECT_THAT(server.admin({"ban", "[::ffff:127.0.0.1]:5000"}).output, HasSubstr("players removed: 1"));
}

TEST_F(Banning, NeverShortensABanAndSaysWhenItLengthensOne) {
  const ServerProcess server(folder);
  ASSERT_EQ(server.admin({"ban", "203.0.113.9", "--for", "1h", "--reason", "Ramming"}).code, 0);
  EXPECT_THAT(server.admin({"ban", "203.0.113.9"}).output, HasSubstr("forever (it was banned until 2"));
  const Exit shorter = server.admin({"ban", "203.0.113.9", "--for", "1h"});
  EXPECT_EQ(shorter.code, 2);
  EXPECT_THAT(shorter.output, HasSubstr("first run `admin unban 203.0.113.9`"));
  EXPECT_THAT(text_of("bans.txt"), testing::EndsWith(".\n203.0.113.9 forever Ramming\n"));
}

TEST_F(Banning, AsksWhetherANumberIsAnIdOrAName) {
  const ServerProcess server(folder);
  Guest two(server, "2");
  ASSERT_TRUE(two.is_seated());
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  const Exit unclear = server.admin({"kick", "2"});
  EXPECT_EQ(unclear.code, 2);
  EXPECT_THAT(unclear.output, AllOf(HasSubstr(R"(--id 1 for "2")"), HasSubstr(R"(--id 2 for "Ada")")));
  EXPECT_THAT(server.admin({"kick", "--name", "2"}).output, HasSubstr(R"(Kicked "2" (id 1))"));
  EXPECT_THAT(server.admin({"kick", "--id", "2"}).output, HasSubstr(R"(Kicked "Ada" (id 2))"));
}

TEST_F(Banning, TakesAnyName) {
  const ServerProcess server(folder);
  for (const Arguments& name : std::vector<Arguments>{{"Mr.Bottle"},
                                                      {"a/b:c"},
                                                      {"[Navy]"},
                                                      {"Bob", "[a,b]", "status"},
                                                      {"007"},
                                                      {"status"},
                                                      {"--name=--for"},
                                                      {"--", "-x-"}}) {
    std::string whole = name[0] == "--" ? name[1] : fmt::to_string(fmt::join(name, " "));
    if (whole.starts_with("--name=")) whole.erase(0, whole.find('=') + 1);
    Guest guest(server, whole);
    ASSERT_TRUE(guest.is_seated());
    Arguments command{"ban"};
    command.insert(command.end(), name.begin(), name.end());
    ASSERT_EQ(server.admin(command).output, "Banned 127.0.0.1 forever; players removed: 1\n") << whole;
    EXPECT_THAT(guest.parting_words(), HasSubstr("You are banned"));
    ASSERT_EQ(server.admin({"unban", "127.0.0.1"}).code, 0);
  }
}

TEST_F(Banning, ReachesSomeoneWhoHasLeftByTheIdOrNameInTheLog) {
  const ServerProcess server(folder);
  {
    Guest first(server, "Ada");
    ASSERT_TRUE(first.is_seated());
    ASSERT_TRUE(Guest(server, "Ada").is_seated());
    EXPECT_EQ(server.process.line_after(R"("Ada 2" (id 2) joined match 1 from )"), "127.0.0.1");
    EXPECT_EQ(server.process.line_after(R"("Ada 2" (id 2) left match 1: )"), "quit");
    EXPECT_EQ(Json::parse(server.admin({"recent", "--json"}).output)["name"], "Ada 2");
  }
  EXPECT_EQ(server.process.line_after(R"("Ada" (id 1) left match 1: )"), "quit");
  for (const char* who : {"2", "ada 2"}) {
    EXPECT_EQ(server.admin({"ban", who}).output, "Banned 127.0.0.1 forever; players removed: 0\n");
    EXPECT_EQ(server.admin({"unban", "127.0.0.1"}).code, 0);
  }
}

TEST(BanSubject, ThatFitsSeveralAddressesListsTheChoices) {
  const auto listing = [] {
    return ServerListing{
        .players = {{.id = 5, .name = "Ada", .address = "203.0.113.5"},
                    {.id = 6, .name = "203.0.113.5", .address = "203.0.113.6"}},
        .recent = {{.id = 4, .name = "Bob", .address = "2001:db8::4"},
                   {.id = 3, .name = "Bob", .address = "2001:db8::3"},
                   {.id = 2, .name = "ADA", .address = "203.0.113.2", .left = std::chrono::sys_seconds()}}};
  };
  EXPECT_THAT(
      complaint([&] { range_to_ban(listing, {"ada"}); }),
      AllOf(HasSubstr("--id 5 for"), HasSubstr(R"(--id 2 for "ADA", from 203.0.113.2, who has left)")));
  EXPECT_THAT(complaint([&] { range_to_ban(listing, {"203.0.113.5"}); }),
              AllOf(HasSubstr("--address 203.0.113.5"), HasSubstr("--id 6 for")));
  EXPECT_EQ(range_to_ban(listing, {"203.0.113.5", "name"}).text(), "203.0.113.6");
  EXPECT_EQ(range_to_ban(listing, {"203.0.113.5", "address"}).text(), "203.0.113.5");
  EXPECT_EQ(range_to_ban(listing, {"Bob"}).text(), "2001:db8::/64");
}

TEST_F(Banning, HoldsWhenItCannotBeSavedAndIsSavedOnceItCanBe) {
  folder.write("lists", "a file where the folder should be");
  const ServerProcess server(folder, {"IRONWAKE_BAN_FILE=" + (folder / "lists/bans.txt").string()});
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  const Exit unsaved = server.admin({"ban", "Ada"});
  EXPECT_EQ(unsaved.code, 1);
  ASSERT_THAT(unsaved.output, AllOf(HasSubstr("players removed: 1. This is not saved"),
                                    HasSubstr("add this line there: 127.0.0.1 forever")));
  EXPECT_THAT(ada.parting_words(), HasSubstr("You are banned"));
  EXPECT_THAT(server.admin({"reload"}).output, HasSubstr("still not saved: 1"));
  EXPECT_THAT(Guest(server, "Ada").parting_words(), HasSubstr("You are banned"));

  remove(folder / "lists");
  EXPECT_EQ(server.admin({"reload"}).code, 0);
  EXPECT_THAT(text_of("lists/bans.txt"), HasSubstr("\n127.0.0.1 forever\n"));
}

TEST_F(Banning, SaysHowToMendAFileThatIsMountedByItself) {
  if (Process({"unshare", "-rm", "true"}).finish() != 0)
    GTEST_SKIP() << "this user cannot make a mount namespace";
  Process server({"AGONES_SDK_HTTP_PORT=", "unshare", "-rm", "sh", "-c",
                  R"(mount --bind "$0" "$0" && exec "$@")", folder.write("bans.txt", ""), IRONWAKE_SERVER,
                  "--bind", "127.0.0.1", "--port", "0", "--http", "off", "--team-size", "1", "--state-dir",
                  folder.path()});
  const std::string socket = server.line_after("The admin socket is ");
  EXPECT_THAT(run_server_tool({"admin", "--admin-socket", socket, "ban", "203.0.113.9"}).output,
              HasSubstr("mounted by itself; mount its folder instead"));
  EXPECT_THAT(run_server_tool({"admin", "--admin-socket", socket, "bans"}).output, HasSubstr("203.0.113.9"));
}

TEST_F(Banning, ChangesOnlyItsOwnLinesOfTheOperatorsFile) {
  const std::string start = "\xEF\xBB\xBF# Pests\r\n\r\n 203.0.113.7/24\tFOREVER  two words\r\n";
  const std::string end = "# Served\r\n192.0.2.1 2020-01-01T00:00:00Z\r\n192.0.2.2";
  const auto kept =
      folder.write("kept/list", start + "198.51.100.1 2999-01-01T00:00:00Z\r\n198.51.100.2\r\n" + end);
  const auto mode = std::filesystem::perms(0664);
  permissions(kept, mode);
  create_symlink(kept, folder / "bans.txt");
  const ServerProcess server(folder);
  for (const Arguments& command :
       {Arguments{"ban", "198.51.100.1"}, {"unban", "198.51.100.2"}, {"ban", "198.51.100.3"}})
    EXPECT_EQ(server.admin(command).code, 0);
  EXPECT_EQ(text_of("kept/list"), start + "198.51.100.1 forever\r\n" + end + "\r\n198.51.100.3 forever\r\n");
  EXPECT_TRUE(is_symlink(folder / "bans.txt"));
  EXPECT_EQ(status(kept).permissions(), mode);
}

TEST_F(Banning, FollowsAListThatIsSwappedAsKubernetesSwapsAConfigMap) {
  const auto publish = [&](const std::string& version, std::string_view text) {
    folder.write(version + "/bans.txt", text);
    std::filesystem::create_symlink(version, folder / "..next");
    rename(folder / "..next", folder / "..data");
  };
  std::filesystem::create_symlink("..data/bans.txt", folder / "bans.txt");
  const ServerProcess server(folder);
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  publish("..1", "127.0.0.1 forever Ramming");
  ASSERT_EQ(ada.parting_words(), "You are banned from this server: Ramming");
  publish("..2", "127.0.0.1 for ever");
  EXPECT_THAT(server.process.line_after("Kept the old bans. "), HasSubstr("bans.txt:1: "));
  EXPECT_THAT(Guest(server, "Ada").parting_words(), HasSubstr("You are banned"));
  publish("..3", "");
  EXPECT_EQ(server.process.line_after("bans added: 0, lifted: 1, players removed: "), "0");
  EXPECT_TRUE(Guest(server, "Ada").is_seated());
}

}  // namespace
}  // namespace ironwake::server
