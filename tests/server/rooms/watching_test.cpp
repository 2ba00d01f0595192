// Watching a match, and changing sides, must tell a commander nothing of use.
#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using Client = VirtualNetwork::Client;

ServerSettings short_delay() { return {.team_size = 2, .map_cells = 256, .seed = 1, .watch_delay_s = 12}; }

Client& join_from(VirtualNetwork& network, const std::string& address_group, const JoinOptions& joining,
                  LinkFaults link = {}) {
  Client& client = network.join(joining, link);
  client.address_group = address_group;
  network.run_for(1s);
  return client;
}

std::optional<Team> side(const Client& client) { return client.session.match_info()->side; }

/// A watcher of the commander's side, with their consent.
Client& invite(VirtualNetwork& network, Client& commander, const std::string& address_group) {
  Client& watcher = join_from(network, address_group, {.name = "W", .side = side(commander), .watch = true});
  commander.session.send(ShareView{"W", true});
  network.run_for(1s);
  return watcher;
}

TEST(Watching, EverythingIsShownTrulyButOnlyAfterTheDelay) {
  VirtualNetwork network(short_delay());
  Client& player = join_from(network, "here", {"A"});
  std::map<Tick, std::vector<Motion>> truth;
  const auto run = [&](Tick span) {
    for (; span > 0; --span) {
      network.run_for(tick_period);
      for (const Unit& ship : network.match().world().units)
        truth[network.match().world().tick].push_back(ship.contact.motion);
    }
  };
  run(ticks(19));
  Client& watcher = network.join({.watch = true}, {100ms, 20ms, 0.1F});
  int shown = 0;
  watcher.session.on_snapshot = [&](const Snapshot& snapshot, Time) {
    ++shown;
    ASSERT_LE(snapshot.view.tick, network.match().world().tick - ticks(12));
    for (const Contact& ship : snapshot.view.units) {
      if (snapshot.view.tick < ticks(30) && UnitLayout{2}.fleets().has(ship.id)) {
        ASSERT_TRUE(ship.afloat());
      }
      if (!ship.afloat()) continue;
      ASSERT_TRUE(
          within(ship.position(), truth.at(snapshot.view.tick)[index(ship.id)].position, ship_tolerance_m));
    }
  };
  std::vector<std::string> heard;
  watcher.session.on_notice = [&](const Notice& notice) {
    if (const auto* chat = std::get_if<Chat>(&notice)) heard.push_back(chat->text);
    if (std::holds_alternative<Ping>(notice)) heard.emplace_back("a ping");
  };
  player.session.send(Ping{PingKind::attack, {500, 500}});
  player.session.send(Chat{"Go north", true});
  player.session.send(Chat{"Good luck"});
  run(ticks(11));
  EXPECT_THAT(heard, testing::IsEmpty());
  run(ticks(80));
  EXPECT_THAT(heard, testing::ElementsAre("Good luck"));
  EXPECT_GT(shown, ticks(70));
  EXPECT_EQ(watcher.session.match_info()->delay_ticks, ticks(12));
}

TEST(Watching, TheGallerySeesAMatchToItsEndAndThenTheNext) {
  const Scratch data;
  std::string rules = load_rules().source;
  const std::size_t limit = rules.find("time_limit_s");
  data.write("rules.toml", rules.replace(limit, rules.find('\n', limit) - limit, "time_limit_s = 17"));
  ServerSettings settings = short_delay();
  settings.data_dir = data.path();
  VirtualNetwork network(settings);
  Client& player = join_from(network, "here", {"A"});
  Client& watcher = join_from(network, "there", {.watch = true});
  const auto first = watcher.session.match_info();
  Tick shown = 0;
  watcher.session.on_snapshot = [&](const Snapshot& snapshot, Time) { shown = snapshot.view.tick; };
  network.run_for(16s);
  player.session.send(Rematch{});
  for (Tick tick = 0; tick < ticks(60) && network.match().world().outcome; ++tick)
    network.run_for(tick_period);
  network.run_for(11900ms);
  EXPECT_EQ(watcher.session.match_info(), first);
  EXPECT_TRUE(watcher.session.outcome());
  network.run_for(2s);
  EXPECT_FALSE(watcher.session.outcome());
  EXPECT_EQ(watcher.session.match_info()->map, player.session.match_info()->map);
  EXPECT_NEAR(shown, network.match().world().tick - ticks(12), 1);
}

