#include <ranges>

#include "client/ui/hud/panels.hpp"
#include "client/ui/hud/replay_keys.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float help_width = 960;
constexpr float gutter = 36;
constexpr float help_line_height = 24;
constexpr float lines_in_column = 17.5F;

/// One column of the page, filled from the top.
class Column {
 public:
  Column(const UiContext& context, Box box) : context_(context), box_(box) {}

  void heading(std::string_view words) {
    text(box_.cut_top(help_line_height, 2), words, Font::bold, ink::brass);
  }
  void gap() { box_.cut_top(help_line_height / 2); }

  void entry(std::initializer_list<std::string_view> keys, std::string_view words) {
    Box entry_box = box_.cut_top(help_line_height);
    for (const std::string_view key : std::views::reverse(keys)) add_key(entry_box, key);
    text(entry_box, words, Font::body, ink::text);
  }

  void entry(std::initializer_list<Action> actions, std::string_view words) {
    Box entry_box = box_.cut_top(help_line_height);
    for (const Action action : std::views::reverse(actions)) add_key(entry_box, context_.key_name(action));
    text(entry_box, words, Font::body, ink::text);
  }

  void entries(Action first, Action last) {
    for (std::size_t at = index(first); at <= index(last); ++at) {
      entry({all_actions()[at].action}, all_actions()[at].label);
    }
  }

 private:
  static void add_key(Box& box, std::string_view key) {
    box.cut_right(keycap(box.point(anchor::right), key, anchor::right), 3);
  }

  const UiContext& context_;
  Box box_;
};

void orders_column(Column column) {
  column.heading("Orders");
  column.entry({"Click", "Drag"}, "Select");
  column.entry({Action::ship_1, Action::ship_2, Action::ship_3, Action::all_ships}, "One ship, or all");
  column.entry({"Right click"}, "Move, attack or orbit");
  column.entry({"Shift"}, "Queue, or add to selection");
  column.entries(Action::attack_move, Action::ping_defend);
  column.entry({Action::special_1, Action::special_2, Action::special_3}, "Abilities");
  column.entry({"Esc"}, "Cancel, or open the menu");
}

void helm_column(Column column, const Gamepad& pad) {
  column.heading("At the helm");
  column.entry({Action::helm}, "Take or leave it");
  column.entry({Action::ahead, Action::astern}, "Throttle");
  column.entry({Action::port, Action::starboard}, "Rudder");
  column.entry({"Mouse"}, "Aim at the lead marker");
  column.entry({"Click", "Right click"}, "Fire");
  column.entry({Action::ship_1, Action::ship_2, Action::ship_3}, "Change ship");
  column.gap();
  column.heading("Gamepad");
  using enum PadButton;
  column.entry({pad.name(y)}, "Take or leave the helm");
  column.entry({"Left stick"}, "Throttle and rudder");
  column.entry({"Right stick"}, "Aim");
  column.entry({pad.name(right_trigger), pad.name(left_trigger)}, "Fire");
  column.entry({pad.name(a), pad.name(b), pad.name(x)}, "Abilities");
  column.entry({pad.name(left_shoulder), pad.name(right_shoulder)}, "Change ship");
  column.entry({pad.name(back), pad.name(start)}, "Chart, menu");
  column.entry({"D-pad", pad.name(a), pad.name(b)}, "Work the menus");
}

void replay_column(Column column) {
  column.heading("Replay");
  column.entry({replay_key::pause, Action::pause}, "Pause");
  column.entry({replay_key::back, replay_key::on}, "10 s back, or on");
  column.entry({replay_key::slower, replay_key::faster}, "Slower, or faster");
  column.entry({replay_key::both, replay_key::blue, replay_key::red}, "Seen by all, blue or red");
  column.entry({replay_key::plans}, "The bots' plans");
  column.entries(Action::chart, Action::chart);
  column.entries(Action::scoreboard, Action::scoreboard);
}

void camera_entries(Column& column, std::string_view followed) {
  column.heading("Camera");
  column.entry({Action::ahead, Action::port, Action::astern, Action::starboard}, "Pan");
  column.entry({"Middle button"}, "Drag the sea");
  column.entry({Action::turn_left, Action::turn_right}, "Turn");
  column.entry({"Wheel"}, "Zoom");
  column.entry({Action::centre}, followed);
}

void view_column(Column column) {
  camera_entries(column, "Follow the selection");
  column.gap();
  column.heading("Panels");
  column.entries(Action::chart, Action::fullscreen);
}

}  // namespace

void help_page(UiContext& context) {
  const Dialog dialog("help", help_width);
  context.title(icon::keyboard, "Controls");
  Box box = row(help_line_height * lines_in_column);
  const float width = (box.width() - 2 * gutter) / 3;
  orders_column({context, box.cut_left(width, gutter)});
  helm_column({context, box.cut_left(width, gutter)}, context.input.pad);
  view_column({context, box});
  paragraph(
      "Sink the enemy's base. Your own base repairs and rearms ships near it. Keys can be changed in "
      "Settings.");
}

void replay_help_page(UiContext& context) {
  constexpr float lines = 8.5F;
  const Dialog dialog("replay help", help_width * 3 / 4);
  context.title(icon::keyboard, "Controls");
  Box box = row(help_line_height * lines);
  replay_column({context, box.cut_left((box.width() - gutter) / 2, gutter)});
  Column camera(context, box);
  camera_entries(camera, "Follow the fighting");
  paragraph("Click or drag the timeline to seek. Blue's losses are marked above it, and red's below.");
}

}  // namespace ironwake::client::ui
