#include <fmt/core.h>

#include "client/ui/ui_context.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float settings_width = 680;
constexpr float body_height = 366;

/// A setting that the page offers a few values of. The file may hold others, and then none is lit.
template <class T, std::size_t Count>
void presets(const char* label, T& value, const std::array<T, Count>& values,
             const std::array<std::string_view, Count>& names) {
  const auto at = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
  if (const auto clicked = choose(label, labelled(label), names, std::optional(at))) value = values[*clicked];
}

void percentage(const char* label, float& share) {
  constexpr float step = 0.05F;
  slider(label, labelled(label), share, fmt::format("{:.0f}%", share * 100));
  share = std::clamp(share + step * static_cast<float>(nudge()), 0.0F, 1.0F);
}

void switch_row(const char* label, bool& on, std::string_view note) {
  toggle(label, labelled(label), on, note);
}

void display_tab(Preferences& chosen) {
  switch_row("Full screen", chosen.fullscreen, "");
  switch_row("Vertical sync", chosen.vsync, "Waits for the display, so that the picture does not tear.");
  presets<float, 6>("Interface size", chosen.ui_scale, {0, 1, 1.25F, 1.5F, 2, 3},
                    {"Auto", "100%", "125%", "150%", "200%", "300%"});
  presets<float, 4>("Render scale", chosen.render_scale, {0, 0.5F, 0.75F, 1}, {"Auto", "50%", "75%", "100%"});
  choose("detail", labelled("Detail"), detail_names, chosen.detail);
  switch_row("Rates and ping", chosen.show_rates, "Shows each rate, the ping and the loss in a match.");
  paragraph(
      "On Auto, a busy machine draws the world less often, and then less sharply, so that the interface "
      "stays smooth. The interface grows only as far as the window has room for it.",
      ink::muted, Font::small);
}

void rates_tab(Preferences& chosen) {
  presets<int, 6>("Interface", chosen.ui_hz, {0, 30, 60, 120, 144, 240},
                  {"Auto", "30 Hz", "60 Hz", "120 Hz", "144 Hz", "240 Hz"});
  presets<int, 5>("World", chosen.world_hz, {0, 25, 30, 60, 120},
                  {"Auto", "25 Hz", "30 Hz", "60 Hz", "120 Hz"});
  for (std::size_t layer = 0; layer < layer_count; ++layer) {
    presets<int, 5>(layer_names[layer].label, chosen.layer_hz[layer], {0, 5, 15, 30, 60},
                    {"Auto", "5 Hz", "15 Hz", "30 Hz", "60 Hz"});
  }
  paragraph(
      "On Auto the interface follows the display. While the camera moves, the world's layers are drawn "
      "together. While it is still each keeps its own "
      "rate, up to the world's.",
      ink::muted, Font::small);
}

void comfort_tab(UiContext& context) {
  Preferences& chosen = context.preferences;
  choose("vision", labelled("Colour blindness"), vision_names, chosen.vision);
  Box sample = labelled("");
  for (const Team team : teams) {
    constexpr float radius = 7;
    Box cell = sample.cut_left(sample.width() / (team == Team::blue ? 2.0F : 1.0F));
    team_badge(cell.cut_left(control_height).centre(), radius, team, context.colour(team));
    text(cell, capitalised(name(team)) + " team", Font::bold, context.colour(team));
  }
  percentage("Camera shake", chosen.shake);
  switch_row("Flashing", chosen.flashing, "Bright blasts, pulsing warnings, and cards that flash when hit.");
  switch_row("Edge scrolling", chosen.edge_scroll, "In full screen, the mouse at an edge pans the view.");
}

void sound_tab(Volumes& volumes) {
  percentage("Volume", volumes.master);
  percentage("Battle", volumes.battle);
  percentage("Sea and engines", volumes.sea);
  percentage("Alerts and clicks", volumes.alerts);
}

void key_cell(UiContext& context, Box box, const ActionInfo& info) {
  constexpr float key_width = 84;
  const Numbered number(index(info.action));
  const bool waiting = context.rebinding == info.action;
  const Box cap = box.cut_right(key_width, margin);
  const Face face = button_face("key", cap, waiting ? Look::lit : Look::plain);
  text(cap, waiting ? "Press a key" : context.key_name(info.action), Font::small, face.ink, anchor::centre);
  text(box, info.label, Font::body, ink::muted);
  if (face.clicked) context.rebinding = info.action;
}

void keys_tab(UiContext& context) {
  constexpr float key_row_height = 26;
  Bindings& keys = context.preferences.keys;
  constexpr float reset_width = 140;
  Box head = row();
  if (button(head.cut_right(reset_width, margin), {}, "Reset the keys",
             keys == Bindings() ? Look::disabled : Look::plain)) {
    for (const ActionInfo& info : all_actions()) keys.bind(info.action, info.qwerty);
  }
  text(head, "Keys keep their places in every keyboard layout.", Font::small, ink::muted);
  const std::size_t rows = (action_count + 1) / 2;
  for (std::size_t at = 0; at < rows; ++at) {
    Box box = row(key_row_height);
    key_cell(context, box.cut_left(box.width() / 2 - margin, 2 * margin), all_actions()[at]);
    if (at + rows < action_count) key_cell(context, box, all_actions()[at + rows]);
  }
}

}  // namespace

void settings_page(UiContext& context) {
  constexpr std::array<std::string_view, 5> tabs{"Display", "Rates", "Comfort", "Sound", "Keys"};
  if (context.rebinding &&
      (context.input.pressed != Key::Unknown || context.input.clicked || context.input.pad.pressed)) {
    if (is_bindable(context.input.pressed))
      context.preferences.keys.bind(*context.rebinding, context.input.pressed);
    context.rebinding.reset();
  }

  const Dialog dialog("settings", settings_width);
  context.title(icon::settings, "Settings");
  choose("tab", row(), tabs, context.settings_tab);
  row(0);
  {
    const Numbered tab(index(context.settings_tab));
    const Scroller body("body", body_height);
    switch (context.settings_tab) {
      case SettingsTab::display: display_tab(context.preferences); break;
      case SettingsTab::rates: rates_tab(context.preferences); break;
      case SettingsTab::comfort: comfort_tab(context); break;
      case SettingsTab::sound: sound_tab(context.preferences.volumes); break;
      case SettingsTab::keys: keys_tab(context); break;
    }
  }
  if (!context.settings_note.empty()) paragraph(context.settings_note, ink::danger, Font::small);
}

}  // namespace ironwake::client::ui
