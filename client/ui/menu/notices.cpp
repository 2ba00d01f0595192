// The dialogs that only tell, credits and what went wrong, the warning banner, and the card that offers
// something.
#include <fmt/core.h>

#include "client/ui/menu/menu.hpp"
#include "client/ui/widgets/canvas.hpp"
#include "shared/core/version.hpp"

namespace ironwake::client::ui {

void credits_page(UiContext& context) {
  constexpr float page_width = 640;
  constexpr float licence_height = 340;
  const Dialog dialog("credits", page_width);
  context.title(icon::anchor, fmt::format("Ironwake {}", version()));
  paragraph(
      "Ironwake is free software under the MIT licence. Its text is set in Inter, by the Inter Project "
      "Authors, and its icons are Font Awesome, by Dave Gandy. Both are under the SIL Open Font License 1.1.",
      ink::text);
  const Scroller licences("licences", licence_height);
  for (const EmbeddedFile& file : font_files()) {
    if (file.name.ends_with("copyright")) paragraph(file.bytes, ink::muted, Font::small);
  }
}

void problem_dialog(UiContext& context) {
  constexpr float page_width = 560;
  constexpr float button_width = 120;
  const Dialog dialog("problem", page_width);
  bool dismissed = title_row(icon::warning, context.problem->title);
  paragraph(context.problem->detail, ink::text);
  row(0);
  dismissed |= button(row().cut_right(button_width), {}, "OK", Look::lit);
  if (dismissed || context.input.backs_out()) context.problem.reset();
}

void warning_banner(UiContext& context, float elapsed_s) {
  constexpr float width = 560;
  constexpr float padding = 12;
  constexpr float title_height = 24;
  constexpr float shown_s = 12;
  if (!context.warning) return;
  Warning& warning = *context.warning;
  const float text_width = width - 2 * (padding + control_height);
  const float height = title_height + measure(warning.detail, Font::small, text_width).y + 2 * padding;
  Box box = Box::at({screen_box().centre().x - width / 2, margin}, {width, height});
  const Region region("warning", box);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  fill(box, ink::dialog);
  stroke(box, ink::danger);
  box = box.inset(padding);
  text(box.cut_left(control_height).cut_top(title_height), icon::warning, Font::icon, ink::danger);
  const bool closed =
      icon_button("close", box.cut_right(control_height).cut_top(control_height), icon::close, Look::quiet);
  text(box.cut_top(title_height), warning.title, Font::bold, ink::text);
  wrapped_text(box, warning.detail, Font::small, ink::muted);
  warning.age_s += elapsed_s;
  if (closed || warning.age_s > shown_s) context.warning.reset();
}

std::optional<bool> offer_card(const Gamepad& pad, const Offer& offer) {
  constexpr float width = 380;
  constexpr float padding = 16;
  constexpr float later_width = 110;
  const float detail_height = measure(offer.detail, Font::body, width - 2 * padding).y;
  const Point size{width, detail_height + 2 * (control_height + padding + margin)};
  Box box = Box::at(screen_box().max - size - 2 * padding, size);
  const Region region("offer", box);
  panel(box);
  box = box.inset(padding);
  text(box.cut_top(control_height), offer.title, Font::heading, ink::text, anchor::top_left);
  wrapped_text(box, offer.detail, Font::body, ink::muted);
  Box buttons = box.cut_bottom(control_height + margin / 2);
  const bool declined = button(buttons.cut_right(later_width, margin), {}, "No thanks", Look::quiet);
  const bool taken = button(buttons, offer.glyph, offer.label, Look::lit) || pad.pressed == PadButton::x;
  if (pad.in_hand) keycap(buttons.inset(margin).point(anchor::right), pad.name(PadButton::x), anchor::right);
  return taken || declined ? std::optional(taken) : std::nullopt;
}

}  // namespace ironwake::client::ui
