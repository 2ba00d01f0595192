// Who gets into a real server, and where: keys, passwords, seats that are kept, and room codes.
#include <list>

#include <gmock/gmock.h>

#include "server/net/server_metrics.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

bool sees(TestPlayer& visitor, const std::string& name) {
  const std::vector<Commander>& commanders = visitor.connection.session().roster().commanders;
  return std::ranges::find(commanders, name, &Commander::name) != commanders.end();
}

TEST(Access, APasswordIsSentOnlyToAKeyThatWasAccepted) {
  ServerSettings settings = on_loopback();
  settings.password = "sesame";
  const Server server(settings);
  EXPECT_TRUE(query_server(address_of(server)).has_password);
  UdpNetwork network;
  const auto outcome = [&](const Credentials& credentials) {
    TestPlayer visitor(network, address_of(server), {}, credentials);
    visitor.plays(network);
    EXPECT_EQ(visitor.connection.server_key(), server.key());
    return std::pair(visitor.connection.obstacle(), visitor.connection.failure());
  };
  using testing::HasSubstr;
  using testing::Pair;
  EXPECT_THAT(outcome({.password = "sesame"}), Pair(Obstacle::password, "This server needs a password."));
  EXPECT_THAT(outcome({"", server.key(), "sesam"}),
              Pair(Obstacle::password, "That is not this server's password."));
  EXPECT_THAT(outcome({"", Server(on_loopback()).key(), "sesame"}),
              Pair(Obstacle::changed_key, HasSubstr("another key")));
  EXPECT_THAT(outcome({"", server.key(), "sesame"}), Pair(Obstacle::none, ""));
}

TEST(Access, ASeatGoesBackToItsPlayerAfterACrashAndToNobodyElse) {
  ServerSettings settings = on_loopback();
  settings.max_matches = 1;
  const Server server(settings);
  UdpNetwork network;
  TestPlayer other(network, address_of(server), {"Bo"});
  ASSERT_TRUE(other.plays(network));
  Relay relay(server.port());
  std::optional<TestPlayer> crashing(std::in_place, network, relay.address(), JoinOptions{"Ada"},
                                     Credentials{"hers"});
  ASSERT_TRUE(crashing->plays(network));
  const SeatId seat = crashing->seat();
  relay.set_quality({.loss = 1});
  crashing.reset();

  TestPlayer impostor(network, address_of(server), {"Ada"}, {"a guess"});
  EXPECT_FALSE(impostor.plays(network));
  EXPECT_EQ(impostor.connection.failure(), "The server is full.");
  TestPlayer back(network, address_of(server), {"Ada"}, {"hers"});
  ASSERT_TRUE(back.plays(network));
  EXPECT_EQ(back.seat(), seat);
}

TEST(Access, APlayerWhoQuitsAndComesBackFindsTheSameMatchAndShips) {
  const Server server(on_loopback(2));
  UdpNetwork network;
  std::list<TestPlayer> visitors;
  const auto join = [&](const std::string& name) -> TestPlayer& {
    EXPECT_TRUE(visitors.emplace_back(network, address_of(server), JoinOptions{name}, Credentials{name})
                    .plays(network));
    return visitors.back();
  };
  for (const char* name : {"A", "B", "C", "D", "E", "F"}) join(name);
  const SeatId seat = join("G").seat();
  // That leaves a seat free in the first match, which is the fuller, and a lower seat free on G's side.
  visitors.pop_back();
  visitors.erase(std::next(visitors.begin(), 4));
  visitors.pop_front();
  ASSERT_TRUE(run_until(network, [&] { return query_server(address_of(server)).players == 4; }));
  TestPlayer& back = join("G");
  EXPECT_EQ(back.seat(), seat);
  EXPECT_TRUE(sees(back, "F"));
}

