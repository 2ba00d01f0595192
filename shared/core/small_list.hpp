// A list with a fixed capacity, so that the structs holding one stay plain values.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

namespace ironwake {

template <class T, std::size_t Capacity>
class SmallList {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == Capacity; }

  T* begin() { return items_.data(); }
  T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }

  T& operator[](std::size_t at) { return items_[at]; }
  const T& operator[](std::size_t at) const { return items_[at]; }

  void clear() { size_ = 0; }

  /// The list must not be full.
  void push_back(const T& item) {
    assert(!full());
    items_[size_++] = item;
  }

  /// The list must not be empty.
  void pop_front() {
    assert(!empty());
    std::shift_left(begin(), end(), 1);
    --size_;
  }

  friend bool operator==(const SmallList& a, const SmallList& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  std::array<T, Capacity> items_{};
  std::uint32_t size_ = 0;
};

}  // namespace ironwake
