// A player in a real room: the talk of watchers, a gap in the link, and the tutorial's story.
#include <gmock/gmock.h>

#include "tests/support/virtual_network.hpp"

namespace ironwake::client {
namespace {

using namespace server;
using namespace std::chrono_literals;
using Client = VirtualNetwork::Client;

TEST(Watchers, AreHeardByEachOtherAndByNoCommander) {
  VirtualNetwork network({.team_size = 1, .map_cells = 256, .seed = 1});
  std::vector<std::string> hearers;
  const auto join = [&](const JoinOptions& joining) -> Client& {
    Client& client = network.join(joining);
    client.session.on_notice = [&hearers, name = joining.name](const Notice& notice) {
      const auto* chat = std::get_if<Chat>(&notice);
      if (chat != nullptr && chat->name == "Wren" && !chat->from) hearers.push_back(name);
    };
    return client;
  };
  join({.name = "Commander", .side = Team::blue});
  join({.name = "Late", .watch = true});
  Client& speaker = join({.name = "Wren", .side = Team::blue, .watch = true});
  network.run_for(1s);
  speaker.session.send(Chat{"They are in the north", true, SeatId{0}, "Forged"});
  network.run_for(1s);
  EXPECT_THAT(hearers, testing::UnorderedElementsAre("Late", "Wren"));
}

TEST(BadLinks, AShortGapCostsNoOrdersUnlessAShipIsAtTheHelm) {
  for (const Verb verb : {Verb::patrol, Verb::helm}) {
    VirtualNetwork network({.team_size = 1, .map_cells = 256, .seed = 1});
    Client& client = network.join({"Ada", Team::blue});
    network.run_for(1s);
    client.session.send(Order{.verb = verb, .ships = Slots::only(0), .point = {1000, 1000}});
    network.run_for(1s);
    client.quality.loss = 1;
    network.run_for(8s);
    EXPECT_EQ(network.match().bot(SeatId{0}) != nullptr, verb == Verb::helm);
    network.run_for(5s);
    EXPECT_NE(network.match().bot(SeatId{0}), nullptr);
  }
}

TEST(Tutorial, TheStarFollowsTheRaidersAndTheOfficerWaitsUntilTheyAreSeenToSink) {
  VirtualNetwork network({.modes = {"tutorial"}, .team_size = 1, .embedded = true});
  ClientSession& session = network.join({"Ada"}).session;
  Time sunk;
  Time spoken;
  session.on_notice = [&](const Notice& notice) {
    if (std::holds_alternative<Sinking>(notice)) sunk = network.now();
    if (std::holds_alternative<Dialogue>(notice)) spoken = network.now();
  };
  network.run_for(3s);
  const auto listed = [&] {
    std::vector<Objective> all = session.objectives();
    std::erase_if(all, [](const Objective& objective) { return objective.side.has_value(); });
    return all;
  };
  bool starred_a_raider = false;
  for (int second = 0; second < 180 && listed().size() < 3; ++second) {
    const Vec2 star = listed().back().mark.value();
    session.send(Order{.verb = Verb::attack_move, .ships = whole_fleet, .point = star});
    network.run_for(1s);
    const std::optional<Vec2> moved = listed().back().mark;
    if (!moved || listed().size() != 2 || *moved == star) continue;
    for (const Contact& ship : network.match().view(Team::blue).units)
      starred_a_raider |= is_neutral(ship.owner.team) && ship.afloat() && within(ship.position(), *moved, 40);
  }
  network.run_for(4s);
  EXPECT_TRUE(starred_a_raider);
  EXPECT_GE(spoken - sunk, 2s);
}

}  // namespace
}  // namespace ironwake::client
