// A server process, run as an operator runs it.
#include <csignal>
#include <regex>

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "server/ops/json.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/server/ops/server_process.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

class Operator : public testing::Test {
 protected:
  Scratch folder;
};

TEST_F(Operator, SeesWhoIsPlayingSpeaksToThemAndKicksThem) {
  folder.write("server.toml", "motd = 'Fair winds'");
  ServerProcess server(folder, {"IRONWAKE_THREADS=2"});
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.hears("Fair winds"));
  const Json status = Json::parse(server.admin({"status", "--json"}).output);
  EXPECT_EQ(status["players"], 1);
  EXPECT_EQ(status["key"], ada.connection.server_key());
  EXPECT_EQ(Json::parse(server.admin({"matches", "--json"}).output)["mode"], "assault");
  EXPECT_THAT(server.admin({"players"}).output, testing::ContainsRegex("1 +1 +blue +yes +127.0.0.1 +Ada\n"));

  EXPECT_EQ(server.admin({"say", "Back", "soon"}).code, 0);
  EXPECT_TRUE(ada.hears("Back soon"));

  EXPECT_EQ(server.admin({"kick", "Bob"}).code, 2);
  EXPECT_EQ(server.admin({"kick", "ada", "--reason", "Ramming"}).code, 0);
  EXPECT_EQ(ada.parting_words(), "You were removed from this server: Ramming");
  EXPECT_THAT(server.process.line_after("left match 1"), HasSubstr("Ramming"));
  EXPECT_TRUE(eventually([&] { return server.admin({"players"}).output == "None\n"; }));
}

TEST_F(Operator, BansARangeAndTheBanOutlivesACrash) {
  {
    ServerProcess server(folder);
    Guest ada(server, "Ada");
    ASSERT_TRUE(ada.is_seated());
    EXPECT_THAT(server.admin({"ban", "127.0.1.0/24"}).output, HasSubstr("players removed: 0"));
    EXPECT_EQ(server.admin({"ban", "127.0.0.0/24", "--for", "soon"}).code, 2);
    EXPECT_THAT(server.admin({"ban", "127.0.0.0/24", "--for", "1h"}).output, HasSubstr("players removed: 1"));
    EXPECT_THAT(ada.parting_words(), HasSubstr("You are banned from this server until 2"));
    server.process.signal(SIGKILL);
  }
  const ServerProcess server(folder);
  EXPECT_THAT(Guest(server, "Ada").parting_words(), HasSubstr("You are banned"));
  EXPECT_EQ(server.metric(R"(ironwake_refusals_total{reason="banned"})"), 1);
  EXPECT_EQ(server.admin({"unban", "203.0.113.1"}).code, 2);
  EXPECT_THAT(server.admin({"unban", "127.0.0.1"}).output, HasSubstr("within the ban on 127.0.0.0/24"));
  EXPECT_EQ(server.admin({"unban", "127.0.0.0/24"}).code, 0);
  EXPECT_TRUE(Guest(server, "Ada").is_seated());
}

TEST_F(Operator, BansAPlayerByName) {
  const ServerProcess server(folder);
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  EXPECT_EQ(server.admin({"ban", "Bob"}).code, 2);
  EXPECT_EQ(server.admin({"ban", "ada"}).output, "Banned 127.0.0.1 forever; players removed: 1\n");
}

TEST_F(Operator, IsWarnedAtTheStartThatReplaysCannotBeKept) {
  folder.write("replays", "");
  EXPECT_THAT(ServerProcess(folder).process.line_after("Replays cannot be kept in "), HasSubstr("replays: "));
}

