// A server that listens on every address, in a network namespace of the test's own.
#include <cstring>

#include <arpa/inet.h>
#include <asio/io_context.hpp>
#include <gmock/gmock.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include "server/net/server_metrics.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

/// Stands for a machine on the internet, whose limits loopback does not have.
constexpr const char* outsider = "192.0.2.1";

bool raise_interfaces() {
  const int control = socket(AF_INET, SOCK_DGRAM, 0);
  ifreq loopback{{"lo"}};
  loopback.ifr_flags = IFF_UP;
  ifreq alias{{"lo:1"}};
  const sockaddr_in address{AF_INET, 0, {inet_addr(outsider)}};
  std::memcpy(&alias.ifr_addr, &address, sizeof address);
  return ioctl(control, SIOCSIFFLAGS, &loopback) == 0 && ioctl(control, SIOCSIFADDR, &alias) == 0;
}

/// A namespace lasts as long as its process, so the story is told in a child.
void in_own_network(const std::function<void(ServerSettings)>& story) {
  constexpr int no_namespace = 77;
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0 || !raise_interfaces()) _exit(no_namespace);
    story({.team_size = 2, .map_cells = 256});
    std::fflush(stdout);
    _exit(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  if (WEXITSTATUS(status) == no_namespace) GTEST_SKIP() << "This machine allows no network namespace";
  EXPECT_EQ(status, 0);
}

TEST(Addresses, AServerAnswersFromTheOneThatWasAsked) {
  in_own_network([](const ServerSettings& settings) {
    const Server server(settings);
    UdpNetwork network;
    for (const char* host : {"127.0.0.2", "localhost", outsider})
      EXPECT_TRUE(TestPlayer(network, {host}).plays(network)) << host;
  });
}

TEST(Addresses, ASearchOfTheLocalNetworkListsEachServerOnceAndForgetsOneThatHasGone) {
  in_own_network([](ServerSettings settings) {
    const Server first(settings);
    settings.port = default_port + 1;
    std::optional<Server> second(settings);
    UdpNetwork network;
    const std::unique_ptr<ServerQuery> query = network.make_query();
    const auto search = [&] {
      query->search(network.lan_broadcasts());
      network.context().restart();
      network.context().run();
      return query->listings();
    };
    ASSERT_EQ(search().size(), 2U);
    second.reset();
    ASSERT_EQ(search().size(), 1U);
    EXPECT_TRUE(TestPlayer(network, query->listings()[0].address).plays(network));
  });
}

TEST(Addresses, APlaceIsGivenBackOnLeavingAndLoopbackHasNoLimit) {
  in_own_network([](ServerSettings settings) {
    settings.max_per_address = 1;
    const Server server(settings);
    UdpNetwork network;
    TestPlayer local(network, {"127.0.0.1"});
    ASSERT_TRUE(local.plays(network));
    for (const char* host : {"127.0.0.1", outsider, outsider}) {
      EXPECT_TRUE(TestPlayer(network, {host}).plays(network)) << host;
      ASSERT_TRUE(run_until(network, [&] { return server.metrics()->occupancy().seated == 1; }));
    }
  });
}

TEST(Addresses, OneOfThemHasOnlySoManyPlayersAndGuessesAtThePassword) {
  in_own_network([](ServerSettings settings) {
    settings.max_per_address = 2;
    settings.password = "sesame";
    const Server server(settings);
    UdpNetwork network;
    const Credentials right{"", server.key(), "sesame"};
    TestPlayer first(network, {outsider}, {}, right);
    TestPlayer second(network, {outsider}, {}, right);
    ASSERT_TRUE(first.plays(network) && second.plays(network));
    TestPlayer third(network, {outsider}, {}, right);
    EXPECT_FALSE(third.plays(network));
    EXPECT_EQ(third.connection.failure(), "Too many players are here from your address.");

    EXPECT_FALSE(TestPlayer(network, {outsider}, {}, {"", server.key(), "barley"}).plays(network));
    const TestPlayer guessing(network, {outsider}, {}, {"", server.key(), "wheat"});
    EXPECT_TRUE(run_until(network, [&] {
      return server.metrics()->rejections[index(RejectReason::handshake_limit)].total() > 0;
    }));
    EXPECT_TRUE(TestPlayer(network, {"127.0.0.1"}, {}, right).plays(network) && first.plays(network));
  });
}

}  // namespace
}  // namespace ironwake::server
