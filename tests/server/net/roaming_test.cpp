// Players who come back from another port or address in the middle of a match.
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <gtest/gtest.h>

#include "server/net/server_metrics.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/udp/dtls.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

using asio::ip::udp;

/// A client that shakes hands only when it is told to, and speaks from whichever socket it is told to.
class Roamer {
 public:
  Roamer(UdpNetwork& network, const Server& server) : network_(&network), port_(server.port()) {
    call_from("127.0.0.1");
  }

  void call_from(const char* address) {
    move_to(address);
    link_.emplace(context_);
    link_->transmit = [this](std::string_view datagram) { socket->send(asio::buffer(last_sent = datagram)); };
    link_->call();
    session.greet();
  }

  void move_to(const char* address) {
    socket.emplace(network_->context(), udp::endpoint(asio::ip::make_address(address), 0));
    socket->connect({asio::ip::address_v4::loopback(), port_});
  }

  /// Returns whether a packet has come.
  bool converse() {
    bool heard = false;
    for (std::string datagram(max_datagram_bytes, '\0'); socket->available() > 0;) {
      link_->receive({datagram.data(), socket->receive(asio::buffer(datagram))},
                     [&](std::string_view packet) {
                       session.receive(packet, Clock::now());
                       heard = true;
                     });
    }
    speak();
    return heard;
  }

  void speak() {
    if (link_->established()) link_->send(session.next_packet(Clock::now()));
  }

  std::optional<udp::socket> socket;
  std::string last_sent;
  ClientSession session{{"Roamer"}};

 private:
  UdpNetwork* network_;
  std::uint16_t port_;
  DtlsContext context_ = DtlsContext::for_client();
  std::optional<DtlsLink> link_;
};

TEST(Roaming, ALinkFollowsNewPacketsToAnotherPortButNeverCopiesOrAnotherAddress) {
  const Server server(on_loopback(2));
  UdpNetwork network;
  TestPlayer onlooker(network, address_of(server));
  Roamer roamer(network, server);
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse(); }));
  Roamer neighbour(network, server);  // Strays are looked at only from an address that has a player.
  neighbour.call_from("127.0.0.2");
  ASSERT_TRUE(run_until(network, [&] {
    roamer.converse();
    return neighbour.converse();
  }));
  ASSERT_TRUE(onlooker.plays(network));

  roamer.move_to("127.0.0.1");
  for (int round = 0; round < 10; ++round) {
    roamer.socket->send(asio::buffer(roamer.last_sent));
    ASSERT_TRUE(onlooker.plays(network, 1));
    EXPECT_EQ(roamer.socket->available(), 0U);
  }
  roamer.move_to("127.0.0.2");
  for (int round = 0; round < 10; ++round) {
    EXPECT_FALSE(roamer.converse());
    ASSERT_TRUE(onlooker.plays(network, 1));
  }
  roamer.move_to("127.0.0.1");
  EXPECT_TRUE(run_until(network, [&] { return roamer.converse(); }));
}

TEST(Roaming, ANewPortIsSentNoMoreThanItSentUntilItProvesThatItReceives) {
  const Server server(on_loopback(2));
  UdpNetwork network;
  TestPlayer onlooker(network, address_of(server));
  Roamer roamer(network, server);
  int snapshots = 0;
  roamer.session.on_snapshot = [&](const Snapshot&, Time) { ++snapshots; };
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse() && snapshots > 0; }));

  roamer.move_to("127.0.0.1");
  std::size_t sent_bytes = 0;
  std::size_t received_bytes = 0;
  for (int round = 0; round < 20 || received_bytes == 0; ++round) {
    ASSERT_LT(round, 100);
    roamer.speak();
    sent_bytes += roamer.last_sent.size();
    ASSERT_TRUE(onlooker.plays(network, 1));
    for (std::string unread(max_datagram_bytes, '\0'); roamer.socket->available() > 0;)
      received_bytes += roamer.socket->receive(asio::buffer(unread));
    ASSERT_LE(received_bytes, sent_bytes);
  }

  snapshots = 0;
  EXPECT_TRUE(run_until(network, [&] { return roamer.converse() && snapshots > 0; }));
}

TEST(Roaming, ALinkIsStillFollowedAfterItsPlayerHasCalledFromAnotherAddress) {
  const Server server(on_loopback());
  UdpNetwork network;
  Roamer roamer(network, server);
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse(); }));
  roamer.call_from("127.0.0.2");
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse(); }));
  roamer.converse();
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse(); }));
  roamer.move_to("127.0.0.2");
  EXPECT_TRUE(run_until(network, [&] { return roamer.converse(); }));
}

TEST(Roaming, APlayerWhoCallsAgainAfterARestartIsToldSoAndNotLeftWithAFrozenPicture) {
  ServerSettings settings = on_loopback();
  std::optional<Server> server(settings);
  UdpNetwork network;
  Roamer roamer(network, *server);
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse(); }));

  settings.port = server->port();
  server.emplace(settings);
  roamer.call_from("127.0.0.1");
  ASSERT_TRUE(run_until(network, [&] { return roamer.converse(); }));
  EXPECT_EQ(roamer.session.refusal(), "The server has restarted, or you were away too long. Join it again.");
  EXPECT_EQ(server->metrics()->occupancy().matches, 0);
}

TEST(Roaming, PlayersWhosePortsOrAddressChangeKeepTheirSeatsAndLoseNoOrder) {
  for (const auto change : {&Relay::change_ports, &Relay::change_address}) {
    const Server server(on_loopback());
    UdpNetwork network;
    Relay relay(server.port());
    TestPlayer guest(network, relay.address());
    TestPlayer housemate(network, relay.address());
    ASSERT_TRUE(guest.plays(network) && housemate.plays(network));
    const auto match_info = guest.connection.session().match_info();
    (relay.*change)();
    guest.connection.session().send(Order{.verb = Verb::hold_fire, .ships = whole_fleet});
    ASSERT_TRUE(run_until(network, [&] { return guest.last.fleet[0].holding_fire; }));
    ASSERT_TRUE(housemate.plays(network));
    EXPECT_FALSE(housemate.last.fleet[0].holding_fire);
    EXPECT_EQ(guest.connection.session().match_info(), match_info);
    EXPECT_EQ(query_server(address_of(server)).players, 2U);
  }
}

TEST(Roaming, ALoneWatcherWhoLeavesToChangeViewComesBackToTheSameMatch) {
  const Server server(on_loopback());
  UdpNetwork network;
  std::optional<TestPlayer> watcher(std::in_place, network, address_of(server),
                                    JoinOptions{.side = Team::blue, .watch = true});
  ASSERT_TRUE(watcher->plays(network));
  const auto match = server.listing().matches.at(0).id;
  watcher.reset();
  ASSERT_TRUE(run_until(network, [&] { return server.metrics()->occupancy().watchers == 0; }));
  watcher.emplace(network, address_of(server), JoinOptions{.side = Team::blue, .watch = true});
  ASSERT_TRUE(watcher->plays(network));
  EXPECT_EQ(server.listing().matches.at(0).id, match);
  watcher.reset();
  EXPECT_TRUE(run_until(network, [&] { return server.metrics()->occupancy().matches == 0; }));
}

}  // namespace
}  // namespace ironwake::server
