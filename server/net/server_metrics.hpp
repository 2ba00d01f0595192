// What a server counts about itself. Any thread may add to it or read it, and none waits for a tick to do so.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <string_view>
#include <vector>

#include "shared/core/clock.hpp"

namespace ironwake::server {

/// A thread whose tick or heartbeat is overdue by more than this has stalled.
inline constexpr Duration stall_limit = std::chrono::seconds(3);

/// Why a caller was turned away.
enum class RejectReason : std::uint8_t {
  banned,
  password,
  draining,
  full,
  address_limit,
  watching,
  protocol,
  lapsed,
  handshake_limit
};
inline constexpr std::array<std::string_view, 9> reject_reason_names{
    "banned",   "password", "draining", "full",           "address_limit",
    "watching", "protocol", "lapsed",   "handshake_limit"};

class Counter {
 public:
  void add(std::uint64_t amount = 1) { total_.fetch_add(amount, std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t total() const { return total_.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t> total_ = 0;
};

/// A histogram. Its last bucket, past the bounds, holds all that is longer.
class Histogram {
 public:
  static constexpr std::array bounds_us{100,   250,   500,   1000,  2000,  3500,  5000,  7500,   10000,
                                        12500, 15000, 17500, 20000, 25000, 30000, 40000, 100000, 1000000};

  void add(Duration span) {
    const auto span_us = std::chrono::ceil<std::chrono::microseconds>(span).count();
    counts_[static_cast<std::size_t>(std::ranges::lower_bound(bounds_us, span_us) - bounds_us.begin())].add();
    sum_.add(static_cast<std::uint64_t>(span.count()));
  }

  [[nodiscard]] std::uint64_t count(std::size_t bucket) const { return counts_[bucket].total(); }
  [[nodiscard]] Duration sum() const { return Duration(sum_.total()); }

 private:
  std::array<Counter, bounds_us.size() + 1> counts_;
  Counter sum_;
};

struct Occupancy {
  int seated = 0;  ///< Commanders, with those whose seats are being held for them.
  int watchers = 0;
  int matches = 0;
  int places = 0;
  std::uint64_t joins = 0;  ///< Of commanders, since the start.
  bool draining = false;

  [[nodiscard]] int free_places() const { return draining ? 0 : std::max(0, places - seated); }
};

class ServerMetrics {
 public:
  explicit ServerMetrics(std::size_t threads) : next_ticks(threads), next_beats(threads + 1) {
    for (std::atomic<Time>& due : next_beats) due = Time::max();
    for (std::atomic<Time>& due : next_ticks) due = Time::max();
  }

  [[nodiscard]] bool is_stalled(Time now) const {
    const auto overdue = [&](Time due) { return due < now - stall_limit; };
    return std::ranges::any_of(next_ticks, overdue) || std::ranges::any_of(next_beats, overdue);
  }

  [[nodiscard]] Occupancy occupancy() const {
    const std::lock_guard lock(mutex_);
    return occupancy_;
  }

  void set_occupancy(const Occupancy& occupancy) {
    const std::lock_guard lock(mutex_);
    occupancy_ = occupancy;
  }

  /// When each match thread's is due. Time::max() while it has no match.
  std::vector<std::atomic<Time>> next_ticks;
  /// When each match thread's heartbeat is due, and last that of the thread that lets players in.
  std::vector<std::atomic<Time>> next_beats;
  std::atomic<int> connected = 0;  ///< Commanders who have a link now.
  Histogram tick_work;
  Histogram tick_lateness;
  std::array<Counter, reject_reason_names.size()> rejections;
  Counter match_failures;
  Counter sent_bytes;
  Counter sent_packets;
  Counter received_bytes;
  Counter received_packets;
  Counter lost_packets;

 private:
  mutable std::mutex mutex_;
  Occupancy occupancy_;
};

}  // namespace ironwake::server
