// What a server does when its log, its disk or one of its threads is stuck.
#include <csignal>
#include <latch>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <httplib.h>
#include <spdlog/logger.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/ops/log_queue.hpp"
#include "server/ops/metrics_server.hpp"
#include "tests/server/ops/server_process.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

/// A named pipe for a log, which is read only when the test says so.
class StuckLog : public testing::Test {
 protected:
  StuckLog() {
    mkfifo(path.c_str(), S_IRWXU);
    pipe = open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  }
  ~StuckLog() override { close(pipe); }

  void fill() const {
    while (write(pipe, "\n", 1) == 1) {
    }
  }

  /// Reads on until a line has these words, and returns what follows them.
  std::string read_past(const std::string& words) {
    EXPECT_TRUE(eventually([&] {
      std::array<char, 4096> block{};
      for (ssize_t got = 0; (got = read(pipe, block.data(), block.size())) > 0;)
        text.append(block.data(), static_cast<std::size_t>(got));
      return text.find('\n', text.find(words)) != std::string::npos;
    }));
    return text.substr(text.find(words)).substr(words.size());
  }

  Scratch folder;
  std::string path = folder / "log";
  int pipe = -1;
  std::string text;
};

TEST_F(StuckLog, StopsNeitherJoinsNorCommandsNorSigterm) {
  Process server({"AGONES_SDK_HTTP_PORT=", "sh", "-c", R"(exec "$@" 2>"$0")", path, IRONWAKE_SERVER, "--bind",
                  "127.0.0.1", "--port", "0", "--http", "off", "--team-size", "1", "--state-dir",
                  folder.path()});
  const Address address{"127.0.0.1", static_cast<std::uint16_t>(std::stoi(read_past("UDP port ")))};
  read_past("The admin socket is");
  fill();
  UdpNetwork network;
  EXPECT_TRUE(TestPlayer(network, address).plays(network));
  EXPECT_EQ(run_server_tool({"admin", "reload", "--state-dir", folder.path()}).code, 0);
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 0);
}

TEST_F(StuckLog, DropsLinesPastItsLimitAndLaterSaysHowMany) {
  constexpr int lines = 1000;
  fill();
  const std::shared_ptr<LogQueue> queue = LogQueue::start(pipe, 1000);
  spdlog::logger log("test", queue);
  log.set_pattern("%v");
  for (int line = 0; line < lines; ++line) log.info("line #{}", line);
  const std::uint64_t dropped = queue->dropped_lines();
  EXPECT_GT(dropped, lines / 2);

  const auto reported = [&] {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; (at = text.find("dropped: ", at)) != std::string::npos; ++at)
      sum += std::stoul(text.substr(at + std::strlen("dropped: ")));
    return sum;
  };
  EXPECT_TRUE(eventually([&] { return !read_past("dropped: ").empty() && reported() == dropped; }));
  EXPECT_EQ(std::ranges::count(text, '#'), lines - dropped);
  log.info("moving again");
  EXPECT_EQ(read_past("moving again"), "\n");
}

/// A pipe in the place of the config file stands in for a disk that does not answer.
class StuckDisk : public testing::Test {
 protected:
  ~StuckDisk() override { close(writer); }

  void hang_a_reload() {
    const std::filesystem::path config = folder / "server.toml";
    remove(config);
    ASSERT_EQ(mkfifo(config.c_str(), S_IRWXU), 0);
    server.process.signal(SIGHUP);
    // This opens only once the server is reading, and the server then waits for what is never written.
    ASSERT_TRUE(eventually([&] { return (writer = open(config.c_str(), O_WRONLY | O_NONBLOCK)) >= 0; }));
  }

  Scratch folder;
  ServerProcess server{folder};
  int writer = -1;
};

TEST_F(StuckDisk, StopsNeitherJoinsNorSigterm) {
  hang_a_reload();
  Guest ada(server, "Ada");
  EXPECT_TRUE(ada.is_seated());
  server.process.signal(SIGTERM);
  EXPECT_EQ(ada.parting_words(), "The server has shut down.");
  EXPECT_EQ(server.process.finish(), 0);
}

TEST_F(StuckDisk, DoesNotKeepADrainFromEnding) {
  {
    Guest ada(server, "Ada");
    ASSERT_TRUE(ada.is_seated());
    ASSERT_EQ(server.admin({"drain"}).code, 0);
    hang_a_reload();
  }
  EXPECT_EQ(server.process.finish(), 0);
}

TEST(StuckThread, ThatLetsPlayersInFailsTheHealthCheckUntilItMoves) {
  std::latch released(1);
  const Server server(on_loopback(), {.ban_check = [&](const std::string&) {
                        released.wait();
                        return Phrase{};
                      }});
  const MetricsServer monitor({"127.0.0.1", 0}, server.metrics());
  const auto health = [&] {
    return httplib::Client("127.0.0.1", monitor.address().port).Get("/healthz")->status;
  };
  UdpNetwork network;
  const TestPlayer ada(network, address_of(server));
  EXPECT_TRUE(run_until(network, [&] { return health() == 503; }));
  released.count_down();
  EXPECT_TRUE(eventually([&] { return health() == 200; }));
}

}  // namespace
}  // namespace ironwake::server
