#include "server/ops/metrics.hpp"

#include <ctime>
#include <fstream>
#include <limits>

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include "server/ops/log.hpp"
#include "shared/core/version.hpp"

namespace ironwake::server {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

MetricFamily gauge(const char* name, const char* help, double value,
                   std::vector<ClientMetric::Label> labels = {}) {
  return {name, help, MetricType::Gauge, {{.label = std::move(labels), .gauge = {value}}}};
}

MetricFamily counter(const char* name, const char* help, double value) {
  return {name, help, MetricType::Counter, {{.counter = {value}}}};
}

MetricFamily counter(const char* name, const char* help, const Counter& tally) {
  return counter(name, help, static_cast<double>(tally.total()));
}

MetricFamily histogram(const char* name, const char* help, const Histogram& timings) {
  ClientMetric::Histogram all{.sample_sum = to_seconds(timings.sum())};
  for (std::size_t bucket = 0; bucket <= Histogram::bounds_us.size(); ++bucket) {
    all.sample_count += timings.count(bucket);
    all.bucket.push_back({all.sample_count, bucket < Histogram::bounds_us.size()
                                                ? Histogram::bounds_us[bucket] / 1e6
                                                : std::numeric_limits<double>::infinity()});
  }
  return {name, help, MetricType::Histogram, {{.histogram = all}}};
}

MetricFamily refusals(const ServerMetrics& metrics) {
  MetricFamily family{"ironwake_refusals_total", "Callers who were turned away.", MetricType::Counter};
  for (std::size_t cause = 0; cause < reject_reason_names.size(); ++cause) {
    family.metric.push_back({.label = {{"reason", std::string(reject_reason_names[cause])}},
                             .counter = {static_cast<double>(metrics.rejections[cause].total())}});
  }
  return family;
}

double resident_bytes() {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::string metrics_text(const ServerMetrics& metrics, Time now) {
  const Occupancy occupancy = metrics.occupancy();
  return prometheus::TextSerializer().Serialize({
      gauge("ironwake_build_info", "Always 1.", 1, {{"version", std::string(version())}}),
      gauge("ironwake_players", "Commanders who are connected.", metrics.connected),
      gauge("ironwake_watchers", "Watchers.", occupancy.watchers),
      gauge("ironwake_matches", "Matches being played.", occupancy.matches),
      gauge("ironwake_places", "The most commanders that the server takes.", occupancy.places),
      gauge("ironwake_free_places", "How many more commanders it would take now.", occupancy.free_places()),
      gauge("ironwake_draining", "1 while it takes no new players.", occupancy.draining ? 1 : 0),
      gauge("ironwake_stalled", "1 while a thread that players need is stuck.",
            metrics.is_stalled(now) ? 1 : 0),
      histogram("ironwake_tick_work_seconds", "How long a thread took to play one tick of all its matches.",
                metrics.tick_work),
      histogram("ironwake_tick_lateness_seconds", "How long after its time a tick began.",
                metrics.tick_lateness),
      counter("ironwake_joins_total", "Commanders who were given a seat.",
              static_cast<double>(occupancy.joins)),
      refusals(metrics),
      counter("ironwake_match_failures_total", "Matches that a fault ended.", metrics.match_failures),
      counter("ironwake_sent_bytes_total", "UDP payload sent.", metrics.sent_bytes),
      counter("ironwake_sent_packets_total", "Datagrams sent.", metrics.sent_packets),
      counter("ironwake_received_bytes_total", "UDP payload received.", metrics.received_bytes),
      counter("ironwake_received_packets_total", "Datagrams received.", metrics.received_packets),
      counter("ironwake_lost_packets_total",
              "Datagrams that players sent and that never reached their match.", metrics.lost_packets),
      counter("ironwake_dropped_log_lines_total",
              "Lines that were dropped because the log could not be written.",
              static_cast<double>(dropped_log_lines())),
      counter("process_cpu_seconds_total", "User and system CPU time.",
              static_cast<double>(std::clock()) / CLOCKS_PER_SEC),
      gauge("process_resident_memory_bytes", "Resident memory.", resident_bytes()),
  });
}

}  // namespace ironwake::server
