// What a room does with a player whose game sends what no stock game would.
#include <gmock/gmock.h>

#include "proto/packets.pb.h"
#include "shared/net/protocol.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Client = VirtualNetwork::Client;

ServerSettings small() { return {.team_size = 2, .map_cells = 256, .seed = 1}; }

TEST(Room, NonsenseFromOnePlayerHarmsNobodyElse) {
  const auto course = [](bool with_nonsense) {
    VirtualNetwork network(small());
    const Client& honest = network.join({"A"});
    Client& rogue = network.join({"B"});
    network.run_for(1s);
    Random random(1);
    for (int packet = 0; packet < 400; ++packet) {
      wire::ClientPacket nonsense;
      nonsense.set_frame(static_cast<std::uint32_t>(random.next()));
      nonsense.mutable_reliable()->set_received(static_cast<std::uint32_t>(random.next()));
      nonsense.mutable_reliable()->add_chunks()->set_sequence(
          1 + static_cast<std::uint32_t>(random.next() >> random.below(64)) % 4000000000U);
      nonsense.add_helm()->mutable_order()->set_verb(static_cast<std::uint32_t>(random.below(20)));
      if (with_nonsense) network.send_up(rogue, nonsense.SerializeAsString());
      if (with_nonsense) network.send_up(rogue, std::string(random.below(50), '\xFF'));
      network.run_for(tick_period);
    }
    EXPECT_EQ(honest.session.refusal(), "");
    return hash(network.match().world());
  };
  EXPECT_EQ(course(true), course(false));
}

TEST(Room, IgnoresAnAcknowledgementOfASnapshotThatItHasNotSent) {
  VirtualNetwork network(small());
  Client& client = network.join({"A"});
  Tick shown = 0;
  client.session.on_snapshot = [&](const Snapshot& snapshot, Time) { shown = snapshot.view.tick; };
  network.run_for(1s);
  wire::ClientPacket packet;
  packet.set_frame(100000);
  network.send_up(client, packet.SerializeAsString());
  network.run_for(1s);
  EXPECT_EQ(shown, network.match().world().tick);
}

TEST(Room, RefusesAPlayerWhoSendsTooMuchAtOnceOrReadsNothing) {
  VirtualNetwork network(small());
  Client& wordy = network.join({"A"});
  Client& deaf = network.join({"B"});
  network.run_for(1s);
  wordy.session.send(EditTree{"gunnery", std::string(max_request_bytes, ' ')});
  for (int message = 0; message < 4; ++message)
    deaf.player->line.dispatch(std::string(max_dispatch_bytes, ' '));
  network.run_for(1s);
  EXPECT_THAT(wordy.session.refusal(), HasSubstr("too long"));
  EXPECT_THAT(deaf.session.refusal(), HasSubstr("could not keep up"));
}

TEST(Room, RefusesAPlayerWhoseRequestCannotBeRead) {
  VirtualNetwork network(small());
  Client& rogue = network.join({"A"});
  network.run_for(1s);
  wire::ClientPacket packet;
  packet.mutable_reliable()->add_chunks()->set_data("\xFF\xFF");
  network.send_up(rogue, packet.SerializeAsString());
  network.run_for(1s);
  EXPECT_THAT(rogue.session.refusal(), HasSubstr("a request cannot be read"));
}

}  // namespace
}  // namespace ironwake
