// A real server on loopback, reached through real sockets.
#include "server/net/server.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <gmock/gmock.h>

#include "proto/packets.pb.h"
#include "server/net/lobby.hpp"
#include "server/swarm/swarm.hpp"
#include "shared/core/random.hpp"
#include "shared/map/generate.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/udp/dtls.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;
using testing::HasSubstr;

udp::endpoint loopback(std::uint16_t port) { return {asio::ip::address_v4::loopback(), port}; }

TEST(Server, FillsOneMatchBeforeItOpensTheNextAndClosesThemWhenEmpty) {
  ServerSettings settings = on_loopback();
  settings.name = "Friday \x1B fleet";
  settings.threads = 2;
  const Server server(settings);
  {
    Swarm swarm(address_of(server), {.clients = 5});
    for (int tries = 0; tries < 300 && swarm.report().connected < 5; ++tries) swarm.play_for(100ms);
    const ServerStatus status = query_server(address_of(server));
    EXPECT_EQ(status.name, "Friday fleet");
    EXPECT_EQ(status.players, 5U);
    EXPECT_EQ(status.matches, 3U);
    for (const auto& due : server.metrics()->next_ticks)
      EXPECT_NE(due.load(), Time::max()) << "a thread is idle";
  }
  UdpNetwork network;
  EXPECT_TRUE(run_until(network, [&] { return query_server(address_of(server)).matches == 0; }));
  EXPECT_EQ(query_server(address_of(server)).players, 0U);
  EXPECT_TRUE(TestPlayer(network, address_of(server)).plays(network));
}

TEST(Server, SaysWhyItTurnsAPlayerAway) {
  ServerSettings settings = on_loopback();
  settings.max_matches = 1;
  settings.max_watchers = 0;
  const Server server(settings);
  UdpNetwork network;
  TestPlayer first(network, address_of(server));
  TestPlayer second(network, address_of(server));
  ASSERT_TRUE(first.plays(network) && second.plays(network));
  TestPlayer third(network, address_of(server));
  TestPlayer watcher(network, address_of(server), {.watch = true});
  EXPECT_FALSE(third.plays(network) || watcher.plays(network));
  EXPECT_EQ(third.connection.failure(), "The server is full.");
  EXPECT_EQ(watcher.connection.failure(), "This server does not allow watching.");
}

TEST(Server, TakesOnlySoManyWatchers) {
  ServerSettings settings = on_loopback();
  settings.max_watchers = 1;
  const Server server(settings);
  UdpNetwork network;
  TestPlayer first(network, address_of(server), {.side = Team::blue, .watch = true});
  ASSERT_TRUE(first.plays(network));
  TestPlayer second(network, address_of(server), {.side = Team::blue, .watch = true});
  EXPECT_FALSE(second.plays(network));
  EXPECT_EQ(second.connection.failure(), "There is no room for more watchers.");
}

TEST(AddressGroup, IsAnIpv4AddressOrTheFirstHalfOfAnIpv6One) {
  const auto of = [](const char* address) {
    return address_group(asio::ip::make_address(address)).to_string();
  };
  EXPECT_EQ(of("2001:db8:0:7:1:2:3:4"), "2001:db8:0:7::");
  EXPECT_EQ(of("::ffff:192.0.2.1"), "192.0.2.1");
}

TEST(Server, TellsItsPlayersWhenItStopsAndThenIsReportedMissing) {
  std::optional<Server> server(on_loopback());
  const Address address = address_of(*server);
  UdpNetwork network;
  TestPlayer guest(network, address);
  ASSERT_TRUE(guest.plays(network));
  server.reset();
  EXPECT_FALSE(guest.plays(network, 1000));
  EXPECT_EQ(guest.connection.failure(), "The server has shut down.");

  TestPlayer late(network, address);
  EXPECT_FALSE(late.plays(network));
  EXPECT_EQ(late.connection.failure(), "No server is running at " + to_string(address) + ".");
}

