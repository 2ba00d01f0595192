// Known servers, identities, the browser and visits, against real servers on loopback.
#include <thread>

#include <gmock/gmock.h>

#include "client/app/launcher.hpp"
#include "client/app/screen_flow.hpp"
#include "server/net/server.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using namespace server;
using namespace std::chrono_literals;
using std::filesystem::perms;
using testing::HasSubstr;

std::string key_of_all(char digit) { return std::string(64, digit); }
std::string text_in(const std::filesystem::path& file) { return read_file(file, 1U << 20U); }

TEST(ModelFolder, IsThatOfTheModIfItHasOne) {
  const Scratch mod;
  LaunchOptions options;
  const std::filesystem::path own = model_folder(options);
  options.data_dir = mod.path();
  EXPECT_EQ(model_folder(options), own);
  create_directory(mod / "models");
  EXPECT_EQ(model_folder(options), mod / "models");
}

TEST(AddressBook, KeepsAKeyUntilAnotherIsTrusted) {
  const Scratch home;
  AddressBook book(home / "new/servers.toml");
  book.note_visit({"Play.Example"}, R"(The "Reef")", key_of_all('a'));
  book.note_visit({"play.example"}, "The Reef", key_of_all('b'));
  book.hide({"play.example"});
  EXPECT_EQ(AddressBook(home / "new/servers.toml").key_of({"PLAY.example"}), key_of_all('a'));
  EXPECT_EQ(book.key_of({"play.example", 7778}), "");
  book.trust({"play.example"}, key_of_all('b'));
  EXPECT_EQ(book.key_of({"play.example"}), key_of_all('b'));
}

TEST(AddressBook, ListsTheLatestVisitsAndStillKnowsTheKeysOfEarlierOnes) {
  AddressBook book({});
  for (std::uint16_t port = 1; port <= 20; ++port) book.note_visit({"::1", port}, "", key_of_all('a'));
  const std::vector<KnownServer> known = book.servers();
  EXPECT_EQ(known.front().address.port, 20);
  EXPECT_EQ(std::ranges::count(known, true, &KnownServer::recent), AddressBook::most_recent);
  EXPECT_EQ(book.key_of({"::1", 1}), key_of_all('a'));
}

TEST(AddressBook, LosesNothingWhenTwoGamesWriteAtOnce) {
  const Scratch home;
  const auto add_ten = [&](const char* host) {
    AddressBook book(home / "servers.toml");
    for (std::uint16_t port = 1; port <= 10; ++port) book.set_favourite({host, port}, true);
  };
  std::thread other(add_ten, "one");
  add_ten("two");
  other.join();
  EXPECT_EQ(AddressBook(home / "servers.toml").servers().size(), 20);
}

TEST(AddressBook, ADamagedFileIsReportedAndLeftAlone) {
  const Scratch home;
  for (const std::string text : {"[[server]\n", "[[server]]\naddress = 'a'\nkey = 'abc'\n",
                                 "[[server]]\naddress = 'a b'\n", "[[server]]\naddress = 'a'\nkye = ''\n",
                                 "[[server]]\naddress = 'a'\n[[server]]\naddress = 'A:7777'\n"}) {
    AddressBook book(home.write("servers.toml", text));
    EXPECT_THAT(complaint([&] { book.note_visit({"b"}, "", key_of_all('a')); }),
                testing::ContainsRegex("servers.toml:[1-4]:"));
    EXPECT_EQ(text_in(home / "servers.toml"), text);
  }
}

TEST(AddressBook, RefusesAnAddressThatWouldDamageIt) {
  const Scratch home;
  AddressBook book(home / "servers.toml");
  for (const char* typed : {"a]:b:c", "[[a]", "[[a]:1"}) {
    const Address address = parse_address(typed);
    EXPECT_NE(complaint([&] { book.set_favourite(address, true); }), "") << typed;
  }
  EXPECT_TRUE(book.servers().empty());
}

