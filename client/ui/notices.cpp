// The dialogs that only tell: credits, and what went wrong.
#include <fmt/core.h>

#include "client/ui/desk.hpp"
#include "shared/core/version.hpp"

namespace ironwake::ui {

void credits_page(Desk& desk) {
  constexpr float page_width = 640;
  constexpr float licence_height = 340;
  const Dialog dialog("credits", page_width);
  desk.title(icon::anchor, fmt::format("Ironwake {}", version()));
  paragraph(
      "Ironwake is free software under the MIT licence. Its text is set in Inter, by the Inter Project "
      "Authors, and its icons are Font Awesome, by Dave Gandy. Both are under the SIL Open Font License 1.1.",
      ink::text);
  const Scroller licences("licences", licence_height);
  for (const EmbeddedFile& file : font_files()) {
    if (file.name.ends_with("copyright")) paragraph(file.bytes, ink::muted, Font::small);
  }
}

void problem_dialog(Desk& desk) {
  constexpr float page_width = 560;
  constexpr float button_width = 120;
  const Dialog dialog("problem", page_width);
  bool dismissed = title_row(icon::warning, desk.problem->title);
  paragraph(desk.problem->detail, ink::text);
  row(0);
  dismissed |= button(row().cut_right(button_width), {}, "OK", Look::lit);
  if (dismissed || desk.input.pressed == Key::Escape) desk.problem.reset();
}

}  // namespace ironwake::ui
