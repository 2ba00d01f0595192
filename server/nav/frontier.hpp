// The corners that a search has reached and not yet left, cheapest first.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "server/nav/lattice.hpp"

namespace ironwake::nav {

/// Ties go to the lower index, so the order never depends on the standard library's heap.
class Frontier {
 public:
  struct Entry {
    double cost = 0;
    Index corner = none;

    friend bool operator>(Entry a, Entry b) {
      return a.cost != b.cost ? a.cost > b.cost : a.corner > b.corner;
    }
  };

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  void clear() { heap_.clear(); }

  void push(Entry entry) {
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end(), std::greater{});
  }

  Entry pop() {
    std::pop_heap(heap_.begin(), heap_.end(), std::greater{});
    const Entry cheapest = heap_.back();
    heap_.pop_back();
    return cheapest;
  }

 private:
  std::vector<Entry> heap_;
};

}  // namespace ironwake::nav
