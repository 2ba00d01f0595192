// A match from start to end, as its players meet it.
#include <gmock/gmock.h>

#include "proto/packets.pb.h"
#include "tests/support/monitor.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using Client = VirtualNetwork::Client;

ServerSettings small(bool embedded = false) {
  return {.team_size = 2, .map_cells = 256, .seed = 1, .embedded = embedded};
}

SeatId seat(const Client& client) { return client.session.match_info()->seat.value(); }
const Commander& commander(const Client& client) {
  return client.session.roster().commanders[index(seat(client))];
}

/// Collects what the player named A says, and pings.
std::shared_ptr<std::vector<std::string>> listen(Client& client) {
  auto heard = std::make_shared<std::vector<std::string>>();
  client.session.on_notice = [heard](const Notice& notice) {
    if (const auto* chat = std::get_if<Chat>(&notice); chat != nullptr && chat->name == "A")
      heard->push_back(chat->name + ": " + chat->text);
    if (std::holds_alternative<Ping>(notice)) heard->emplace_back("ping");
  };
  return heard;
}

void run_until_next_match(VirtualNetwork& network, const Client& client) {
  const auto match_info = client.session.match_info();
  for (Tick tick = 0; tick < ticks(60) && client.session.match_info() == match_info; ++tick)
    network.run_for(tick_period);
}

TEST(Room, SeatsPlayersOnTheSideWithFewerHumansUnlessTheyChoose) {
  VirtualNetwork network(small());
  const Client& first = network.join({"A", Team::red});
  const Client& second = network.join({"B"});
  const Client& third = network.join({"C", Team::red});
  const Client& fourth = network.join({"D", Team::red});
  network.run_for(1s);
  EXPECT_EQ(team_of(seat(first)), Team::red);
  EXPECT_EQ(team_of(seat(second)), Team::blue);
  EXPECT_EQ(team_of(seat(third)), Team::red);
  EXPECT_EQ(team_of(seat(fourth)), Team::blue);
}

TEST(Room, LetsNobodySpeakAsTheServer) {
  VirtualNetwork network(small());
  const std::array clients{&network.join({"Server"}), &network.join({"\uFF33ER\u200BVER "})};
  network.run_for(1s);
  EXPECT_EQ(commander(*clients[0]).name, "Server 2");
  EXPECT_EQ(commander(*clients[1]).name, "SERVER 3");
}

TEST(Room, KeepsNamesDistinctWhateverIsHiddenInThem) {
  VirtualNetwork network(small());
  const std::array clients{&network.join({"Nemo"}), &network.join({"ne\u200Bmo"}), &network.join({"Petrel"}),
                           &network.join({" "})};
  network.run_for(1s);
  std::vector<std::string> names;
  names.reserve(clients.size());
  for (const Client* client : clients) names.push_back(commander(*client).name);
  EXPECT_THAT(names, ElementsAre("Nemo", "nemo 2", "Petrel 5", "Commander"));
}

TEST(Room, GivesAPlayerTheShipsChosenAndOnlyThoseToCommand) {
  VirtualNetwork network(small());
  Client& client = network.join({.name = "A", .fleet = {"submarine", "no such ship", "Submarine"}});
  network.join({"B"});
  network.run_for(1s);
  client.session.send(Order{.verb = Verb::move, .ships = {0xFF}, .point = {1000, 1000}});
  network.run_for(1s);
  const World& world = network.match().world();
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    EXPECT_EQ(world[ship_of(SeatId{0}, slot)].design->id, slot == 1 ? "destroyer" : "submarine");
    EXPECT_EQ(world[ship_of(SeatId{0}, slot)].task.verb, Verb::move);
    EXPECT_EQ(world[ship_of(SeatId{1}, slot)].task.verb, Verb::stop);
  }
}

TEST(Room, ALateJoinerTakesOverABotsShipsWhereTheyAre) {
  VirtualNetwork network(small());
  network.join({"Early"});
  network.run_for(25s);
  ASSERT_NE(network.match().bot(SeatId{1}), nullptr);
  const Client& late = network.join({"Late"});
  network.run_for(1s);
  EXPECT_EQ(seat(late), SeatId{1});
  EXPECT_EQ(network.match().bot(SeatId{1}), nullptr);
  for (const ShipStatus& status : fleet_of(network.match().world(), SeatId{1}))
    EXPECT_FALSE(status.holding_fire);
}

TEST(Room, ABotSailsForAPlayerWhoIsIdleOrCutOffAndHandsBack) {
  VirtualNetwork network(small());
  Client& client = network.join({"A"});
  network.run_for(62s);
  EXPECT_TRUE(commander(client).away);
  EXPECT_NE(network.match().bot(seat(client)), nullptr);
  client.session.send(Awake{});
  network.run_for(1s);
  EXPECT_FALSE(commander(client).away);

  client.quality.loss = 1;
  network.run_for(30s);
  EXPECT_NE(network.match().bot(seat(client)), nullptr);
  client.quality.loss = 0;
  network.run_for(1s);
  EXPECT_EQ(network.match().bot(seat(client)), nullptr);
}