TEST(Identity, TwoGamesNeverShareOneAndARestartedGameGetsItsOwnBack) {
  const Scratch home;
  std::optional<Identity> first(home.path());
  std::optional<Identity> second(home.path());
  const std::string first_secret = first->secret();
  const std::string second_secret = second->secret();
  EXPECT_NE(first_secret, second_secret);
  EXPECT_EQ(status(home / "player-1.secret").permissions(), perms::owner_read | perms::owner_write);

  second->enter({{"::1", 9}, "The Reef", "salty gull"});
  first.reset();
  second.emplace(home.path());
  EXPECT_EQ(second->secret(), second_secret) << "although the first is free as well";
  ASSERT_TRUE(second->unfinished());
  EXPECT_EQ(second->unfinished()->address, (Address{"::1", 9}));
  EXPECT_EQ(second->unfinished()->room_code, "salty gull");
  EXPECT_EQ(first.emplace(home.path()).secret(), first_secret);
  EXPECT_FALSE(first->unfinished());
}

TEST(Identity, OffersNoMatchThatWasLeftOrIsLongOver) {
  const Scratch home;
  std::optional<Identity> game(home.path());
  game->enter({{"a"}});
  game->leave();
  EXPECT_FALSE(game.emplace(home.path()).unfinished());
  game->enter({{"a"}});
  last_write_time(home / "player-1.match",
                  last_write_time(home / "player-1.match") - Identity::match_kept - 1min);
  EXPECT_FALSE(game.emplace(home.path()).unfinished());
}

TEST(Identity, LastsForOneRunWhereItCannotBeKept) {
  const Scratch home;
  const Identity one(home.write("file", "") / "players");
  EXPECT_NE(one.fault(), "");
  EXPECT_NE(one.secret(), Identity(home / "file/players").secret());
}

class Online : public testing::Test {
 protected:
  /// Has a new key each time, unless it is given a file for it, on the same port.
  void serve(const std::string& password = {}, const std::filesystem::path& key_file = {}) {
    server.emplace(ServerSettings{.name = "The Reef",
                                  .bind = "127.0.0.1",
                                  .port = address.port,
                                  .team_size = 2,
                                  .map_cells = 256,
                                  .seed = 1,
                                  .password = password,
                                  .key_file = key_file});
    address.port = server->port();
  }

  bool wait_for(const std::function<bool()>& done) {
    for (const Time deadline = Clock::now() + 30s; Clock::now() < deadline;) {
      network.run_until(Clock::now() + 5ms);
      if (done()) return true;
    }
    return false;
  }

  void follow_to_the_end(JoinFlow& visit) {
    ASSERT_TRUE(wait_for([&] {
      visit.follow(game->connection(), Clock::now());
      return !game->failure().empty();
    }));
  }

  /// Returns whether it reached a match.
  bool call(JoinFlow& visit) {
    game.emplace(network, visit.address, visit.joining, visit.credentials());
    return wait_for([&] {
             visit.follow(game->connection(), Clock::now());
             return game->joined() || !game->failure().empty();
           }) &&
           game->joined();
  }

  Scratch home;
  AddressBook book{home / "servers.toml"};
  std::optional<Identity> identity{home / "players"};
  Address address{"127.0.0.1", 0};
  std::optional<Server> server;
  UdpNetwork network;
  std::optional<LiveMatch> game;
};

TEST_F(Online, AChangedKeyStopsTheVisitUntilThePlayerTrustsIt) {
  serve();
  JoinFlow first(book, *identity, address, {"Ada"});
  ASSERT_TRUE(call(first));
  const std::string old_key = server->key();
  EXPECT_EQ(book.key_of(address), old_key);

  serve();
  JoinFlow second(book, *identity, address, {"Ada"});
  ASSERT_FALSE(call(second));
  ASSERT_EQ(second.prompt.value().kind, JoinPrompt::Kind::changed_key);
  EXPECT_EQ(second.prompt->known_key, old_key);
  EXPECT_EQ(second.prompt->shown_key, server->key());
  EXPECT_EQ(book.key_of(address), old_key);
  second.accept();
  EXPECT_TRUE(call(second));
  EXPECT_EQ(book.key_of(address), server->key());
}