TEST(Watching, OneSideIsShownAtOnceWithItsFogAndItsPlayersAreTold) {
  VirtualNetwork network(short_delay());
  Client& player = join_from(network, "here", {"A", Team::blue});
  std::string told;
  player.session.on_notice = [&](const Notice& notice) {
    if (const auto* chat = std::get_if<Chat>(&notice); chat != nullptr && !chat->from) told = chat->text;
  };
  Client& watcher = invite(network, player, "there");
  EXPECT_EQ(told, "W is watching the blue fleet.");
  View theirs;
  View watched;
  player.session.on_snapshot = [&](const Snapshot& snapshot, Time) { theirs = snapshot.view; };
  watcher.session.on_snapshot = [&](const Snapshot& snapshot, Time) { watched = snapshot.view; };
  watcher.session.send(EditTree{"gunnery", "do stop"});
  watcher.session.send(Study{ship_of(SeatId{1}, 0)});
  network.run_for(2s);
  EXPECT_EQ(watched, theirs);
  EXPECT_FALSE(watched[ship_of(SeatId{1}, 0)].afloat());
  EXPECT_FALSE(watcher.session.insight());
  EXPECT_NE(network.match().setup().tree_sets[0]->sources.at("gunnery"), "do stop");
}

TEST(Watching, OneSideBringsItsTalkAndNotTheOthers) {
  VirtualNetwork network(short_delay());
  Client& blue = join_from(network, "here", {"A", Team::blue});
  Client& red = join_from(network, "afar", {"B", Team::red});
  std::vector<std::string> heard;
  invite(network, blue, "there").session.on_notice = [&](const Notice& notice) {
    if (const auto* chat = std::get_if<Chat>(&notice)) heard.push_back(chat->text);
  };
  blue.session.send(Chat{"Go north", true});
  red.session.send(Chat{"Go south", true});
  network.run_for(1s);
  EXPECT_THAT(heard,
              testing::AllOf(testing::Contains("Go north"), testing::Not(testing::Contains("Go south"))));
}

TEST(Watching, APlayersOwnGameShowsEverythingAtOnceOnlyToItsOwnMachine) {
  ServerSettings settings = short_delay();
  settings.embedded = true;
  VirtualNetwork network(settings);
  EXPECT_EQ(join_from(network, "home", {.watch = true}).session.match_info()->delay_ticks, 0);
  EXPECT_EQ(join_from(network, "there", {.watch = true}).session.match_info()->delay_ticks, ticks(12));
}

TEST(Watching, ASideIsShownLiveOnlyOnceOneOfItsOwnCommandersAgrees) {
  VirtualNetwork network(short_delay());
  Client& blue = join_from(network, "here", {"A", Team::blue});
  Client& red = join_from(network, "afar over IPv4", {"B", Team::red});
  Client& spy = join_from(network, "afar over IPv6", {.name = "W", .side = Team::blue, .watch = true});
  Tick least_delay = ticks(100);
  spy.session.on_snapshot = [&](const Snapshot& snapshot, Time) {
    least_delay = std::min(least_delay, network.match().world().tick - snapshot.view.tick);
  };
  red.session.send(ShareView{"W", true});
  spy.session.send(ShareView{"W", true});
  network.run_for(20s);
  EXPECT_EQ(least_delay, ticks(12));
  ASSERT_EQ(blue.session.roster().watchers.size(), 1U);
  EXPECT_FALSE(blue.session.roster().watchers[0].live);

  blue.session.send(ShareView{"W", true});
  network.run_for(1s);
  EXPECT_EQ(side(spy), Team::blue);
  EXPECT_EQ(least_delay, 0);
  EXPECT_TRUE(blue.session.roster().watchers[0].live);
}