TEST(Server, OutlivesAMatchThatCannotStart) {
  Server server(on_loopback());
  UdpNetwork network;
  server.reload(on_loopback(1000));  // No map has so many berths.
  TestPlayer unlucky(network, address_of(server));
  EXPECT_FALSE(unlucky.plays(network));
  EXPECT_EQ(unlucky.connection.failure(), "The match could not start.");
  EXPECT_TRUE(run_until(network, [&] { return server.metrics()->occupancy().matches == 0; }));

  server.reload(on_loopback());
  EXPECT_TRUE(TestPlayer(network, address_of(server)).plays(network));
}

TEST(Shard, LetsGoOfTheLinksThatAreLeftInARoomThatItCloses) {
  asio::io_context context;
  ServerMetrics metrics(1);
  UdpSocket port(context, "127.0.0.1", 0, metrics);
  port.on_unknown_sender = [] {};
  ServerAssets assets(on_loopback());
  const DtlsContext dtls = DtlsContext::for_client();
  udp::socket player(context, loopback(0));
  const auto peer = std::make_shared<DtlsPeer>(dtls, port);
  peer->path.peer = player.local_endpoint();

  Shard shard(assets, port, metrics, 0, [](const std::string&, std::uint64_t) {});
  shard.admit({.peer = peer});
  shard.close(RoomId{});
  shard.listing().wait();
  player.send_to(asio::buffer("late"), loopback(port.number()));
  UdpNetwork network;
  EXPECT_TRUE(run_until(network, [&] {
    port.drain();
    port.unknown_senders.collect();
    return !port.unknown_senders.collected.items().empty();
  }));
  EXPECT_EQ(metrics.connected, 0);
}

TEST(Lobby, KeepsTheOldPlaceOfAPlayerWhoCameBackWhileTheyWereBeingGivenUp) {
  asio::io_context context;
  ServerMetrics metrics(1);
  UdpSocket port(context, "127.0.0.1", 0, metrics);
  const ServerSettings settings = on_loopback();
  ServerAssets assets(settings);
  const DtlsContext dtls = DtlsContext::for_client();
  udp::socket player(context, loopback(0));
  Lobby lobby(context, settings, assets, port, metrics, {});
  Shard& shard = *lobby.shards()[0];
  const auto admit = [&](bool watch) {
    const auto peer = std::make_shared<DtlsPeer>(dtls, port);
    peer->path.peer = player.local_endpoint();
    return !lobby.admit({.token = "hers", .joining = {.watch = watch}}, peer);
  };

  ASSERT_TRUE(admit(true));
  ASSERT_EQ(shard.remove([](const Ticket&) { return Phrase{PhraseId::kicked}; }).get(), 1U);
  UdpNetwork network;
  ASSERT_TRUE(run_until(network, [&] { return shard.listing().get().players.empty(); }));
  ASSERT_TRUE(admit(false));
  context.poll();
  EXPECT_TRUE(lobby.knows("hers"));
  EXPECT_EQ(shard.listing().get().players.at(0).side, "watching");
}

TEST(PacketRouter, DropsALinkAfterFiveSecondsOfSilence) {
  asio::io_context context;
  ServerMetrics metrics(1);
  UdpSocket port(context, "127.0.0.1", 0, metrics);
  const DtlsContext dtls = DtlsContext::for_client();
  PacketRouter router(port, metrics);
  Player player({}, false, Clock::now());
  PlayerLinks links;
  router.connect(links, player, std::make_shared<DtlsPeer>(dtls, port));
  const Time heard = links.at(0).peer->heard;
  router.listen(links, heard + 4900ms);
  EXPECT_TRUE(player.session.transmit);
  router.listen(links, heard + 5100ms);
  EXPECT_FALSE(player.session.transmit);
  EXPECT_TRUE(links.empty());
}

TEST(MapCache, PassesOverAMapWithTooFewBerths) {
  static constexpr std::uint64_t cramped = 141;
  const NavMap own(generate_map(cramped, 256));
  ASSERT_LT(own.largest_team(), max_team_size);
  const auto first_for = [](int team_size) {
    return MapCache({.team_size = team_size, .map_cells = 256, .seed = cramped}).draw(nullptr, {})->nav_map;
  };
  EXPECT_TRUE(first_for(own.largest_team())->map().coast() == own.map().coast());
  EXPECT_EQ(first_for(max_team_size)->largest_team(), max_team_size);

  MapCache cache({.team_size = max_team_size, .map_cells = 256, .seed = cramped - 1});
  const std::shared_ptr<const LoadedMap> before = cache.draw(nullptr, {});
  const std::shared_ptr<const LoadedMap> next = cache.draw(before.get(), {});
  ASSERT_NE(next, nullptr);
  EXPECT_EQ(next->nav_map->largest_team(), max_team_size);
}