TEST(Room, ABotSoonTakesAHelmThatFallsSilentAndAtOnceTheShipsOfAPlayerWhoQuits) {
  VirtualNetwork network(small());
  Client& steering = network.join({"A"});
  Client& ordering = network.join({"B"});
  Client& quitting = network.join({"C"});
  network.run_for(1s);
  steering.session.send(Order{.verb = Verb::helm, .ships = Slots::only(0)});
  network.run_for(1s);
  steering.quality.loss = ordering.quality.loss = 1;
  network.send_up(quitting, quitting.session.farewell());
  network.run_for(4s);
  EXPECT_NE(network.match().bot(seat(steering)), nullptr);
  EXPECT_EQ(network.match().bot(seat(ordering)), nullptr);
  EXPECT_NE(network.match().bot(seat(quitting)), nullptr);
}

TEST(Room, NoBotSailsForAPlayerAloneInTheirOwnGame) {
  VirtualNetwork network(small(true));
  const Client& client = network.join({"A"});
  network.run_for(70s);
  EXPECT_EQ(network.match().bot(seat(client)), nullptr);
}

TEST(Room, HoldsASilentPlayersSeatForNinetySeconds) {
  VirtualNetwork network({.team_size = 1, .map_cells = 256, .seed = 1});
  network.join({"A"});
  Client& lost = network.join({"B"});
  network.run_for(1s);
  lost.quality.loss = 1;
  const Client& waiting = network.join({"C"});
  network.run_for(89s);
  EXPECT_FALSE(waiting.session.match_info());
  network.run_for(2s);
  EXPECT_TRUE(waiting.session.match_info());
}

TEST(Room, TakesEightOfAPlayersRequestsInATickAndLosesNone) {
  VirtualNetwork network(small());
  Client& client = network.join({"A"});
  network.run_for(1s);
  for (int order = 0; order < 100; ++order) client.session.send(Order{});
  std::size_t taken = 0;
  for (int tick = 0; tick < 50; ++tick) {
    network.run_for(tick_period);
    ASSERT_LE(network.match().inputs().size(), 8U);
    taken += network.match().inputs().size();
  }
  EXPECT_EQ(taken, 100U);
}

TEST(Room, TeamChatAndPingsReachOnlyTheTeam) {
  VirtualNetwork network(small());
  Client& speaker = network.join({"A", Team::blue});
  const auto mate = listen(network.join({"B", Team::blue}));
  const auto enemy = listen(network.join({"C", Team::red}));
  network.run_for(1s);
  speaker.session.send(Chat{"hello\n%s", false, SeatId{1}, "Forged"});
  speaker.session.send(Chat{"north", true});
  speaker.session.send(Ping{PingKind::attack, {500, 500}, SeatId{1}});
  network.run_for(1s);
  EXPECT_THAT(*mate, ElementsAre("A: hello %s", "A: north", "ping"));
  EXPECT_THAT(*enemy, ElementsAre("A: hello %s"));
}

TEST(Room, MovesAPingFromBeyondTheMapOntoIt) {
  VirtualNetwork network(small());
  Client& client = network.join({"A"});
  std::optional<Vec2> point;
  client.session.on_notice = [&](const Notice& notice) {
    if (const auto* ping = std::get_if<Ping>(&notice)) point = ping->point;
  };
  network.run_for(1s);
  client.session.send(Ping{PingKind::attack, {5000, 500}});
  network.run_for(1s);
  EXPECT_TRUE(network.match().world().map().contains(point.value()));
}

TEST(Room, LimitsHowFastAPlayerTalksAndPings) {
  VirtualNetwork network(small());
  Client& speaker = network.join({"A"});
  const auto heard = listen(network.join({"B", Team::blue}));
  network.run_for(1s);
  for (int line = 0; line < 50; ++line) {
    speaker.session.send(Chat{"spam"});
    speaker.session.send(Ping{});
  }
  network.run_for(3s);
  EXPECT_EQ(heard->size(), 6U);
}

TEST(Room, APlayerCanChangeSides) {
  VirtualNetwork network(small());
  Client& client = network.join({"A", Team::blue});
  View view;
  client.session.on_snapshot = [&](const Snapshot& snapshot, Time) { view = snapshot.view; };
  network.run_for(1s);
  client.session.send(ChooseSide{Team::red});
  network.run_for(1s);
  EXPECT_EQ(team_of(seat(client)), Team::red);
  EXPECT_TRUE(view[ship_of(seat(client), 0)].afloat());
  EXPECT_FALSE(view[ship_of(SeatId{0}, 0)].afloat());
  EXPECT_NE(network.match().bot(SeatId{0}), nullptr);

  client.session.send(ChooseSide{Team::blue});
  network.run_for(1s);
  EXPECT_EQ(team_of(seat(client)), Team::red) << "not again so soon";
}

