#include "client/app/match_source.hpp"

namespace ironwake::client {

void MatchSource::listen(float elapsed_s) {
  // What is said before the first picture waits for it.
  if (match_context() == nullptr) return;
  for (Recent<Chat>& line : memory.talk.lines) line.age_s += elapsed_s;
}

void MatchSource::hear(const Notice& notice, ClientMatch& match) {
  const auto chat = [&](const Chat& line) {
    if (memory.talk.hear(line)) chimes.push_back({Cue::chat, chime_gain});
  };
  const auto ping = [&](const Ping& mark) {
    if (memory.talk.muted.contains(match.roster.commanders[index(mark.from)].name)) return;
    match.receive(mark);
    chimes.push_back({Cue::ping, chime_gain});
  };
  if (std::holds_alternative<Dialogue>(notice)) chimes.push_back({Cue::chat, chime_gain});
  std::visit(Overloaded{chat, ping, [&](const auto& news) { match.receive(news); }}, notice);
}

}  // namespace ironwake::client
