#include "tests/fuzz/targets/target.hpp"

#include <array>
#include <stdexcept>

namespace ironwake::server {

std::span<const FuzzTarget> fuzz_targets() {
  static const std::array all{datagram_target, request_target, snapshot_target, replay_target,
                              map_target,      tree_target,    data_target};
  return all;
}

std::vector<std::string_view> pieces_of(std::string_view input) {
  constexpr std::size_t most = 64;
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0;
       pieces.size() + 1 < most && (end = input.find(piece_break)) != std::string_view::npos;) {
    pieces.push_back(input.substr(0, end));
    input.remove_prefix(end + piece_break.size());
  }
  pieces.push_back(input);
  return pieces;
}

void insist(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace ironwake::server