TEST(Room, NobodyChangesToASideThatIsFull) {
  VirtualNetwork network({.team_size = 1, .map_cells = 256, .seed = 1});
  Client& client = network.join({"A", Team::blue});
  network.join({"B"});
  std::string advice;
  client.session.on_notice = [&](const Notice& notice) { advice = std::get<Chat>(notice).text; };
  network.run_for(1s);
  client.session.send(ChooseSide{Team::red});
  network.run_for(1s);
  EXPECT_EQ(advice, "The red fleet has no free seat.");
}

TEST(Room, PausesOnlyForAPlayerAloneInTheirOwnGame) {
  for (const bool embedded : {true, false}) {
    VirtualNetwork network(small(embedded));
    Client& client = network.join({"A"});
    network.run_for(1s);
    client.session.send(Pause{true});
    network.run_for(1s);
    const Tick before = network.match().world().tick;
    network.run_for(200s);
    EXPECT_EQ(network.match().world().tick == before, embedded);
    EXPECT_EQ(client.session.roster().paused, embedded);
    network.join({"B"});
    network.run_for(1s);
    EXPECT_GT(network.match().world().tick, before);
  }
}

TEST(Room, EndsWithScoresAndPlaysAgainOnANewMap) {
  const Scratch data;
  data.write("rules.toml", rules_with("time_limit_s = 1200", "time_limit_s = 100")->source);
  for (const bool embedded : {true, false}) {
    ServerSettings settings = small(embedded);
    settings.data_dir = data.path();
    VirtualNetwork network(settings);
    Client& client = network.join({"A"}, {100ms, 20ms, 0.1F});
    Tick seen = 0;
    client.session.on_snapshot = [&](const Snapshot& snapshot, Time) { seen = snapshot.view.tick; };
    network.run_for(103s);
    const Outcome outcome = client.session.outcome().value();
    for (std::size_t seat = 0; seat < outcome.scores.size(); ++seat) {
      EXPECT_EQ(outcome.scores[seat].lost, client.session.roster().commanders[seat].lost);
    }
    const auto first = client.session.match_info();
    if (embedded) {
      network.run_for(60s);
      EXPECT_EQ(client.session.match_info(), first);
      client.session.send(Rematch{});
    }
    run_until_next_match(network, client);
    network.run_for(2s);
    EXPECT_FALSE(client.session.match_info()->map->coast() == first->map->coast());
    EXPECT_FALSE(client.session.outcome());
    EXPECT_LT(seen, ticks(5));
  }
}

TEST(Room, ARematchWaitsForEveryoneAndHasTheShipsChosenSinceAndNewLuck) {
  const Scratch data;
  data.write("rules.toml", rules_with("time_limit_s = 1200", "time_limit_s = 30")->source);
  ServerSettings settings = small(true);
  settings.data_dir = data.path();
  VirtualNetwork network(settings);
  Client& eager = network.join({"A"});
  Client& slow = network.join({"B"});
  network.run_for(32s);
  const std::uint64_t luck = network.match().setup().seed;
  const ClassId submarine = find_class(*stock_rules(), "submarine").value();
  eager.session.send(Order{.verb = Verb::choose_class, .ships = Slots::only(2), .ship_class = submarine});
  eager.session.send(Order{.verb = Verb::choose_class, .ships = Slots::only(2), .ship_class = base_class});
  eager.session.send(Rematch{});
  network.run_for(8s);
  ASSERT_TRUE(network.match().world().outcome);

  slow.session.send(Rematch{});
  run_until_next_match(network, eager);
  EXPECT_EQ(network.match().world()[ship_of(seat(eager), 2)].contact.ship_class, submarine);
  EXPECT_NE(network.match().setup().seed, luck);
}

TEST(Room, SendsItsRulesAndMapSoAStockClientCanPlayAMod) {
  const Scratch data;
  data.write("rules.toml", rules_with_monitor());
  ServerSettings settings = small();
  settings.data_dir = data.path();
  VirtualNetwork network(settings);
  Client& client = network.join({.name = "A", .fleet = {"monitor"}}, {200ms, 50ms, 0.2F});
  Contact own;
  client.session.on_snapshot = [&](const Snapshot& snapshot, Time) {
    own = snapshot.view[ship_of(SeatId{0}, 0)];
  };
  network.run_for(5s);
  const MatchInfo& match_info = *client.session.match_info();
  EXPECT_EQ((*match_info.rules)[own.ship_class].id, "monitor");
  EXPECT_EQ(own.hull, 2000);
  EXPECT_TRUE(match_info.map->coast() == network.match().world().map().coast());
}

