// What decides a match, to and from its form in a replay: the setup, and each input since.
#pragma once

#include "server/match/match.hpp"
#include "shared/replay/replay.hpp"

namespace ironwake::server {

std::string encode_origin(const MatchSetup& setup);
std::string encode_inputs(std::span<const Timed<MatchInput>> inputs);

/// Simulates the match again. Returns the first tick at which it is seen to differ from the recording, if
/// there is one. Throws InputError.
std::optional<Tick> find_divergence(const Replay& replay);

}  // namespace ironwake::server
