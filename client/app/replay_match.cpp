#include "client/app/replay_match.hpp"

#include <utility>

#include "shared/files/files.hpp"

namespace ironwake::client {

ReplayMatch::ReplayMatch(const std::filesystem::path& file) : playback_(Replay::open(file)) {
  auto match_info = std::make_shared<MatchInfo>(playback_.replay().match_info());
  if (match_info->server_name.empty()) match_info->server_name = "Replay";
  match_context_ = std::make_unique<MatchContext>(std::move(match_info));
  memory.playback = &playback_;
  playback_.show(match_context_->match, 0);
}

void ReplayMatch::advance(Time now) {
  ClientMatch& match = match_context_->match;
  const auto elapsed_s = static_cast<float>(to_seconds(now - std::exchange(advanced_, now).value_or(now)));
  const bool cut = playback_.seeking();
  try {
    for (const Notice& notice : playback_.show(match, elapsed_s)) hear(notice, match);
  } catch (const InputError& error) {
    damage_ = error.what();
  }
  loudness = std::min(1.0F, 1 / Playback::speeds[playback_.speed]);
  if (!cut) return;
  memory.talk.lines.clear();
  // Drives that were already spooling at that moment are not heard to start.
  match_context_->soundtrack.listen(match);
}

void ReplayMatch::report(bool /*touched*/, Time /*now*/) {
  ClientMatch& match = match_context_->match;
  for (const Request& request : std::exchange(match.requests, {})) {
    if (const auto* pause = std::get_if<Pause>(&request)) playback_.pause(pause->paused);
  }
  match.roster.paused = playback_.paused();
}

}  // namespace ironwake::client
