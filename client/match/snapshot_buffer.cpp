#include "client/match/snapshot_buffer.hpp"

#include <vector>

namespace ironwake::client {
namespace {

constexpr std::size_t remembered_arrivals = 150;
constexpr std::size_t most_views = 50;

/// The share of arrivals that the delay is long enough for.
constexpr double covered_share = 0.98;
constexpr double margin_s = 0.006;
constexpr double longest_delay_s = 0.35;

/// A longer run of lost views is an outage, which no delay would hide.
constexpr Tick longest_bridged_gap = 3;

/// The clock closes a gap at this share of it each second, within these limits; a wider gap is jumped.
constexpr double catch_up_per_s = 2;
constexpr double most_rate_change = 0.25;
constexpr double jump_s = 0.5;

double since_epoch_s(Time time) { return to_seconds(time.time_since_epoch()); }

}  // namespace

void SnapshotBuffer::receive(const View& view, Time arrived) {
  if (views_.empty()) tick_ = view.tick;
  const Tick gap = views_.empty() ? 1 : std::min(view.tick - views_.back().tick, longest_bridged_gap);
  lateness_s_.push_back(since_epoch_s(arrived) - static_cast<double>(view.tick - gap) / ticks_per_second);
  if (lateness_s_.size() > remembered_arrivals) lateness_s_.pop_front();
  choose_delay();

  views_.push_back(view);
  if (views_.size() > most_views) views_.pop_front();
}

void SnapshotBuffer::choose_delay() {
  std::vector<double> sorted(lateness_s_.begin(), lateness_s_.end());
  std::ranges::sort(sorted);
  const auto covered = static_cast<std::size_t>(static_cast<double>(sorted.size()) * covered_share);
  const double promptest_s = sorted.front() - tick_s;
  delay_s_ = std::min(sorted[covered] + margin_s - promptest_s, longest_delay_s);
  offset_s_ = promptest_s + delay_s_;
}

void SnapshotBuffer::advance(Time now, float elapsed_s) {
  if (views_.empty() || lateness_s_.empty()) return;
  const double behind_s = since_epoch_s(now) - offset_s_ - (tick_ / ticks_per_second + elapsed_s);
  const double rate = 1 + std::clamp(behind_s * catch_up_per_s, -most_rate_change, most_rate_change);
  tick_ += (behind_s > jump_s ? behind_s + elapsed_s : elapsed_s * rate) * ticks_per_second;
  tick_ = std::clamp(tick_, static_cast<double>(views_.front().tick),
                     static_cast<double>(views_.back().tick) + most_extrapolation);
}

bool SnapshotBuffer::next_view() {
  if (views_.size() < 2 || views_[1].tick > tick_) return false;
  views_.pop_front();
  return true;
}

}  // namespace ironwake::client
