// Many short lists that never change, stored end to end and found by number.
#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "server/nav/lattice.hpp"

namespace ironwake::server::nav {

/// The heap memory that some vectors hold.
template <class... T>
std::size_t bytes_held(const std::vector<T>&... vectors) {
  return ((vectors.capacity() * sizeof(T)) + ...);
}

template <class T>
class Lists {
 public:
  struct Entry {
    Index list = none;
    T item;
  };

  Lists() = default;

  /// Each list keeps its items in the order of `entries`.
  Lists(std::size_t count, std::span<const Entry> entries) : items_(entries.size()), starts_(count + 1) {
    for (const Entry& entry : entries) ++starts_[entry.list];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    // Each list is filled from its end, which leaves its counter at its start.
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      items_[--starts_[entry->list]] = entry->item;
    }
  }

  /// True when there are no lists at all.
  [[nodiscard]] bool empty() const { return starts_.empty(); }

  [[nodiscard]] std::span<const T> operator[](Index list) const { return joined(list, 1); }

  /// The items of `count` lists in a row.
  [[nodiscard]] std::span<const T> joined(Index first, Index count) const {
    return std::span(items_).subspan(starts_[first], starts_[first + count] - starts_[first]);
  }

  [[nodiscard]] std::size_t item_count() const { return items_.size(); }
  [[nodiscard]] std::size_t memory_bytes() const { return bytes_held(items_, starts_); }

 private:
  std::vector<T> items_;
  std::vector<Index> starts_;
};

}  // namespace ironwake::server::nav