TEST_F(Online, APasswordGoesOnlyToTheKeyThatWasShownAndIsNeverSaved) {
  serve("open sesame");
  JoinFlow visit(book, *identity, address, {"Ada"});
  for (const char* typed : {"wrong", "open sesame"}) {
    ASSERT_FALSE(call(visit));
    ASSERT_EQ(visit.prompt.value().kind, JoinPrompt::Kind::password);
    EXPECT_EQ(visit.prompt->shown_key, server->key());
    visit.prompt->password = typed;
    visit.accept();
  }
  ASSERT_TRUE(call(visit));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path()))
    EXPECT_THAT(entry.is_regular_file() ? text_in(entry) : "", testing::Not(HasSubstr("sesame")));

  serve("open sesame");
  ASSERT_FALSE(call(visit));
  ASSERT_EQ(visit.prompt.value().kind, JoinPrompt::Kind::changed_key);
  visit.accept();
  EXPECT_FALSE(call(visit)) << "the new key must not be given the old password unasked";
  EXPECT_EQ(visit.prompt.value().kind, JoinPrompt::Kind::password);
}

TEST_F(Online, WithADamagedBookThePlayerIsAskedFirst) {
  serve();
  home.write("servers.toml", "[[server");
  JoinFlow visit(book, *identity, address, {"Ada"});
  ASSERT_EQ(visit.prompt.value().kind, JoinPrompt::Kind::unchecked);
  visit.accept();
  EXPECT_TRUE(call(visit));
  EXPECT_EQ(text_in(home / "servers.toml"), "[[server");
}

TEST_F(Online, ARestartedGameTakesBackTheSeatThatIsHeldForIt) {
  serve();
  std::optional<JoinFlow> visit(std::in_place, book, *identity, address,
                                JoinOptions{.name = "Ada", .side = Team::red});
  // This connection never says farewell, and so stands for a game that was killed.
  UdpNetwork frozen;
  Connection lost(frozen, address, visit->joining, visit->credentials());
  ASSERT_TRUE(wait_for([&] {
    frozen.run_until(Clock::now());
    visit->follow(lost, Clock::now());
    return lost.session().match_info() != nullptr;
  }));

  identity.emplace(home / "players");
  EXPECT_EQ(identity->unfinished().value().server_name, "The Reef");
  ASSERT_TRUE(call(visit.emplace(book, *identity, identity->unfinished()->address, JoinOptions{"Ada"})));
  EXPECT_EQ(game->session().match_info()->seat, lost.session().match_info()->seat);
  visit->leave();
  EXPECT_FALSE(identity->unfinished());
}

TEST_F(Online, AServerThatShutsDownIsWaitedForUntilItIsBack) {
  serve({}, home / "key");
  JoinFlow visit(book, *identity, address, {"Ada"});
  ASSERT_TRUE(call(visit));
  server.reset();
  follow_to_the_end(visit);
  const Time ends = visit.reconnect_wait.value().ends;
  EXPECT_TRUE(identity->unfinished());

  EXPECT_FALSE(call(visit));
  serve({}, home / "key");
  server->drain();
  EXPECT_FALSE(call(visit));
  EXPECT_EQ(visit.reconnect_wait.value().ends, ends) << "failed calls must not prolong the wait";
  serve({}, home / "key");
  EXPECT_TRUE(call(visit));
  EXPECT_FALSE(visit.reconnect_wait);
}

TEST_F(Online, TheWaitForAServerEndsAfterAMinute) {
  for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
    setenv(folder, home.path().c_str(), 1);
  serve();
  ui::UiContext context;
  ScreenFlow flow({.server = address}, context);
  flow.begin();
  // The steward's clock stands still, so the wait is known to begin at this moment.
  const Time start = Clock::now();
  const auto tend_until = [&](bool playing) {
    return wait_for([&] {
      flow.wait_until(Clock::now() + 1ms);
      flow.update(start, 0);
      return playing == (flow.source() != nullptr && flow.source()->match_context() != nullptr);
    });
  };
  ASSERT_TRUE(tend_until(true));
  server.reset();
  ASSERT_TRUE(tend_until(false));
  flow.update(start + 59s, 0);
  EXPECT_TRUE(flow.source() != nullptr && !context.problem) << "it is still calling";
  flow.update(start + 60s, 0);
  EXPECT_THAT(context.problem.value().detail, HasSubstr("has not come back"));
  flow.update(start + 70s, 0);
  EXPECT_EQ(flow.source(), nullptr);
}

