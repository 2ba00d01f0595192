// That what a client decodes is what the server saw, on good links and bad.
#include <set>

#include <gtest/gtest.h>

#include "proto/packets.pb.h"
#include "shared/protocol/protocol.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

void expect_same_ship(const Contact& decoded, const Contact& truth) {
  ASSERT_EQ(decoded.presence, truth.presence);
  ASSERT_LE(distance(decoded.position(), truth.position()), 0.501F);
  ASSERT_LE(separation(decoded.motion.heading, truth.motion.heading), radians(2.001F));
  ASSERT_EQ(decoded.hull, std::ceil(truth.hull));
  ASSERT_EQ(std::tie(decoded.ship_class, decoded.layer, decoded.shielded, decoded.beam_target,
                     decoded.spooling, decoded.working),
            std::tie(truth.ship_class, truth.layer, truth.shielded, truth.beam_target, truth.spooling,
                     truth.working));
  ASSERT_EQ(decoded.aim.has_value(), truth.aim.has_value());
}

void expect_same_shot(const Shot& decoded, const Shot& truth) {
  ASSERT_EQ(decoded.fate == Fate::live, truth.fate == Fate::live);
  if (truth.fate != Fate::live) return;
  ASSERT_LE(distance(decoded.motion.position, truth.motion.position), 2.51F);
  ASSERT_NEAR(decoded.height_m, truth.height_m, 2.51F);
  ASSERT_EQ(std::tie(decoded.serial, decoded.weapon, decoded.team, decoded.shooter, decoded.ends),
            std::tie(truth.serial, truth.weapon, truth.team, truth.shooter, truth.ends));
}

void expect_same_status(const ShipStatus& decoded, const ShipStatus& truth) {
  ASSERT_EQ(std::tie(decoded.task, decoded.target, decoded.holding_fire, decoded.next_class, decoded.returns,
                     decoded.last_hit, decoded.batteries, decoded.warp, decoded.passengers),
            std::tie(truth.task, truth.target, truth.holding_fire, truth.next_class, truth.returns,
                     truth.last_hit, truth.batteries, truth.warp, truth.passengers));
  ASSERT_EQ(decoded.route.size(), truth.route.size());
  for (std::size_t at = 0; at < truth.route.size(); ++at)
    ASSERT_LT(distance(decoded.route[at], truth.route[at]), 2);
}

/// Plays a battle to one client, and compares each snapshot that came whole with the truth of its tick.
/// The link is cut for `outage` in every ten seconds, so that the snapshots after it need several parts.
void compare(int team_size, LinkFaults link, Duration span, float least_share, Duration outage = {}) {
  VirtualNetwork network({.team_size = team_size, .seed = 9, .head_start = ticks(60)});
  VirtualNetwork::Client& client = network.join({"Ada"}, link);
  std::map<Tick, Snapshot> truths;
  std::vector<Snapshot> decoded;
  client.session.on_snapshot = [&](const Snapshot& snapshot, Time) { decoded.push_back(snapshot); };
  network.run_for(3s);
  std::set<std::uint32_t> unacknowledged_parts;  // By frame.
  client.player->session.transmit = [&, carry = client.player->session.transmit](std::string_view packet) {
    if (const auto sent = parse<wire::ServerPacket>(packet); sent.last_part() > 0)
      unacknowledged_parts.insert(sent.frame());
    carry(packet);
  };
  client.on_speaking = [&](const std::string& packet) {
    unacknowledged_parts.erase(parse<wire::ClientPacket>(packet).frame());
  };
  client.largest_datagram = 0;
  int compared = 0;
  std::ptrdiff_t shots = 0;
  for (Duration played{}; played < span; played += tick_period) {
    client.quality.loss = played % 10s < outage ? 1 : link.loss;
    decoded.clear();
    network.run_for(tick_period);
    const Match& match = network.match();
    truths[match.world().tick] = {match.view(Team::blue), fleet_of(match.world(), SeatId{0})};
    truths.erase(match.world().tick - 50);
    for (const Snapshot& snapshot : decoded) {
      const auto truth = truths.find(snapshot.view.tick);
      if (truth == truths.end() ||
          unacknowledged_parts.contains(static_cast<std::uint32_t>(snapshot.view.tick) + 1))
        continue;
      const View& view = truth->second.view;
      for (const Contact& ship : view.units)
        ASSERT_NO_FATAL_FAILURE(expect_same_ship(snapshot.view[ship.id], ship));
      for (std::size_t id = 0; id < view.shots.size(); ++id) {
        ASSERT_NO_FATAL_FAILURE(expect_same_shot(
            id < snapshot.view.shots.size() ? snapshot.view.shots[id] : Shot{}, view.shots[id]));
      }
      for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
        ASSERT_NO_FATAL_FAILURE(expect_same_status(snapshot.fleet[slot], truth->second.fleet[slot]));
      }
      ASSERT_TRUE(snapshot.view.sites == view.sites);
      shots += std::ranges::count(view.shots, Fate::live, &Shot::fate);
      ++compared;
    }
  }
  EXPECT_GE(static_cast<float>(compared), least_share * static_cast<float>(span / tick_period));
  EXPECT_GT(shots, 1000);
  EXPECT_LE(client.largest_datagram, max_datagram_bytes);
  EXPECT_GT(client.largest_datagram, outage > 0s ? max_datagram_bytes - 100 : 0);
}

TEST(Snapshots, AreWithinHalfAMetreAndTwoDegreesOfTheTruth) { compare(4, {}, 180s, 1); }
TEST(Snapshots, StayTrueThroughLossRepeatsAndReordering) {
  compare(4, {200ms, 50ms, 0.3F, 0.1F}, 180s, 0.4F);
}
TEST(Snapshots, StayTrueWhenATrustedLinkLosesOne) { compare(4, {80ms, 10ms, 0.003F, 0.1F}, 180s, 0.98F); }
TEST(Snapshots, OfTheLargestBattleGoInPartsThatFitADatagram) {
  compare(32, {600ms, 20ms, 0.1F, 0}, 80s, 0.4F, 3s);
}

TEST(ClientSession, SurvivesAnyDamageToWhatAServerSends) {
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 60; ++trial) {
    VirtualNetwork network({.team_size = 2, .map_cells = 256, .seed = 1, .head_start = ticks(30)});
    VirtualNetwork::Client& client = network.join({"Ada"});
    client.session.on_snapshot = [&](const Snapshot& snapshot, Time) {
      const Rules& rules = *client.session.match_info()->rules;
      for (const Contact& ship : snapshot.view.units) ASSERT_LT(index(ship.ship_class), rules.classes.size());
      for (const Shot& shot : snapshot.view.shots) ASSERT_LT(index(shot.weapon), rules.weapons.size());
    };
    network.run_for(trial % 2 == 0 ? 0s : 1s);
    client.player->session.transmit = [&, honest = client.player->session.transmit](std::string_view packet) {
      std::string damaged(packet);
      if (random.chance(0.3F)) damaged[random.below(damaged.size())] = static_cast<char>(random.next());
      honest(damaged);
    };
    network.run_for(5s);
    refused += client.session.refusal().empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace ironwake::server
