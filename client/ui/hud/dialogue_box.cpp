// One line of dialogue beside its speaker's portrait, in a box that fits it.
#include "client/ui/gui.hpp"
#include "client/ui/hud/panels.hpp"
#include "client/ui/widgets/canvas.hpp"
#include "client/ui/widgets/rich_text.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float widest = 680;
constexpr float least_text_width = 230;
constexpr float portrait_size = 84;
constexpr float dialogue_padding = 12;
constexpr float head_height = 22;

/// An arrow while more follows, and a tick on the last line.
void more_mark(const Hud& hud, Box box) {
  if (hud.match.conversation.has_more()) {
    arrowhead(box.centre() + Point(0, 3 * hud.context.beat() - 2), {0, 1}, 8, ink::brass);
  } else {
    text(box.centre(), icon::ready, Font::icon, ink::muted, anchor::centre);
  }
}

}  // namespace

void dialogue_box(Hud& hud, Box room) {
  Conversation& conversation = hud.match.conversation;
  // Only the time for which a line is on the screen counts as reading it.
  conversation.advance(ImGui::GetIO().DeltaTime, !hud.match.listening());
  const Speech* speech = conversation.line();
  if (speech == nullptr) return;
  constexpr float frame_width = portrait_size + 3 * dialogue_padding;
  const RichText rich_text(speech->text, hud.context.preferences.keys, Font::body,
                           std::min(widest, room.width()) - frame_width);
  const Point size{frame_width + std::max(least_text_width, rich_text.size().x),
                   std::max(portrait_size, head_height + 2 + rich_text.size().y) + 2 * dialogue_padding};
  const Box box = Box::around(room.cut_bottom(size.y).centre(), size);
  hud.memory.covered.push_back(box);
  fill(box, ink::dialog);
  stroke(box, faded(ink::brass, 0.6F));

  Box inside = box.inset(dialogue_padding);
  portrait(inside.cut_left(portrait_size, dialogue_padding).cut_top(portrait_size), speech->portrait);
  Box head = inside.cut_top(head_height, 2);
  const Box mark = head.cut_right(head_height, 4);
  const Gamepad& pad = hud.context.input.pad;
  const std::string_view key = pad.in_hand ? pad.name(PadButton::a) : "Enter";
  if (hud.match.listening()) head.cut_right(keycap(head.point(anchor::right), key, anchor::right));
  text(head, speech->speaker, Font::bold, ink::brass);
  rich_text.draw(inside.min, ink::text);
  more_mark(hud, mark);

  if (hud.match.listening()) {
    if (hud.context.input.clicked == MouseButton::Left && !mouse_on_panel()) conversation.skip();
    return;
  }
  // The battle goes on, so only the mark takes the mouse.
  bar(box.inset(4).cut_bottom(2), 1 - conversation.share_read(), faded(ink::brass, 0.6F));
  const Region region("dialogue", mark.inset(-dialogue_padding));
  if (touch("next", mark.inset(-dialogue_padding)).clicked) conversation.skip();
}

}  // namespace ironwake::client::ui
