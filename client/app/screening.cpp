#include "client/app/screening.hpp"

#include <utility>

#include "shared/core/input.hpp"

namespace ironwake {

Screening::Screening(const std::filesystem::path& file) : playback_(Replay::open(file)) {
  auto briefing = std::make_shared<Briefing>(playback_.replay().briefing());
  if (briefing->server_name.empty()) briefing->server_name = "Replay";
  engagement_ = std::make_unique<Engagement>(std::move(briefing));
  memory.playback = &playback_;
  playback_.show(engagement_->battle, 0);
}

void Screening::advance(Time now) {
  Battle& battle = engagement_->battle;
  const auto elapsed_s = static_cast<float>(to_seconds(now - std::exchange(advanced_, now).value_or(now)));
  const bool cut = playback_.seeking();
  try {
    for (const Notice& notice : playback_.show(battle, elapsed_s)) hear(notice, battle);
  } catch (const InputError& error) {
    damage_ = error.what();
  }
  loudness = std::min(1.0F, 1 / Playback::speeds[playback_.speed]);
  if (!cut) return;
  memory.talk.lines.clear();
  // Drives that were already spooling at that moment are not heard to start.
  engagement_->soundtrack.listen(battle);
}

void Screening::report(bool /*touched*/, Time /*now*/) {
  Battle& battle = engagement_->battle;
  for (const Request& request : std::exchange(battle.requests, {})) {
    if (const auto* pause = std::get_if<Pause>(&request)) playback_.pause(pause->paused);
  }
  battle.roster.paused = playback_.paused();
}

}  // namespace ironwake
