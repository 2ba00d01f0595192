// The values in the files under deploy/, checked with no cluster or container engine.
#include <filesystem>

#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

/// The drain that the manual says Compose and systemd wait for.
constexpr int promised_drain_s = 30 * 60;

/// The server takes up to 5 s to stop after a drain. The rest is for a busy machine.
constexpr int least_margin_s = 30;

std::string shipped_text(const std::string& name) {
  return read_file(IRONWAKE_SOURCE "/deploy/" + name, 1 << 20);
}
YAML::Node shipped(const std::string& name) { return YAML::Load(shipped_text(name)); }

YAML::Node fleet() { return shipped("kubernetes/fleet.yaml")["spec"]; }
YAML::Node pod() { return fleet()["template"]["spec"]["template"]["spec"]; }

YAML::Node entry_with(const YAML::Node& list, const std::string& key, const std::string& value) {
  for (const YAML::Node& entry : list) {
    if (entry[key].Scalar() == value) return entry;
  }
  throw std::runtime_error("no entry has " + key + ": " + value);
}

std::string pod_variable(const std::string& name) {
  return entry_with(pod()["containers"][0]["env"], "name", name)["value"].Scalar();
}

int minutes_in_seconds(const std::string& text) {
  std::size_t digits = 0;
  const int minutes = std::stoi(text, &digits);
  EXPECT_THAT(text.substr(digits), testing::AnyOf("m", "min"));
  return minutes * 60;
}

std::string unit_value(const std::string& key) {
  const std::string unit = shipped_text("ironwake-server.service");
  const std::string rest = unit.substr(unit.find('\n' + key + '=')).substr(key.size() + 2);
  return rest.substr(0, rest.find('\n'));
}

// Agones labels busy servers as retiring whenever a Fleet has fewer replicas than busy servers. Its Buffer
// policy asks for the busy servers plus the buffer. Its Counter and List policies can ask for fewer.
TEST(Autoscaler, NeverAsksForFewerServersThanAreInUse) {
  const YAML::Node policy = shipped("kubernetes/autoscaler.yaml")["spec"]["policy"];
  ASSERT_EQ(policy["type"].Scalar(), "Buffer");
  const YAML::Node buffer = policy["buffer"];
  EXPECT_GE(buffer["bufferSize"].as<int>(), 1);
  EXPECT_GE(buffer["minReplicas"].as<int>(), buffer["bufferSize"].as<int>()) << "Agones would refuse it";
  const int places = fleet()["template"]["spec"]["counters"]["players"]["capacity"].as<int>();
  EXPECT_GE(buffer["maxReplicas"].as<int>() * places, 100'000);
}

TEST(Fleet, LeavesItsSizeToTheAutoscaler) { EXPECT_FALSE(fleet()["replicas"].IsDefined()); }

TEST(Fleet, SharesOneBanListThatChangesInRunningPods) {
  const std::filesystem::path file = pod_variable("IRONWAKE_BAN_FILE");
  const YAML::Node mount =
      entry_with(pod()["containers"][0]["volumeMounts"], "mountPath", file.parent_path());
  EXPECT_FALSE(mount["subPath"].IsDefined()) << "Kubernetes never updates such a mount";
  const YAML::Node source = entry_with(pod()["volumes"], "name", mount["name"].Scalar())["configMap"];
  EXPECT_EQ(source["name"].Scalar(), "ironwake-bans");
  EXPECT_TRUE(source["optional"].as<bool>()) << "pods must start before the first ban";
}

TEST(GracePeriod, OfAPodOutlastsItsDrain) {
  EXPECT_GE(pod()["terminationGracePeriodSeconds"].as<int>(),
            std::stoi(pod_variable("IRONWAKE_DRAIN_S")) + least_margin_s);
}

TEST(GracePeriod, OfComposeOutlastsADrain) {
  EXPECT_GE(minutes_in_seconds(shipped("compose.yaml")["services"]["server"]["stop_grace_period"].Scalar()),
            promised_drain_s + least_margin_s);
}

TEST(GracePeriod, OfTheUnitOutlastsADrain) {
  EXPECT_GE(minutes_in_seconds(unit_value("TimeoutStopSec")), promised_drain_s + least_margin_s);
}

// Over a range of time, a stat panel shows the last value that there ever was.
TEST(Dashboard, ShowsThePresentInItsStatPanelsAndZeroForNoServers) {
  const YAML::Node dashboard = shipped("monitoring/dashboard.json");
  int queries = 0;
  for (const YAML::Node& panel : dashboard["panels"]) {
    if (panel["type"].Scalar() != "stat") continue;
    for (const YAML::Node& target : panel["targets"]) {
      EXPECT_TRUE(target["instant"].as<bool>(false) && !target["range"].as<bool>(true)) << target;
      EXPECT_THAT(target["expr"].Scalar(), testing::EndsWith(" or vector(0)"));
      ++queries;
    }
  }
  EXPECT_GT(queries, 0);
}

TEST(StateFolder, IsNamedByTheImageAndTheUnitWhichHaveNoHome) {
  EXPECT_THAT(shipped_text("Dockerfile"), testing::HasSubstr("\nENV XDG_STATE_HOME=/var/lib "));
  for (const char* command : {"ExecStart", "ExecReload"})
    EXPECT_THAT(unit_value(command), testing::HasSubstr("--state-dir ${STATE_DIRECTORY}"));
}

}  // namespace
}  // namespace ironwake::server