TEST(Watching, AnyCommanderOfTheSideEndsItAndIsNotAskedAgain) {
  VirtualNetwork network(short_delay());
  Client& blue = join_from(network, "here", {"A", Team::blue});
  Client& mate = join_from(network, "afar", {"B", Team::blue});
  Client& watcher = invite(network, blue, "there");
  watcher.quality = {100ms, 80ms, 0.1F};
  network.run_for(20s);
  mate.session.send(ShareView{"W", false});
  network.run_for(2s);
  Tick shown = 0;
  watcher.session.on_snapshot = [&](const Snapshot& snapshot, Time) { shown = snapshot.view.tick; };
  network.run_for(2s);
  EXPECT_EQ(side(watcher), std::nullopt);
  EXPECT_NEAR(shown, network.match().world().tick - ticks(12), ticks(0.5F));

  join_from(network, "there", {.name = "Another", .side = Team::blue, .watch = true});
  EXPECT_THAT(blue.session.roster().watchers, testing::IsEmpty());
}

TEST(Watching, ConsentLeavesWithTheCommanderWhoGaveIt) {
  for (const bool quits : {true, false}) {
    VirtualNetwork network(short_delay());
    Client& blue = join_from(network, "here", {"A", Team::blue});
    join_from(network, "afar", {"B", Team::blue});
    const Client& watcher = invite(network, blue, "there");
    ASSERT_EQ(side(watcher), Team::blue);
    quits ? network.send_up(blue, blue.session.farewell()) : blue.session.send(ChooseSide{Team::red});
    network.run_for(1s);
    EXPECT_EQ(side(watcher), std::nullopt);
  }
}

TEST(Watching, BotsAreShownLiveOnlyWhileNoHumanPlays) {
  for (const Team humans : teams) {
    VirtualNetwork network(short_delay());
    const Client& watcher = join_from(network, "there", {.side = Team::red, .watch = true});
    EXPECT_EQ(side(watcher), Team::red);
    join_from(network, "here", {"A", humans});
    EXPECT_EQ(side(watcher), std::nullopt);
  }
}

TEST(Watching, NobodyWatchesTheOtherSideFromACommandersAddressEvenWithConsent) {
  VirtualNetwork network(short_delay());
  join_from(network, "here", {"A", Team::blue});
  Client& red = join_from(network, "afar", {"B", Team::red});
  Client& housemate = invite(network, red, "here");
  EXPECT_EQ(side(housemate), std::nullopt);
  network.send_up(housemate, housemate.session.farewell());

  // Whoever watches first is then seated on the side that they have seen, or else loses that view.
  const Client& watcher = invite(network, red, "there");
  EXPECT_EQ(side(join_from(network, "there", {"C", Team::blue})), Team::red);
  EXPECT_EQ(side(watcher), Team::red);
  EXPECT_EQ(side(join_from(network, "there", {"D"})), Team::blue);
  EXPECT_EQ(side(watcher), std::nullopt);
}

TEST(Sides, ChangeOnlyBetweenMatchesOnceThereIsSomethingToTell) {
  VirtualNetwork network(short_delay());
  Client& turncoat = join_from(network, "here", {"A", Team::blue});
  join_from(network, "there", {"B", Team::blue});
  network.run_for(30s);
  turncoat.session.send(ChooseSide{Team::red});
  const auto first = turncoat.session.match_info();
  for (int seconds = 0; seconds < 1500 && turncoat.session.match_info() == first; ++seconds)
    network.run_for(1s);
  EXPECT_LT(network.match().world().tick, ticks(2));
  EXPECT_EQ(side(turncoat), Team::red);
}

TEST(Sides, CannotBeChangedByLeavingAndComingBackAsSomeoneElse) {
  VirtualNetwork network(short_delay());
  join_from(network, "there", {"B", Team::blue});
  for (const auto& [wait, given] : {std::pair(1s, Team::blue), {15s, Team::red}}) {
    Client& spy = join_from(network, "here", {"A", Team::blue});
    network.send_up(spy, spy.session.farewell());
    network.run_for(wait);
    Client& again = join_from(network, "here", {"Z", Team::red});
    EXPECT_EQ(side(again), given);
    network.send_up(again, again.session.farewell());
    network.run_for(1s);
  }
}

}  // namespace
}  // namespace ironwake::server
