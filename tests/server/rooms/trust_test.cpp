// That a clean link carries each change once and few answers, and what a loss on it costs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "proto/packets.pb.h"
#include "shared/protocol/protocol.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

/// A player who has been in a battle for long enough to trust a clean link.
struct Wire {
  explicit Wire(LinkFaults quality)
      : network({.team_size = 4, .seed = 9, .head_start = ticks(90)}),
        client(network.join({"Ada"}, quality)) {
    client.session.on_snapshot = [this](const Snapshot& snapshot, Time) {
      if (last.view.tick > 0 && snapshot.view.tick > last.view.tick + 1)
        losses.push_back(snapshot.view.tick - last.view.tick - 1);
      worst_loss = std::max(worst_loss, client.session.loss());
      last = snapshot;
    };
    client.on_speaking = [this](std::string& packet) {
      ++packets_up;
      auto said = parse<wire::ClientPacket>(packet);
      trusts = said.trusts();
      if (trust_is_lost) said.clear_trusts();
      packet = said.SerializeAsString();
    };
    network.run_for(5s);
    client.player->session.transmit = [this,
                                       carry = client.player->session.transmit](std::string_view packet) {
      if (to_lose-- <= 0) carry(packet);
    };
    client.bytes_down = packets_up = 0;
  }

  void lose_one_and_play(Duration span) {
    to_lose = 1;
    network.run_for(span);
  }

  VirtualNetwork network;
  VirtualNetwork::Client& client;
  Snapshot last;
  std::vector<Tick> losses;  ///< Each run of snapshots that the player was not given.
  float worst_loss = 0;
  std::size_t packets_up = 0;
  bool trusts = false;
  bool trust_is_lost = false;
  int to_lose = 0;  ///< Of the next packets down.
};

TEST(Trust, MakesADistantCleanLinkCostAsLittleAsLoopback) {
  Wire near({});
  Wire distant({130ms, 10ms});
  near.network.run_for(30s);
  distant.network.run_for(30s);
  EXPECT_LT(distant.client.bytes_down, near.client.bytes_down * 105 / 100);
  EXPECT_THAT(distant.losses, IsEmpty());
  EXPECT_GE(distant.packets_up, index(ticks(30) / snapshots_an_answer));
  EXPECT_LT(distant.packets_up, index(ticks(30) / 5));
}

TEST(Trust, CostsARoundTripAtTheFirstLossAndNothingMoreAtTheNext) {
  for (const Duration round_trip : {10ms, 60ms, 140ms}) {
    Wire wire({round_trip});
    ASSERT_TRUE(wire.trusts);
    wire.lose_one_and_play(1s);
    EXPECT_LT(wire.worst_loss, 0.021F);  // Those that came and were of no use were not lost.
    wire.lose_one_and_play(1s);
    EXPECT_THAT(wire.losses, ElementsAre(2 + round_trip / tick_period, 1));
  }
}

TEST(Trust, TakesFourTimesAsLongToReturnAfterEachLoss) {
  Wire wire({50ms});
  for (const Duration wait : {8s, 32s}) {
    wire.lose_one_and_play(wait - 1s);
    EXPECT_FALSE(wire.trusts);
    wire.network.run_for(2s);
    EXPECT_TRUE(wire.trusts);
  }
}

TEST(Trust, IsNotGivenToALinkTooLongToExtrapolateOver) {
  Wire wire({180ms});
  wire.lose_one_and_play(1s);
  EXPECT_THAT(wire.losses, ElementsAre(1));
}

TEST(Trust, EndsWithASilenceSoThatAnOutageIsMendedAtOnce) {
  Wire wire({100ms});
  wire.to_lose = 6;
  wire.network.run_for(10s);
  ASSERT_TRUE(wire.trusts);
  wire.client.quality.loss = 1;  // Both ways, so the server has to notice it too.
  wire.network.run_for(15 * tick_period);
  wire.client.quality.loss = 0;
  wire.network.run_for(1s);
  EXPECT_THAT(wire.losses, ElementsAre(6, 15));
}

TEST(Trust, EndsWhenOnePartOfASnapshotIsLost) {
  Wire wire({50ms});
  auto& transmit = wire.client.player->session.transmit;
  const auto carry = transmit;
  transmit = [&](std::string_view packet) {
    auto first_of_two = parse<wire::ServerPacket>(packet);
    first_of_two.set_last_part(1);
    carry(first_of_two.SerializeAsString());
  };
  wire.network.run_for(tick_period);
  transmit = carry;
  wire.network.run_for(1s);
  EXPECT_FALSE(wire.trusts);
  EXPECT_THAT(wire.losses, ElementsAre(2));
}

TEST(Trust, NeverHoldsBackAnOrderOrTheHelm) {
  Wire wire({});
  for (int turn = 0; turn < 2 * snapshots_an_answer; ++turn) {
    const bool hold = turn % 2 == 0;
    wire.client.session.send(
        Order{.verb = hold ? Verb::hold_fire : Verb::fire_at_will, .ships = whole_fleet});
    wire.network.run_for(3 * tick_period);
    ASSERT_EQ(wire.last.fleet[0].holding_fire, hold);
  }
  wire.packets_up = 0;
  for (int turn = 0; turn < 2 * snapshots_an_answer; ++turn) {
    wire.client.session.steer(wire.last.view.tick + 2, {.verb = Verb::helm, .ships = Slots::only(0)});
    wire.network.run_for(tick_period);
  }
  EXPECT_EQ(wire.packets_up, index(2 * snapshots_an_answer));
  EXPECT_TRUE(wire.trusts);
}

TEST(Trust, ThatTheServerHasNotHeardOfLeavesItAnswered) {
  for (const Duration round_trip : {10ms, 100ms}) {
    Wire wire({round_trip});
    wire.trust_is_lost = true;
    wire.network.run_for(1s);
    wire.packets_up = 0;
    wire.network.run_for(4s);
    ASSERT_TRUE(wire.trusts);
    EXPECT_GE(wire.packets_up, index(ticks(4) / 2));
    wire.lose_one_and_play(1s);
    EXPECT_THAT(wire.losses, ElementsAre(1));
  }
}

}  // namespace
}  // namespace ironwake::server