TEST_F(Operator, HearsThroughSystemdThatTheServerIsReadyThatItTicksAndHowLongItWillDrain) {
  const std::string path = folder / "notify";
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  const int systemd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  ASSERT_EQ(bind(systemd, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  const ServerProcess server(folder,
                             {"NOTIFY_SOCKET=" + path, "WATCHDOG_USEC=40000", "IRONWAKE_DRAIN_S=3600"});
  for (const char* expected : {"READY=1", "WATCHDOG=1", "WATCHDOG=1"}) {
    std::array<char, 64> state{};
    EXPECT_TRUE(eventually([&] { return recv(systemd, state.data(), state.size() - 1, 0) > 0; }));
    EXPECT_STREQ(state.data(), expected);
    EXPECT_EQ(server.admin({"health"}).code, 0);
  }
  server.process.signal(SIGSTOP);
  const auto next_state = [&] {
    std::array<char, 64> state{};
    recv(systemd, state.data(), state.size() - 1, 0);
    return std::string(state.data());
  };
  // The socket holds only a few states, so it is emptied first.
  while (!next_state().empty()) {
  }
  server.process.signal(SIGTERM);
  server.process.signal(SIGCONT);
  EXPECT_TRUE(eventually([&] { return next_state() == "EXTEND_TIMEOUT_USEC=3660000000"; }));
  close(systemd);
}

TEST_F(Operator, ReloadsAndABadReloadKeepsTheOldSettings) {
  const ServerProcess server(folder);
  folder.write("server.toml", "name = 'Second'\nthreads = 2\npassword = 'trumpet'\nmotd = 'New'");
  EXPECT_THAT(server.admin({"reload"}).output, HasSubstr("wait for a restart: threads"));
  EXPECT_THAT(Guest(server, "Ada").parting_words(), HasSubstr("needs a password"));
  Guest bob(server, "Bob", {.server_key = server.process.line_after("Its key is "), .password = "trumpet"});
  ASSERT_TRUE(bob.hears("New"));
  EXPECT_EQ(bob.connection.session().match_info()->server_name, "Second");
  EXPECT_THAT(server.process.output() + server.admin({"status"}).output +
                  run_server_tool({"check", "--json", folder / "server.toml"}).output,
              AllOf(HasSubstr(R"("kind":"config")"), Not(HasSubstr("trumpet"))));

  for (const auto& [line, cause] :
       {std::pair{"maps = ['lost.png']", "server.toml:2: "}, {"mission = 'tutorial'", "needs a restart"}}) {
    folder.write("server.toml", std::string("name = 'Third'\n") + line);
    const Exit refused = server.admin({"reload"});
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.output, HasSubstr(cause));
    EXPECT_EQ(query_server(server.address).name, "Second");
  }
  folder.write("server.toml", "name = 'Fourth'");
  server.process.signal(SIGHUP);
  EXPECT_TRUE(eventually([&] { return query_server(server.address).name == "Fourth"; }));
}

TEST_F(Operator, IsToldWhatAReloadChangedButNeverThePassword) {
  const ServerProcess server(folder);
  const auto reload = [&](std::string_view config) {
    folder.write("server.toml", config);
    return server.admin({"reload"}).output;
  };
  EXPECT_EQ(reload(""), "Reloaded: no setting or ban changed\n");
  EXPECT_EQ(reload("password = 'trumpet'"), "Reloaded: the password was set\n");
  EXPECT_EQ(reload("password = 'trombone'\nmax_matches = 3"),
            "Reloaded: the password was changed; max_matches changed from 256 to 3\n");
  EXPECT_EQ(reload("max_matches = 3\nlog_level = 'error'"),
            "Reloaded: the password was removed, so anyone may join; log_level changed from \"info\" to "
            "\"error\"\n");
  EXPECT_THAT(server.process.line_after("warning Reloaded: "), HasSubstr("the password was removed"));
  EXPECT_THAT(server.process.output(), Not(testing::ContainsRegex("trumpet|trombone")));
}

TEST_F(Operator, WithNoHomeIsToldWhatToSetAndGetsNoStateInTheCurrentFolder) {
  for (const Arguments& variables : {Arguments{}, {"HOME="}, {"HOME=here", "XDG_STATE_HOME=there"}}) {
    Arguments command{"-C", folder.path(), "-u", "HOME", "-u", "XDG_STATE_HOME"};
    command.insert(command.end(), variables.begin(), variables.end());
    command.insert(command.end(), {IRONWAKE_SERVER, "--bind", "127.0.0.1", "--port", "0", "--http", "off"});
    Process server(command);
    ASSERT_THAT(server.line_after(""), HasSubstr("give --state-dir, or set "));
    EXPECT_EQ(server.finish(), 2);
    EXPECT_TRUE(is_empty(folder.path()));
  }
}

TEST_F(Operator, StopsTheServerWhichTellsThePlayersAndFinishesTheReplay) {
  ServerProcess server(folder);
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  server.process.signal(SIGTERM);
  EXPECT_EQ(ada.parting_words(), "The server has shut down.");
  EXPECT_EQ(server.process.finish(), 0);
  const std::filesystem::path replay = *std::filesystem::directory_iterator(folder / "replays");
  EXPECT_EQ(run_server_tool({"replay", "--verify", replay}).code, 0);
}

TEST_F(Operator, DrainsTheServerWhichKeepsItsPlayersAndTakesNoMore) {
  ServerProcess server(folder, {"IRONWAKE_DRAIN_S=3600"});
  {
    Guest ada(server, "Ada", {.secret = "hers"});
    ASSERT_TRUE(ada.is_seated());
    EXPECT_EQ(server.get("/readyz"), "200 ok\n");
    server.process.signal(SIGTERM);
    EXPECT_TRUE(ada.hears("This server will shut down when this match ends."));
    EXPECT_EQ(server.get("/readyz"), "503 draining\n");
    EXPECT_EQ(server.get("/healthz"), "200 ok\n");
    EXPECT_THAT(Guest(server, "Bob").parting_words(), HasSubstr("takes no new players"));
    EXPECT_TRUE(Guest(server, "Ada", {.secret = "hers"}).is_seated());
  }
  EXPECT_EQ(server.process.finish(), 0);
}

TEST_F(Operator, ReadsInTheLogHowAMatchEnded) {
  const Scratch mod;
  mod.write("rules.toml", rules_with("time_limit_s = 1200", "time_limit_s = 10")->source);
  ServerProcess server(folder, {"IRONWAKE_DATA=" + mod.path().string()});
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  EXPECT_EQ(server.process.line_after("Match 1 ended after "), "10 s: a draw");
}

TEST_F(Operator, CutsADrainShortWithALimitOrASecondSignal) {
  for (const bool by_signal : {false, true}) {
    ServerProcess server(folder, {"IRONWAKE_DRAIN_S=3600"});
    Guest ada(server, "Ada");
    ASSERT_TRUE(ada.is_seated());
    server.process.signal(SIGTERM);
    EXPECT_THAT(server.process.line_after("Draining"), HasSubstr("in 3600 s"));
    by_signal ? server.process.signal(SIGINT) : void(server.admin({"drain", "--within", "1s"}));
    EXPECT_EQ(ada.parting_words(), "The server has shut down.");
    EXPECT_EQ(server.process.finish(), 0);
  }
}

TEST_F(Operator, RunsSeveralServersThatDifferOnlyInPort) {
  const ServerProcess first(folder, {"IRONWAKE_HTTP=", "IRONWAKE_NAME=First"});
  const ServerProcess second(folder, {"IRONWAKE_HTTP=", "IRONWAKE_NAME=Second"});
  EXPECT_THAT(second.process.line_after("Going on without http"), HasSubstr("127.0.0.1:9777"));
  EXPECT_THAT(first.admin({"status"}).output, HasSubstr("First"));
  EXPECT_THAT(second.admin({"status"}).output, HasSubstr("Second"));
  EXPECT_THAT(run_server_tool({"admin", "status", "--state-dir", folder.path()}).output,
              HasSubstr("choose one with --port"));
}

TEST_F(Operator, CannotTakeAnotherServersHttpPortOrSocketButCanADeadOnes) {
  const std::string socket = folder / "a.sock";
  ServerProcess first(folder, {"IRONWAKE_ADMIN_SOCKET=" + socket});
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(socket).permissions(), perms::owner_read | perms::owner_write);
  const Arguments serve{"--bind", "127.0.0.1", "--port", "0", "--state-dir", folder.path()};
  for (Arguments arguments : {Arguments{"--http", first.process.line_after("http://")},
                              {"--http", "off", "--admin-socket", socket}}) {
    arguments.insert(arguments.end(), serve.begin(), serve.end());
    const Exit second = run_server_tool(arguments);
    EXPECT_EQ(second.code, 1);
    EXPECT_THAT(second.output, HasSubstr("already in use"));
  }
  const Arguments health{"admin", "health", "--state-dir", folder.path()};
  EXPECT_EQ(run_server_tool(health).code, 0);
  first.process.signal(SIGKILL);
  first.process.finish();
  EXPECT_EQ(run_server_tool(health).code, 1);
  const ServerProcess next(folder, {"IRONWAKE_ADMIN_SOCKET=" + socket});
  EXPECT_EQ(run_server_tool(health).code, 0);
}

