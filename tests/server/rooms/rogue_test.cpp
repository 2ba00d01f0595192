// What each end does when the other sends what no stock program would.
#include <gmock/gmock.h>

#include "proto/messages.pb.h"
#include "proto/packets.pb.h"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/protocol.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/unit_ids.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Client = VirtualNetwork::Client;

ServerSettings two_a_side() { return {.team_size = 2, .map_cells = 256, .seed = 1}; }

TEST(Room, NonsenseFromOnePlayerHarmsNobodyElse) {
  const auto course = [](bool with_nonsense) {
    VirtualNetwork network(two_a_side());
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
  VirtualNetwork network(two_a_side());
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
  VirtualNetwork network(two_a_side());
  Client& wordy = network.join({"A"});
  Client& deaf = network.join({"B"});
  network.run_for(1s);
  wordy.session.send(EditTree{"gunnery", std::string(max_request_bytes, ' ')});
  for (int message = 0; message < 4; ++message)
    deaf.player->session.send_message(std::string(max_server_message_bytes, ' '));
  network.run_for(1s);
  EXPECT_THAT(wordy.session.refusal(), HasSubstr("too long"));
  EXPECT_THAT(deaf.session.refusal(), HasSubstr("could not keep up"));
}

TEST(Room, RefusesAPlayerWhoseRequestCannotBeRead) {
  VirtualNetwork network(two_a_side());
  Client& rogue = network.join({"A"});
  network.run_for(1s);
  wire::ClientPacket packet;
  packet.mutable_reliable()->add_chunks()->set_data("\xFF\xFF");
  network.send_up(rogue, packet.SerializeAsString());
  network.run_for(1s);
  EXPECT_THAT(rogue.session.refusal(), HasSubstr("a request cannot be read"));
}

TEST(Room, RefusesAPlayerWhoPingsNoPoint) {
  VirtualNetwork network(two_a_side());
  Client& rogue = network.join({"A"});
  network.run_for(1s);
  rogue.session.send(Ping{PingKind::attack, {std::nanf(""), 0}});
  network.run_for(1s);
  EXPECT_THAT(rogue.session.refusal(), HasSubstr("not finite"));
}

TEST(Room, LetsAWatcherNeitherOrderShipsNorTakeASeat) {
  VirtualNetwork network(two_a_side());
  Client& watcher = network.join({.name = "A", .side = Team::blue, .watch = true});
  network.run_for(1s);
  watcher.session.send(Order{.verb = Verb::stop, .ships = whole_fleet});
  watcher.session.send(ChooseSide{Team::red});
  for (int tick = 0; tick < 10; ++tick) {
    network.run_for(tick_period);
    ASSERT_TRUE(network.match().inputs().empty());
  }
  EXPECT_FALSE(watcher.player->seat);
}

TEST(Room, ShowsAWatcherTheMindOfNoBaseNorOfAShipThatIsNotThere) {
  ServerSettings settings = two_a_side();
  settings.embedded = true;
  VirtualNetwork network(settings);
  Client& watcher = network.join({.name = "A", .watch = true});
  for (const UnitId ship :
       {base_of(Team::red, 2), neutral_ship(Team::raiders, 0, 2), ship_of(SeatId{40}, 0)}) {
    watcher.session.send(Study{ship});
    network.run_for(2s);
    EXPECT_FALSE(watcher.session.insight());
  }
  EXPECT_EQ(watcher.session.refusal(), "");
}

/// Why a game would leave on being sent this. Empty when it would not.
std::string objection(const std::string& message, const MatchInfo* match) {
  try {
    decode_server_message(message, match);
  } catch (const ProtocolError& error) {
    return error.what();
  }
  return "";
}

TEST(ServerMessage, ThatDoesNotFitTheMatchIsRefused) {
  const MatchInfo match = Match(bot_match(1, 1)).match_info(SeatId{0});
  const UnitId base = base_of(Team::blue);
  EXPECT_THAT(objection(encode(Roster{}), nullptr), HasSubstr("before the match was described"));

  for (const auto& [news, cause] : std::initializer_list<std::pair<Announcement, const char*>>{
           {Roster{}, "roster does not fit"},
           {Outcome{}, "scores do not fit"},
           {Dialogue{}, "dialogue cannot be read"},
           {Recap{base}, "recap cannot be read"},
           {Report{.news = News::landed, .ship = base}, "no commander's ship"}}) {
    EXPECT_THAT(objection(encode(news), &match), HasSubstr(cause));
  }
}

TEST(ServerMessage, OfAMatchThatCannotBePlayedIsRefused) {
  const std::shared_ptr<const NavMap> nav_map = draw_nav_map({{{2000, 2000}, {2100, 2100}}});
  const auto with = [&](const std::function<void(wire::Map&)>& spoil, Team side = Team::blue) {
    wire::Map map;
    map.ParseFromString(pack(nav_map->map()));
    spoil(map);
    const MatchInfo match_info{.team_size = 1, .seat = SeatId{0}, .side = side};
    return objection(encode({match_info}, pack(*stock_rules()), map.SerializeAsString()), nullptr);
  };
  EXPECT_EQ(with([](wire::Map&) {}), "");
  EXPECT_THAT(with([](wire::Map&) {}, Team::red), HasSubstr("on another side"));
  EXPECT_THAT(with([](wire::Map& map) { map.set_width(1); }), HasSubstr("cannot be read"));
  EXPECT_THAT(with([](wire::Map& map) { map.set_height(map.height() + 1); }), HasSubstr("cut short"));
  EXPECT_THAT(with([](wire::Map& map) { map.add_settlements()->set_x(-1); }), HasSubstr("off the map"));
  EXPECT_THAT(with([](wire::Map& map) { *map.mutable_red_base() = map.blue_base(); }),
              HasSubstr("one place"));
  EXPECT_THAT(with([](wire::Map& map) { encode(mid_sea, *map.mutable_red_base()); }), HasSubstr("on land"));
}

TEST(ClientSession, LeavesAServerThatPutsItsShipAtNoPoint) {
  VirtualNetwork network(two_a_side());
  Client& client = network.join({"A"});
  network.run_for(1s);
  client.player->session.transmit = [honest = client.player->session.transmit](std::string_view packet) {
    wire::ServerPacket more;
    more.mutable_helm()->set_x(std::nanf(""));
    honest(std::string(packet) + more.SerializeAsString());
  };
  network.run_for(1s);
  EXPECT_THAT(client.session.refusal(), HasSubstr("out of range"));
}

TEST(DeltaTable, RefusesARowThatIsCutShort) {
  DeltaTable table({10}, 1, false);
  const std::array<std::uint64_t, 3> row{0, 1, 5};
  EXPECT_THROW(table.read(std::span(row).first(2), 0, 1), ProtocolError);
  table.read(row, 0, 1);
  EXPECT_EQ(table.get(0, 0), 5U);
}

TEST(DeltaTable, PassesOnWhatItHasReadWhateverTheOrderOfItsStamps) {
  constexpr std::uint64_t wide = (std::uint64_t{1} << 41U) + 7;
  DeltaTable table({2 * wide}, 2, true);
  table.read(std::array<std::uint64_t, 8>{0, 1, wide, 0, 0, 1, 3, 6}, 0, 10);
  std::vector<std::uint64_t> cells;
  std::size_t room_bytes = 100;
  table.write(0, 9, 10, room_bytes, cells);
  EXPECT_THAT(cells, testing::ElementsAre(0, 1, wide));
}

}  // namespace
}  // namespace ironwake::server