TEST(MapCache, SharesAMapForTenMinutes) {
  MapCache cache(on_loopback());
  const Time start = Clock::now();
  const std::shared_ptr<const LoadedMap> first = cache.draw(nullptr, start);
  EXPECT_EQ(cache.draw(nullptr, start + 9min), first);
  EXPECT_NE(cache.draw(nullptr, start + 11min), first);
}

TEST(MapCache, WithAnExecutorNeverMakesItsCallerWaitAndGivesTheSameMaps) {
  std::vector<std::function<void()>> jobs;
  MapCache cache(on_loopback(), [&](std::function<void()> job) { jobs.push_back(std::move(job)); });
  const std::shared_ptr<const LoadedMap> first = cache.draw(nullptr, {});
  EXPECT_EQ(cache.draw(first.get(), {}), nullptr);
  ASSERT_EQ(jobs.size(), 1U);
  jobs[0]();
  const std::shared_ptr<const LoadedMap> second = cache.draw(first.get(), {});
  ASSERT_NE(second, nullptr);
  MapCache alone(on_loopback());
  EXPECT_EQ(second->packed, alone.draw(alone.draw(nullptr, {}).get(), {})->packed);
}

/// A UdpSocket that routes one player's datagrams to their inbox.
class UdpSocketTest : public testing::Test {
 protected:
  UdpSocketTest() { port.route(player.local_endpoint(), inbox); }

  asio::io_context context;
  ServerMetrics metrics{1};
  UdpSocket port{context, "127.0.0.1", 0, metrics};
  udp::socket player{context, loopback(0)};
  Inbox inbox;
};

TEST_F(UdpSocketTest, AThreadThatIsHeldUpWhileItReadsHoldsUpNoOther) {
  udp::socket stranger(context, loopback(0));
  player.send_to(asio::buffer("order"), loopback(port.number()));
  UdpNetwork network;
  ASSERT_TRUE(run_until(network, [&] { return port.drain() && metrics.received_packets.total() == 1; }));

  std::future<void> other;
  port.on_unknown_sender = [&] {
    other = std::async(std::launch::async, [&] {
      port.drain();
      inbox.collect();
    });
    EXPECT_EQ(other.wait_for(30s), std::future_status::ready);
  };
  stranger.send_to(asio::buffer("hello"), loopback(port.number()));
  ASSERT_TRUE(run_until(network, [&] { return port.drain() && other.valid(); }));
  other.get();
  EXPECT_EQ(inbox.collected.items().size(), 1U);
}

TEST_F(UdpSocketTest, KeepsAPeersDatagramsInOrderWhileManyThreadsRead) {
  std::array<std::jthread, 3> readers;
  for (std::jthread& reader : readers) {
    reader = std::jthread([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::yield()) port.drain();
    });
  }
  UdpNetwork network;
  for (int sent = 0, received = 0; sent < 600;) {
    for (int burst = 0; burst < 30; ++burst)
      player.send_to(asio::buffer(std::to_string(sent++)), loopback(port.number()));
    ASSERT_TRUE(run_until(network, [&] {
      inbox.collect();
      for (const Datagrams::Item& item : inbox.collected.items())
        EXPECT_EQ(inbox.collected.bytes(item), std::to_string(received++));
      return received >= sent;
    }));
  }
}

TEST_F(UdpSocketTest, KeepsOnlySoManyDatagramsFromOnePlayer) {
  for (int sent = 0; sent < 50; ++sent) player.send_to(asio::buffer("more"), loopback(port.number()));
  UdpNetwork network;
  ASSERT_TRUE(run_until(network, [&] {
    port.drain();
    return metrics.received_packets.total() == 50;
  }));
  inbox.collect();
  EXPECT_EQ(inbox.collected.items().size(), 32U);
}