TEST_F(Operator, GetsLogsInWhichAPlayersNameStaysText) {
  const ServerProcess server(folder, {"IRONWAKE_LOG_FORMAT=json"});
  ASSERT_TRUE(Guest(server, R"(Ω","level":"x\)").is_seated());
  EXPECT_THAT(server.process.line_after("Ω"), HasSubstr("joined match 1"));
  const std::string log = server.process.output();
  for (const std::string_view line : text_lines(log, "log")) EXPECT_EQ(Json::parse(line)["level"], "info");
}

TEST_F(Operator, GetsEveryMetricThatTheDashboardAsksFor) {
  const ServerProcess server(folder);
  Guest ada(server, "Ada");
  ASSERT_TRUE(ada.is_seated());
  EXPECT_TRUE(ada.until([&] { return server.metric("ironwake_tick_work_seconds_count") > 2; }));
  EXPECT_EQ(server.metric("ironwake_players"), 1);
  EXPECT_EQ(server.metric("ironwake_free_places"), 511);
  const Traffic traffic = ada.connection.traffic();
  EXPECT_GE(server.metric("ironwake_sent_bytes_total"), traffic.bytes_down);
  EXPECT_GT(server.metric("ironwake_received_bytes_total"), 0);

  const std::string metrics = server.get("/metrics");
  const std::string dashboard = read_file(IRONWAKE_SOURCE "/deploy/monitoring/dashboard.json", 1 << 20);
  const std::regex name("(ironwake|process)_[a-z_]+");
  int found = 0;
  for (std::sregex_iterator at(dashboard.begin(), dashboard.end(), name), end; at != end; ++at, ++found)
    EXPECT_THAT(metrics, testing::ContainsRegex('\n' + at->str() + "[ {]"));
  EXPECT_GT(found, 10);
}

}  // namespace
}  // namespace ironwake::server
