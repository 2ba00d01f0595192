#include "server/ops/agones_state.hpp"

#include <algorithm>
#include <utility>

namespace ironwake::server {

void AgonesState::observe(const GameServerNews& news, Time now) {
  const bool moved = news.state != seen_.state;
  if (news.state == "Allocated" && (moved || news.last_allocated != seen_.last_allocated)) {
    state_ = State::allocated;
    constexpr std::int64_t largest_party = 1024;
    const std::int64_t party = news.counter && seen_.counter ? news.counter->count - seen_.counter->count : 1;
    if (!std::exchange(own_allocation_, false))
      promises_.insert(promises_.end(),
                       static_cast<std::size_t>(std::clamp<std::int64_t>(party, 1, largest_party)),
                       now + place_held);
  }
  // Our call to be ready may have crossed an allocation, and undone it.
  if (news.state == "Ready" && moved && state_) state_ = State::ready;
  if (news.counter != seen_.counter) counter_ = news.counter;
  seen_ = news;
}

AgonesState::Duty AgonesState::take_duty(const Occupancy& occupancy, Time now) {
  for (; joins_ < occupancy.joins; ++joins_) {
    if (!promises_.empty()) promises_.pop_front();
  }
  while (!promises_.empty() && promises_.front() <= now) promises_.pop_front();

  Duty duty;
  const std::int64_t capacity = occupancy.seated + occupancy.free_places();
  const PlayerCounter counter{std::min(capacity, occupancy.seated + std::ssize(promises_)), capacity};
  if (seen_.counter && std::exchange(counter_, counter) != counter) duty.counter = counter;

  const bool in_use = occupancy.matches > 0 || !promises_.empty();
  const State state = in_use && state_ ? State::allocated : State::ready;
  if (state_ == state || (occupancy.draining && state == State::ready)) return duty;
  duty.state = state_ = state;
  own_allocation_ = state == State::allocated;
  return duty;
}

void AgonesState::failed(const Duty& duty) {
  if (duty.counter) counter_.reset();
  if (duty.state == State::ready) state_.reset();
  if (duty.state == State::allocated) state_ = State::ready;
}

}  // namespace ironwake::server
