#include "client/ui/hud/layout.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float side_width = 272;
constexpr float minimap_width = 5 * tool_size + 4 * tool_gap;
constexpr float recap_height = 160;
constexpr float rates_height = 118;
constexpr float feed_share = 0.15F;
constexpr float objectives_share = 0.68F;
constexpr float hint_height = 24;
constexpr Point status_size{440, 48};
constexpr Point cards_size{540, 106};

}  // namespace

HudLayout hud_layout(Point screen, bool with_rates, bool with_objectives) {
  HudLayout layout;
  Box room = Box{{0, 0}, screen}.inset(margin);
  Box left = room.cut_left(side_width, margin);
  layout.tools = left.cut_top(tool_size, margin);
  layout.rates = with_rates ? left.cut_top(rates_height, margin) : Box{};
  layout.minimap = left.cut_bottom(minimap_width + tool_gap + tool_size, margin).cut_left(minimap_width);
  if (with_objectives) layout.objectives = left.cut_top(std::floor(left.height() * objectives_share), margin);
  layout.chat = left;

  Box right = room.cut_right(side_width, margin);
  layout.feed = right.cut_top(std::floor(right.height() * feed_share), margin);
  layout.orders = right.cut_bottom(cards_size.y, margin);
  layout.recap = right.cut_bottom(recap_height, margin);
  layout.inbox = right;

  layout.status = Box::around(room.cut_top(status_size.y, margin).centre(), status_size);
  const Box centred = Box::around(room.cut_bottom(cards_size.y, margin / 2).centre(), cards_size);
  const float cards_x = std::min(centred.min.x, layout.orders.min.x - margin - cards_size.x);
  layout.cards = Box::at({cards_x, centred.min.y}, cards_size);
  layout.hint =
      Box::at({cards_x, room.cut_bottom(hint_height, margin / 2).min.y}, {cards_size.x, hint_height});
  layout.middle = room;
  return layout;
}

Box end_chat_box(Point screen) {
  Box room = Box{{0, 0}, screen}.inset(margin);
  return room.cut_left(std::min(side_width, (room.width() - end_screen_width) / 2 - margin));
}

}  // namespace ironwake::client::ui
