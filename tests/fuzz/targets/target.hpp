// Each parser of ours, as something that a fuzzer can feed.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace ironwake::server {

struct FuzzTarget {
  std::string_view name;

  /// Returns whether the input was accepted. It throws or crashes only for a fault of ours.
  bool (*run)(std::string_view input);

  /// Good inputs, made by the real writers.
  std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

extern const FuzzTarget datagram_target;
extern const FuzzTarget request_target;
extern const FuzzTarget snapshot_target;
extern const FuzzTarget replay_target;
extern const FuzzTarget map_target;
extern const FuzzTarget tree_target;
extern const FuzzTarget data_target;

/// An input that stands for several messages has this between them.
inline constexpr std::string_view piece_break = "\xFE|\xFD";
std::vector<std::string_view> pieces_of(std::string_view input);

/// Throws std::logic_error, which no target catches.
void insist(bool holds, const char* promise);

}  // namespace ironwake::server