TEST_F(Online, AServerThatComesBackWithAnotherKeyEndsTheWaitWithAQuestion) {
  serve();
  JoinFlow visit(book, *identity, address, {"Ada"});
  ASSERT_TRUE(call(visit));
  server.reset();
  follow_to_the_end(visit);
  serve();
  EXPECT_FALSE(call(visit));
  EXPECT_TRUE(visit.prompt && !visit.reconnect_wait);
}

TEST_F(Online, APlayerWhoIsKickedOrNeverGotInDoesNotWait) {
  serve();
  JoinFlow visit(book, *identity, address, {"Ada"});
  ASSERT_TRUE(call(visit));
  server->kick(server->listing().players.at(0).id, "Mind your language.");
  follow_to_the_end(visit);
  EXPECT_FALSE(visit.reconnect_wait || identity->unfinished());

  server->drain();
  JoinFlow late(book, *identity, address, {"Ada"});
  EXPECT_FALSE(call(late) || late.reconnect_wait);
}

TEST_F(Online, AWatcherOfOneSideHasItsFogAndNoMatchToGoBackTo) {
  serve();
  JoinFlow visit(book, *identity, address, {.name = "Ada", .side = Team::red, .watch = true});
  ASSERT_TRUE(call(visit));
  game->advance(Clock::now());
  const Scene& scene = game->match_context()->match.scene;
  EXPECT_TRUE(scene.fogged);
  EXPECT_EQ(scene.lookouts.size(), 1 + 2 * ships_per_seat);
  EXPECT_FALSE(identity->unfinished());
}

TEST_F(Online, TheBrowserListsAServerOnceHoweverItIsKnown) {
  serve("locked");
  const Address gone{address.host, Server({.bind = address.host, .port = 0, .team_size = 1}).port()};
  book.note_visit(gone, "Gone", key_of_all('a'));
  ServerBrowser browser(network, book, {address});
  browser.refresh(Clock::now());
  ASSERT_TRUE(wait_for([&] { return browser.rows().size() == 2 && !browser.rows()[1].failure.empty(); }));
  EXPECT_TRUE(browser.rows()[0].on_lan);
  EXPECT_TRUE(browser.rows()[0].status.value().has_password);
  EXPECT_EQ(browser.rows()[1].server.name, "Gone");

  browser.hide(gone);
  browser.set_favourite({"localhost", address.port}, true);
  ASSERT_TRUE(wait_for([&] { return browser.rows().size() == 1; }));
  EXPECT_TRUE(browser.rows()[0].server.favourite && browser.rows()[0].on_lan);
  EXPECT_EQ(browser.rows()[0].server.name, "The Reef");
}

TEST(RoomCode, OneThatIsMadeUpFitsTheLimit) {
  for (int tries = 0; tries < 2000; ++tries) ASSERT_LE(make_up_room_code().size(), max_room_code_letters);
}

TEST(JoinOptions, TheCommandLinesNameGoesBeforeTheSavedOne) {
  EXPECT_EQ(joining_for(ui::AppCommand::join, {.preferences = {.name = "Bob"}, .given_name = "Ada"}, {}).name,
            "Ada");
}

TEST(JoinOptions, AWatcherSeesEverythingWhateverSideTheyLikeToPlay) {
  const ui::UiContext context{.preferences = {.side = Side::red}};
  EXPECT_EQ(joining_for(ui::AppCommand::join, context, {}).side, Team::red);
  EXPECT_EQ(joining_for(ui::AppCommand::watch, context, {}).side, std::nullopt);
  EXPECT_EQ(joining_for(ui::AppCommand::watch_server, context, {.side = Team::blue}).side, Team::blue);
}

}  // namespace
}  // namespace ironwake::client
