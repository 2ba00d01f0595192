// Brings memory into the processor's cache just before it is needed.
//
// By its next tick a match has left the cache, and the tick would wait for each line of it in turn. Lines
// that are asked for in one sweep arrive together, dozens of times sooner. They are really read, because a
// processor drops prefetch hints that come so thick.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ironwake {

/// No other thread may be writing to them.
inline void warm_bytes(std::span<const std::byte> bytes) {
  constexpr std::size_t line_bytes = 64;
  const volatile std::byte* const first = bytes.data();
  [[maybe_unused]] std::byte read{};
  for (std::size_t at = 0; at < bytes.size(); at += line_bytes) read = first[at];
  if (!bytes.empty()) read = first[bytes.size() - 1];
}

/// The object itself, and nothing that it points to.
template <class Thing>
void warm_object(const Thing& thing) {
  warm_bytes(std::as_bytes(std::span(&thing, 1)));
}

template <class... Items>
void warm_items(const std::vector<Items>&... lists) {
  (warm_bytes(std::as_bytes(std::span(lists))), ...);
}

}  // namespace ironwake
