// The program ironwake-server, run as a user runs it.
#include <csignal>
#include <cstdio>
#include <fstream>
#include <set>
#include <thread>
#include <utility>

#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <nlohmann/json.hpp>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "tests/e2e/process.hpp"
#include "tests/server/cli/run.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string read_line(std::FILE* pipe) {
  std::string line;
  for (int letter = std::fgetc(pipe); letter != EOF && letter != '\n'; letter = std::fgetc(pipe))
    line += static_cast<char>(letter);
  return line;
}

/// `serve`, on a free port and with no standard input, until stop().
class Serving {
 public:
  explicit Serving(const std::string& arguments, const std::string& variables = "")
      : pipe_(popen(("echo $$; " + variables + " exec '" IRONWAKE_SERVER "' --port 0 --state-dir " +
                     state_.path().string() + " " + arguments + " 2>&1 <&-")
                        .c_str(),
                    "r")),
        process_(std::stoi(read_line(pipe_))) {
    const std::string banner = read_line(pipe_);
    port = banner.substr(banner.rfind(' ') + 1);
  }
  ~Serving() { stop(); }
  Serving(const Serving&) = delete;
  Serving& operator=(const Serving&) = delete;

  /// Sends SIGTERM, and returns the exit status.
  int stop() {
    if (pipe_ == nullptr) return -1;
    kill(process_, SIGTERM);
    while (std::fgetc(pipe_) != EOF) {
    }
    return pclose(std::exchange(pipe_, nullptr));
  }

  [[nodiscard]] std::filesystem::path proc() const { return "/proc/" + std::to_string(process_); }

  std::string port;

 private:
  Scratch state_;
  std::FILE* pipe_;
  int process_;
};

/// From now on this thread, and whatever it starts, meets a kernel that has no IPv6.
void turn_off_ipv6() {
  std::array<sock_filter, 6> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EAFNOSUPPORT),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{steps.size(), steps.data()};
  ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
  ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
  ASSERT_LT(socket(AF_INET6, SOCK_DGRAM, 0), 0);
}

/// Those that a process has open, by the kernel's tables.
std::set<int> udp_ports(const std::filesystem::path& proc) {
  std::set<std::string> open;
  std::error_code closed;
  for (const auto& descriptor : std::filesystem::directory_iterator(proc / "fd"))
    open.insert(read_symlink(descriptor, closed));
  std::set<int> ports;
  for (const char* table : {"net/udp", "net/udp6"}) {
    std::ifstream rows(proc / table);
    for (std::string row; std::getline(rows, row);) {
      const std::vector<std::string_view> cells = words(row);
      const std::string local(cells.at(1));
      if (open.contains("socket:[" + std::string(cells.at(9)) + "]"))
        ports.insert(std::stoi(local.substr(local.find(':') + 1), nullptr, 16));
    }
  }
  return ports;
}

/// A thread that spins is never asleep, however busy the machine is.
bool is_asleep(const std::filesystem::path& proc) {
  for (const std::filesystem::path& thread : std::filesystem::directory_iterator(proc / "task")) {
    std::string status;
    std::getline(std::ifstream(thread / "stat"), status);
    if (status.find(") S ") == std::string::npos) return false;
  }
  return true;
}

TEST(CommandLine, EverySubcommandHasHelpWithAnExampleAndAVersion) {
  for (const std::string name :
       {"", "serve", "admin", "admin ban", "query", "swarm", "soak", "route", "replay", "check"}) {
    const Result help = run(name + " --help");
    EXPECT_EQ(help.code, 0);
    EXPECT_THAT(help.out, HasSubstr("Example:\n  ironwake-server " + name));
    EXPECT_THAT(run(name + " --version").out, testing::StartsWith("ironwake-server 0."));
  }
}

