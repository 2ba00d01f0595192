// The corners that a search has reached and not yet left, cheapest first.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "server/nav/lattice.hpp"

namespace ironwake::server::nav {

/// A binary heap of single integers, so that choosing a child takes no branch. Ties go to the lower corner.
class Frontier {
 public:
  struct Entry {
    double cost = 0;  ///< Not negative. It comes back rounded down, by less than a part in a million.
    Index corner = none;
  };

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  void clear() { keys_.clear(); }

  void push(Entry entry) {
    const std::uint64_t key = (std::bit_cast<std::uint64_t>(entry.cost) & ~corner_bits) | entry.corner;
    keys_.push_back(key);
    rise(keys_.size() - 1, key);
  }

  Entry pop() {
    const std::uint64_t cheapest = keys_.front();
    const std::size_t last = keys_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(keys_[child + 1] < keys_[child]);
      keys_[hole] = keys_[child];
      hole = child;
    }
    rise(hole, keys_[last]);
    keys_.pop_back();
    return {std::bit_cast<double>(cheapest & ~corner_bits), static_cast<Index>(cheapest & corner_bits)};
  }

 private:
  /// The corner replaces the low bits of the cost. Doubles that are not negative sort as their bits do.
  static constexpr std::uint64_t corner_bits = none;

  void rise(std::size_t hole, std::uint64_t key) {
    for (; hole > 0 && key < keys_[(hole - 1) / 2]; hole = (hole - 1) / 2)
      keys_[hole] = keys_[(hole - 1) / 2];
    keys_[hole] = key;
  }

  std::vector<std::uint64_t> keys_;
};

}  // namespace ironwake::server::nav
