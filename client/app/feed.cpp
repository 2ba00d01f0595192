#include "client/app/feed.hpp"

namespace ironwake {

void Feed::listen(float elapsed_s) {
  // What is said before the first picture waits for it.
  if (engagement() == nullptr) return;
  for (Recent<Chat>& line : memory.talk.lines) line.age_s += elapsed_s;
}

void Feed::hear(const Notice& notice, Battle& battle) {
  const auto chat = [&](const Chat& line) {
    if (memory.talk.hear(line)) chimes.push_back({Cue::chat, chime_gain});
  };
  const auto ping = [&](const Ping& mark) {
    if (memory.talk.muted.contains(battle.roster.commanders[index(mark.from)].name)) return;
    battle.receive(mark);
    chimes.push_back({Cue::ping, chime_gain});
  };
  if (std::holds_alternative<Dialogue>(notice)) chimes.push_back({Cue::chat, chime_gain});
  std::visit(Overloaded{chat, ping, [&](const auto& news) { battle.receive(news); }}, notice);
}

}  // namespace ironwake
