// What players have said, and the line being typed.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"
#include "shared/core/plain_text.hpp"

namespace ironwake::client::ui {
namespace {

constexpr std::size_t kept_lines = 50;
constexpr float shown_s = 12;
constexpr float chat_padding = 5;

/// A watcher has a name but no seat, and the server has neither.
bool is_from_watcher(const Chat& chat) { return !chat.from && !chat.name.empty(); }

std::string_view audience_of(const Chat& chat) {
  if (is_from_watcher(chat)) return "  to watchers";
  return chat.team_only || !chat.from ? "" : "  to all";
}

/// Draws a line at the foot of `room` if it fits there. The speaker has a row to themself, so that nobody
/// can type what looks like another's words. The server has a mark that no name can hold.
bool chat_line(const Hud& hud, Box& room, const Chat& chat, float opacity) {
  const float text_width = room.width() - 3 * chat_padding;
  const bool from_server = chat.name.empty();
  const std::string_view speaker = from_server ? server_speaker : chat.name;
  const float mark_width = from_server ? size_of(Font::icon) + chat_padding : 0;
  const std::string_view audience = audience_of(chat);
  const Point size = measure(chat.text, Font::small, text_width);
  const float height = size_of(Font::small) + size.y + 2 * chat_padding;
  if (height > room.height()) return false;

  const float head_width = mark_width + measure(speaker, Font::small).x + measure(audience, Font::small).x;
  Box box = room.cut_bottom(height, 2).cut_left(std::min(text_width, std::max(size.x, head_width)) +
                                                3 * chat_padding);
  fill(box, faded(ink::panel, opacity));
  box = Box::at(box.min + Point(1.5F * chat_padding, chat_padding), {text_width, height});
  Box head = box.cut_top(size_of(Font::small));
  const Colour seatless = is_from_watcher(chat) ? ink::air : ink::brass;
  const Colour colour = chat.from ? hud.context.colour(team_of(*chat.from)) : seatless;
  if (from_server) text(head.cut_left(mark_width), icon::server, Font::icon, faded(colour, opacity));
  head.cut_left(text(head, speaker, Font::small, faded(colour, opacity)));
  text(head, audience, Font::small, faded(ink::muted, opacity));
  wrapped_text(box, chat.text, Font::small, faded(ink::text, opacity));
  return true;
}

void audience_button(const Hud& hud, Box box, Chat& draft) {
  const bool switched =
      button(box, {}, draft.team_only ? "Team" : "All", draft.team_only ? Look::plain : Look::lit);
  tooltip("Who hears it", "Tab", {});
  if (switched || hud.context.input.pressed == Key::Tab) draft.team_only = !draft.team_only;
}

void draft_field(Hud& hud, Box box) {
  constexpr float audience_width = 54;
  std::optional<Chat>& draft = hud.memory.talk.draft;
  const Region region("chat", box);
  fill(box, ink::panel);
  if (hud.match.seat()) audience_button(hud, box.cut_left(audience_width, tool_gap), *draft);
  const char* hint = hud.match.seat() ? "Enter sends" : "Only watchers hear you";
  focus_next_field();
  if (!text_field("line", box, draft->text, hint, max_chat_letters)) return;
  if (!plain_text(draft->text, max_chat_letters).empty()) hud.match.requests.emplace_back(*draft);
  draft.reset();
}

}  // namespace

bool Talk::is_muted(const Chat& chat) const {
  return is_from_watcher(chat) ? watchers_muted : chat.from && muted.contains(chat.name);
}

bool Talk::hear(const Chat& chat) {
  if (is_muted(chat)) return false;
  if (!chat.from && answer && answer->empty()) answer = chat.text;
  lines.push_back({chat});
  if (lines.size() > kept_lines) lines.pop_front();
  return true;
}

void chat_panel(Hud& hud, Box box) {
  Talk& talk = hud.memory.talk;
  const bool open = talk.draft.has_value();
  if (open) draft_field(hud, box.cut_bottom(control_height, tool_gap));
  consent_prompt(hud, box);
  for (auto item = talk.lines.rbegin(); item != talk.lines.rend(); ++item) {
    if (talk.is_muted(item->news)) continue;
    const float opacity = open ? 1 : shown_s - item->age_s;
    if (opacity <= 0 || !chat_line(hud, box, item->news, opacity)) break;
  }
}

}  // namespace ironwake::client::ui