TEST(Access, FriendsWithARoomCodeShareAMatchAndASideThatStrangersLeaveThem) {
  const Server server(on_loopback(2));
  UdpNetwork network;
  std::list<TestPlayer> visitors;
  const auto join = [&](const JoinOptions& joining) -> TestPlayer& {
    visitors.emplace_back(network, address_of(server), joining).plays(network);
    return visitors.back();
  };
  join({"Stranger"});
  TestPlayer& first = join({.name = "First", .room_code = "Zoë's gulls"});
  for (int count = 0; count < 4; ++count) EXPECT_FALSE(sees(join({}), "First"));
  TestPlayer& second = join({.name = "Second", .room_code = " ZOË'S-GULLS"});
  EXPECT_TRUE(sees(second, "First"));
  EXPECT_EQ(team_of(second.seat()), team_of(first.seat()));
  TestPlayer watcher(network, address_of(server),
                     {.name = "W", .side = Team::blue, .watch = true, .room_code = "zoë's gulls"});
  ClientSession& host = first.connection.session();
  ASSERT_TRUE(run_until(network, [&] { return !host.roster().watchers.empty(); }));
  host.send(ShareView{"W", true});
  EXPECT_TRUE(watcher.plays(network) && sees(watcher, "Second"));

  for (int count = 0; count < 2; ++count)
    EXPECT_NE(team_of(join({.room_code = "zoë's gulls"}).seat()), team_of(first.seat()));
  EXPECT_EQ(join({.room_code = "zoë's gulls"}).connection.failure(),
            "The match with that room code is full.");
  EXPECT_EQ(join({.watch = true, .room_code = "terns"}).connection.failure(),
            "Nobody is playing with that room code.");
}

TEST(Access, APlayerWhoseSeatWasTakenMeanwhileGetsAnotherOnThatSide) {
  const Server server(on_loopback(3));
  UdpNetwork network;
  TestPlayer other(network, address_of(server), {"Bo", Team::red});
  std::optional<TestPlayer> first(std::in_place, network, address_of(server), JoinOptions{"Ada", Team::blue},
                                  Credentials{"hers"});
  ASSERT_TRUE(other.plays(network) && first->plays(network));
  const SeatId seat = first->seat();
  first.reset();
  ASSERT_TRUE(run_until(network, [&] { return server.metrics()->occupancy().seated == 1; }));
  TestPlayer taker(network, address_of(server), {"Cy", Team::blue});
  ASSERT_TRUE(taker.plays(network));
  ASSERT_EQ(taker.seat(), seat);

  TestPlayer back(network, address_of(server), {"Ada"}, {"hers"});
  ASSERT_TRUE(back.plays(network));
  EXPECT_NE(back.seat(), seat);
  EXPECT_EQ(team_of(back.seat()), Team::blue);
}

TEST(Access, ANewPasswordLocksOutNobodyWhoHasASeat) {
  ServerSettings settings = on_loopback();
  Server server(settings);
  UdpNetwork network;
  TestPlayer seated(network, address_of(server), {"Ada"}, {"hers"});
  ASSERT_TRUE(seated.plays(network));
  settings.password = "sesame";
  server.reload(settings);
  EXPECT_FALSE(TestPlayer(network, address_of(server)).plays(network));
  EXPECT_TRUE(TestPlayer(network, address_of(server), {"Ada"}, {"hers"}).plays(network));
}

TEST(Access, FriendsWhoCannotOpenAMatchGetTheEmptiestAndTheirCodeLeavesWithThem) {
  ServerSettings settings = on_loopback(2);
  settings.max_matches = 2;
  const Server server(settings);
  UdpNetwork network;
  std::list<TestPlayer> visitors;
  const auto join = [&](const JoinOptions& joining) -> TestPlayer& {
    visitors.emplace_back(network, address_of(server), joining).plays(network);
    return visitors.back();
  };
  const auto seated = [&](int count) {
    return run_until(network, [&] { return server.metrics()->occupancy().seated == count; });
  };
  for (const char* name : {"A", "B", "C", "D", "E"}) join({name});
  visitors.pop_front();
  ASSERT_TRUE(seated(4));
  EXPECT_TRUE(sees(join({.room_code = "gulls"}), "E"));
  visitors.pop_back();
  ASSERT_TRUE(seated(4));
  EXPECT_EQ(join({.side = Team::blue, .watch = true, .room_code = "gulls"}).connection.failure(),
            "Nobody is playing with that room code.");
}

TEST(ServerQuery, ListsWhatAnswersAndSaysWhyTheRestDoNot) {
  const Server server(on_loopback(3));
  const Address closed = address_of(Server(on_loopback()));
  const Relay slow(server.port(), {std::chrono::milliseconds(120)});
  UdpNetwork network;
  const std::unique_ptr<ServerQuery> query = network.make_query();
  for (const Address& address : {slow.address(), closed, slow.address()}) query->ask(address);
  ASSERT_EQ(query->listings().size(), 2U);
  ASSERT_TRUE(run_until(
      network, [&] { return query->listings()[0].status && !query->listings()[1].failure.empty(); }));
  EXPECT_EQ(query->listings()[0].status->team_size, 3U);
  EXPECT_GE(query->listings()[0].status->round_trip, std::chrono::milliseconds(100));
  EXPECT_THAT(query->listings()[1].failure, testing::HasSubstr("no server is running"));
}

}  // namespace
}  // namespace ironwake::server