TEST(CommandLine, ABadOptionExitsWithTwoAndNamesTheCause) {
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"sook", R"(did you mean "soak"?)"},
           {"status", R"(did you mean "admin status"?)"},
           {"my.toml", R"(did you mean "--config my.toml"?)"},
           {"soak --matchs 3", R"("--matchs"; did you mean "--matches"?)"},
           {"--teamsize=3", R"("--teamsize"; did you mean "--team-size"?)"},
           {"soak --team-size 33", "--team-size"},
           {"soak --seed -1", "--seed"},
           {"soak --blue hart", R"(did you mean "hard"?)"},
           {"soak --map /no/such.map", "/no/such.map: cannot be read"},
           {"soak --data /no/such", "no such data folder"},
           {"admin stauts", R"(did you mean "status"?)"},
           {"admin ban ::1 --four 1h", R"("--four"; did you mean "--for"?)"},
           {"serve --config /no/such.toml", "/no/such.toml: cannot be read"},
           {"serve --port 70000", "--port"},
           {"serve --bind harbour", "is not an IP address"},
           {"query a:b", "the port must be a number"}}) {
    const Result result = run(arguments);
    EXPECT_EQ(result.code, 2) << arguments;
    EXPECT_THAT(result.errors, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
  EXPECT_THAT(run("serve --bind 127.0.0.1", "IRONWAKE_TEAM_SIZE=99").errors, HasSubstr("--team-size"));
}

TEST(Serve, IsQueriedAndPlayedOnAndStopsCleanly) {
  Serving server("--bind 127.0.0.1 --name Flag", "IRONWAKE_NAME=Variable IRONWAKE_TEAM_SIZE=2");
  const std::string address = "localhost:" + server.port;
  const json status = run("query --json " + address).objects().at(0);
  EXPECT_EQ(status["name"], "Flag");
  EXPECT_EQ(status["team_size"], 2);
  EXPECT_EQ(status["players"], 0);

  const Result swarm = run("swarm --json --clients 3 --seconds 3 " + address);
  const json report = swarm.objects().back();
  EXPECT_EQ(swarm.code, 0);
  EXPECT_EQ(report["connected"], 3);
  EXPECT_EQ(report["dropped"], 0);
  EXPECT_GE(report["ships_per_snapshot"], 6);

  const Result second = run("serve --bind 127.0.0.1 --port " + server.port);
  EXPECT_EQ(second.code, 1);
  EXPECT_THAT(second.errors, HasSubstr("UDP port " + server.port + " is in use"));

  EXPECT_EQ(server.stop(), 0);
  for (const std::string command : {"query ", "swarm "}) {
    const Result missing = run(command + address);
    EXPECT_EQ(missing.code, 1);
    EXPECT_THAT(missing.errors, HasSubstr("o server is running at " + address));
  }
}

TEST(Serve, NamesAStateFolderThatCannotBeMade) {
  const Scratch folder;
  const std::string blocked = folder.write("file", "").string() + "/state";
  const Result result = run("--bind 127.0.0.1 --port 0 --state-dir " + blocked);
  EXPECT_EQ(result.code, 1);
  EXPECT_EQ(result.errors,
            "ironwake-server: " + blocked + "/server-key.pem: cannot be written: Not a directory\n");
}

TEST(Serve, AnswersFromTheAddressThatWasAsked) {
  const Serving server("");
  EXPECT_EQ(run("query 127.0.0.2:" + server.port).code, 0);
  EXPECT_EQ(run("swarm --clients 1 --seconds 2 127.0.0.3:" + server.port).code, 0);
}

TEST(Serve, AnswersIpv4AndIpv6OnOneUdpPort) {
  const Serving server("");
  EXPECT_EQ(run("swarm --clients 1 --seconds 2 127.0.0.1:" + server.port).code, 0);
  EXPECT_EQ(udp_ports(server.proc()), std::set{std::stoi(server.port)});
  std::string loopback;
  std::getline(std::ifstream("/proc/net/if_inet6"), loopback, '\0');
  if (loopback.find(" lo\n") == std::string::npos) GTEST_SKIP() << "This machine has no IPv6 loopback.";
  EXPECT_EQ(run("query [::1]:" + server.port).code, 0);
}

TEST(Serve, StartsAndIsJoinedWhereIpv6IsOff) {
  std::thread([] {
    turn_off_ipv6();
    const Serving server("");
    EXPECT_EQ(run("swarm --clients 1 --seconds 2 localhost:" + server.port).code, 0);
  }).join();
}

TEST(Serve, SleepsWithNoPlayersAndNoStandardInput) {
  const Serving server("--bind 127.0.0.1");
  ASSERT_EQ(run("query 127.0.0.1:" + server.port).code, 0);
  EXPECT_TRUE(eventually([&] { return is_asleep(server.proc()); }));
}

TEST(Route, PrintsEachRouteAndThenTheTimes) {
  const Scratch folder;
  const auto map = folder.write("a.map", "type octile\nheight 3\nwidth 3\nmap\n...\n@@.\n...\n");
  const auto rows = folder.write("a.scen", "version 1\n0 a 3 3 0 0 0 2 6\n0 a 3 3 0 0 0 1 1\n");
  const std::vector<json> lines = run("route --json " + map.string() + " " + rows.string()).objects();
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_NEAR(lines[0]["length"].get<double>(), 1 + 2 * std::hypot(1.5, 0.5), 1e-9);
  EXPECT_EQ(lines[0]["points"], json::parse("[[0.5, 0.5], [2, 1], [2, 2], [0.5, 2.5]]"));
  EXPECT_EQ(lines[1], json::parse(R"({"length": -1, "points": []})"));
  EXPECT_TRUE(lines[2].contains("build_ms") && lines[2].contains("query_us"));
}

TEST(Check, TellsFilesApartAndReportsEveryBadOne) {
  const Scratch folder;
  const Result result =
      run("check --json " + folder.write("mod", stock_rules()->source).string() + " " +
          folder.write("bad.tree", "do sing").string() + " " + folder.write("plan", "use siege").string());
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr(R"(bad.tree:1: unknown action "sing")"));
  EXPECT_EQ(result.objects().at(0)["ship"][1]["hull"], 660);
  EXPECT_EQ(result.objects().at(1)["kind"], "tree");
}

TEST(Check, TakesNoFileForAKindThatItIsNot) {
  const Scratch folder;
  const auto check = [&](const char* name, const char* text) {
    const Result result = run("check " + folder.write(name, text).string());
    return result.out + result.errors;
  };
  EXPECT_THAT(check("a.toml", "\n"), HasSubstr("the file is empty"));
  EXPECT_THAT(check("a.toml", "#name = 'Fleet'"), HasSubstr("a sound config file"));
  EXPECT_THAT(check("a.toml", "[server]\nname = 'Fleet'"), HasSubstr("choose from: name, motd"));
  EXPECT_THAT(check("bans.txt", "203.0.113.0/24 forever"), HasSubstr("a sound bans file"));
  EXPECT_THAT(check("bans.txt", "203.0.113.0/24 soon"), HasSubstr(R"(bans.txt:1: "soon" is neither)"));
}

}  // namespace
}  // namespace ironwake::server