TEST(Room, PlaysAMissionWithEveryoneOnBlueAndTellsItsStory) {
  VirtualNetwork network({.modes = {"tutorial"}, .team_size = 2});
  Client& first = network.join({"A", Team::red});
  Client& second = network.join({"B"});
  std::array<std::vector<std::string>, 2> heard;
  for (std::size_t at = 0; at < heard.size(); ++at) {
    (at == 0 ? first : second).session.on_notice = [&heard, at](const Notice& notice) {
      if (const auto* dialogue = std::get_if<Dialogue>(&notice)) heard[at].push_back(dialogue->lines[0].text);
    };
  }
  network.run_for(2s);
  first.session.send(Order{.verb = Verb::scan, .ships = Slots::only(0), .site = SiteId{0}});
  network.run_for(1s);
  EXPECT_EQ(team_of(seat(first)), Team::blue);
  EXPECT_EQ(team_of(seat(second)), Team::blue);
  EXPECT_THAT(heard[0], ElementsAre(HasSubstr("Welcome"), HasSubstr("too far")));
  EXPECT_THAT(heard[1], ElementsAre(HasSubstr("Welcome")));
  EXPECT_THAT(second.session.objectives().at(0).text, HasSubstr("Select your patrol boat"));
}

TEST(Room, AFriendWhoJoinsAMissionLateHearsItsOpening) {
  VirtualNetwork network({.modes = {"tutorial"}, .team_size = 2});
  network.join({"A"});
  network.run_for(5s);
  std::vector<std::string> heard;
  network.join({"B"}).session.on_notice = [&](const Notice& notice) {
    if (const auto* dialogue = std::get_if<Dialogue>(&notice)) heard.push_back(dialogue->lines[0].text);
  };
  network.run_for(2s);
  EXPECT_THAT(heard, ElementsAre(HasSubstr("Welcome")));
}

TEST(Room, OnlyAWatcherCanStudyABotAndEditItsTree) {
  for (const bool watch : {true, false}) {
    VirtualNetwork network(small(true));
    Client& client = network.join({.name = "A", .watch = watch});
    std::string advice;
    client.session.on_notice = [&](const Notice& notice) {
      if (const auto* chat = std::get_if<Chat>(&notice); chat != nullptr && !chat->from) advice = chat->text;
    };
    network.run_for(2s);
    const Unit& ship = network.match().world()[ship_of(SeatId{1}, 0)];
    client.session.send(Study{ship.id()});
    client.session.send(EditTree{"gunnery", "# Lie still.\ndo stop"});
    client.session.send(EditTree{"gunnery", "do sing"});
    network.run_for(2s);
    EXPECT_EQ(ship.task.verb == Verb::stop, watch);
    ASSERT_EQ(client.session.insight().has_value(), watch);
    if (!watch) continue;
    EXPECT_THAT(advice, HasSubstr("gunnery.tree:1: unknown action"));
    const Insight& insight = *client.session.insight();
    EXPECT_EQ(std::pair(insight.entered.back().tree, insight.entered.back().line),
              std::pair(std::string("gunnery"), 2U));
    EXPECT_EQ(insight.beliefs.size(), 2 * ships_per_seat);
  }
}

TEST(Room, HelmInputIsAppliedAtItsTickAndCannotUndoALaterOrder) {
  VirtualNetwork network(small());
  Client& client = network.join({"A"}, {150ms});
  Order helm{.verb = Verb::helm, .ships = Slots::only(1)};
  network.run_for(1s);
  client.session.send(helm);
  network.run_for(1s);
  const World& world = network.match().world();
  const Unit& ship = world[ship_of(SeatId{0}, 1)];
  const Tick due = world.tick + 10;
  helm.controls = {1, -1};
  wire::ClientPacket far_ahead;
  far_ahead.add_helm()->set_frame(100000);
  far_ahead.mutable_helm(0)->mutable_order()->set_verb(static_cast<std::uint32_t>(Verb::helm));
  network.send_up(client, far_ahead.SerializeAsString());
  client.session.steer(due, helm);
  while (ship.controls != helm.controls && world.tick < due + 5) network.run_for(tick_period);
  EXPECT_EQ(world.tick, due);

  client.session.steer(due + 10, {.verb = Verb::move, .ships = helm.ships});
  network.run_for(1s);
  EXPECT_EQ(ship.task.verb, Verb::helm) << "no other order comes that way";

  client.session.steer(world.tick + 20, helm);
  client.session.send(Order{.verb = Verb::stop, .ships = helm.ships});
  network.run_for(2s);
  EXPECT_EQ(ship.task.verb, Verb::stop);
}

}  // namespace
}  // namespace ironwake::server