TEST_F(UdpSocketTest, IsReadBetweenTicksAfterAnOverflowButNotForEachPacket) {
  const auto work = asio::make_work_guard(context);
  const std::string datagram(max_datagram_bytes, 'x');
  const auto send = [&] { player.send_to(asio::buffer(datagram), loopback(port.number())); };
  constexpr std::uint64_t more_than_fit = 8000;
  for (std::uint64_t sent = 0; sent < more_than_fit; ++sent) send();
  while (!port.drain()) continue;
  const std::uint64_t kept = metrics.received_packets.total();
  ASSERT_LT(kept, more_than_fit);

  const Time began = Clock::now();
  std::size_t wakings = 0;
  constexpr std::uint64_t trickle = 80;
  for (std::uint64_t sent = 0; sent < trickle; ++sent) {
    send();
    wakings += context.poll();
  }
  EXPECT_LE(wakings, 2 + (Clock::now() - began) / 200us);
  while (metrics.received_packets.total() < kept + trickle && context.run_one_for(5s) > 0) continue;
  EXPECT_EQ(metrics.received_packets.total(), kept + trickle);
}

TEST(Handshake, EndsWithATokenThatIsOfNoUseOnAnotherServer) {
  const auto token_given_to = [](const DtlsContext& key) {
    UdpNetwork network;
    udp::socket socket(network.context(), loopback(0));
    udp::endpoint caller;
    DtlsLink peer(key);
    peer.transmit = [&](std::string_view datagram) { socket.send_to(asio::buffer(datagram), caller); };
    const TestPlayer visitor(network, {"127.0.0.1", socket.local_endpoint().port()}, {}, {"her secret"});
    bool proven = false;
    std::optional<JoinRequest> greeting;
    run_until(network, [&] {
      if (socket.available() == 0) return false;
      std::string datagram(max_datagram_bytes, '\0');
      datagram.resize(socket.receive_from(asio::buffer(datagram), caller));
      if (proven)
        peer.receive(datagram, [&](std::string_view packet) { greeting = read_join_request(packet); });
      proven = proven || peer.listen(datagram, "her", {});
      return greeting.has_value();
    });
    return greeting.value().token;
  };
  const DtlsContext key = DtlsContext::for_server({});
  EXPECT_EQ(token_given_to(key), token_given_to(key));
  EXPECT_NE(token_given_to(key), token_given_to(DtlsContext::for_server({})));
}

TEST(Handshake, IsRefusedForATokenThatCouldBeGuessed) {
  wire::ClientPacket greeting;
  greeting.mutable_hello()->set_protocol(protocol_version);
  greeting.mutable_hello()->set_token(std::string(token_bytes - 1, 'x'));
  EXPECT_THROW(read_join_request(greeting.SerializeAsString()), BadHello);
}

TEST(Server, NamesBothVersionsToAGameOfAnotherProtocol) {
  const Server server(on_loopback());
  asio::io_context context;
  udp::socket socket(context);
  socket.connect(loopback(server.port()));
  const DtlsContext client = DtlsContext::for_client();
  DtlsLink peer(client);
  peer.transmit = [&](std::string_view datagram) { socket.send(asio::buffer(datagram)); };
  peer.call();
  wire::ClientPacket greeting;
  greeting.mutable_hello()->set_protocol(1);
  greeting.mutable_hello()->set_version("0.3.2");
  wire::ServerPacket reply;
  while (reply.other_protocol().empty() && !peer.broken()) {
    std::string datagram(max_datagram_bytes, '\0');
    datagram.resize(socket.receive(asio::buffer(datagram)));
    peer.receive(datagram, [&](std::string_view packet) { reply.ParseFromString(std::string(packet)); });
    if (peer.established()) peer.send(greeting.SerializeAsString());
  }
  EXPECT_THAT(reply.other_protocol(), HasSubstr("(protocol 2), and your game is 0.3.2 (protocol 1)"));
}

TEST(Server, GarbageChangesNothingEvenFromAPlayersOwnAddress) {
  const Server server(on_loopback());
  UdpNetwork network;
  Relay relay(server.port());
  TestPlayer guest(network, relay.address());
  ASSERT_TRUE(guest.plays(network));
  udp::socket stranger(network.context(), loopback(0));
  const auto genuine = relay.captured();
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    for (int count = 0; count < 16; ++count) {
      std::string garbage = genuine[random.below(genuine.size())].bytes;
      if (random.chance(0.5F)) garbage.resize(random.chance(0.5F) ? random.below(40) : random.below(1500));
      for (std::size_t left = garbage.empty() ? 0 : random.below(8); left > 0; --left) {
        garbage[random.below(std::min<std::size_t>(garbage.size(), 60))] = static_cast<char>(random.next());
      }
      relay.forge(garbage);
      stranger.send_to(asio::buffer(garbage), loopback(server.port()));
    }
    ASSERT_TRUE(guest.plays(network, 1));
  }
  guest.connection.session().send(Order{.verb = Verb::hold_fire, .ships = whole_fleet});
  EXPECT_TRUE(run_until(network, [&] { return guest.last.fleet[0].holding_fire; }));
  EXPECT_EQ(guest.connection.traffic().rejoins, 0);
  EXPECT_EQ(query_server(address_of(server)).players, 1U);
}

TEST(Server, SendsNothingReadableTooLargeOrLargerThanAnUnprovenRequest) {
  const Server server(on_loopback());
  UdpNetwork network;
  Relay relay(server.port());
  TestPlayer guest(network, relay.address(), {"Unmistakable"});
  bool echoed = false;
  guest.connection.session().on_notice = [&](const Notice& notice) {
    echoed = std::holds_alternative<Chat>(notice);
  };
  guest.connection.session().send(Chat{"Unmistakable words"});
  ASSERT_TRUE(run_until(network, [&] { return echoed; }));
  const std::vector<Relay::Datagram> captured = relay.captured();
  for (const auto& [up, datagram] : captured) {
    EXPECT_LE(datagram.size(), max_datagram_bytes);
    EXPECT_EQ(datagram.find("Unmistakable"), std::string::npos);
  }
  const auto first_reply = std::ranges::find(captured, false, &Relay::Datagram::up);
  EXPECT_LT(first_reply->bytes.size(), captured.front().bytes.size());

  // A query with no padding gets no answer, so the first answer is to the padded one.
  udp::socket socket(network.context(), loopback(0));
  wire::Query query;
  for (const std::size_t padding : {0U, 200U}) {
    query.set_nonce(padding + 1);
    query.set_padding(std::string(padding, ' '));
    socket.send_to(asio::buffer(std::string(query_mark) + query.SerializeAsString()),
                   loopback(server.port()));
  }
  std::string reply(max_datagram_bytes, '\0');
  reply.resize(socket.receive(asio::buffer(reply)));
  wire::Status status;
  ASSERT_TRUE(status.ParseFromString(reply.substr(status_mark.size())));
  EXPECT_EQ(status.nonce(), 201U);
}

TEST(Server, KeepsASwarmPlayingThroughLossRepeatsAndReordering) {
  const Server server(on_loopback(2));
  const Relay relay(server.port(), {200ms, 50ms, 0.2F, 0.05F});
  Swarm swarm(relay.address(), {.clients = 4});
  for (int tries = 0; tries < 600 && (swarm.report().connected < 4 || swarm.report().snapshots < 100);
       ++tries)
    swarm.play_for(100ms);
  EXPECT_EQ(swarm.report().failure, "");
  EXPECT_EQ(swarm.report().connected, 4);
}

TEST(Server, KeepsItsKeyPrivateAndNeverOverwritesOneThatItCannotRead) {
  const Scratch state;
  ServerSettings settings = on_loopback();
  const auto file = settings.key_file = state / "new/server-key.pem";
  {
    const Server first(settings);
  }
  const std::string key = read_file(file, 10000);
  {
    const Server second(settings);
  }
  EXPECT_EQ(read_file(file, 10000), key);
  EXPECT_EQ(status(file).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);

  write_file(file, key.substr(0, 50));
  EXPECT_THAT(complaint([&] { const Server third(settings); }),
              HasSubstr("server-key.pem: this is not a P-256 private key"));
  EXPECT_EQ(read_file(file, 10000), key.substr(0, 50));
}

}  // namespace
}  // namespace ironwake::server
