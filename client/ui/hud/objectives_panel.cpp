// The list of objectives: those that are open and, if there is room, the last that was met.
#include <ranges>

#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"
#include "client/ui/widgets/rich_text.hpp"

namespace ironwake::client::ui {

void objectives_panel(const Hud& hud, Box box) {
  constexpr float icon_width = 24;
  constexpr float gap = 4;
  constexpr float count_height = 16;
  const float text_width = box.width() - 2 * margin - icon_width;
  const auto has_count = [](const Objective& objective) { return !objective.done && objective.goal > 1; };

  std::vector<std::pair<const Objective*, RichText>> shown;
  float height = 2 * margin - gap;
  const auto add = [&](const Objective& objective) {
    RichText rich_text(objective.text, hud.context.preferences.keys,
                       objective.done ? Font::small : Font::body, text_width);
    const float needed = rich_text.size().y + (has_count(objective) ? count_height : 0) + gap;
    if (!shown.empty() && height + needed > box.height()) return;
    height += needed;
    shown.emplace_back(&objective, std::move(rich_text));
  };
  const std::vector<Objective>& objectives = hud.match.objectives;
  for (const Objective& objective : objectives) {
    if (!objective.done && !objective.side) add(objective);
  }
  const auto newest_first = std::views::reverse(objectives);
  if (const auto met = std::ranges::find(newest_first, true, &Objective::done); met != newest_first.end())
    add(*met);
  if (shown.empty()) return;

  box = box.cut_top(height);
  panel(box);
  hud.memory.covered.push_back(box);
  box = box.inset(margin);
  for (const auto& [objective, rich_text] : shown) {
    Box entry = box.cut_top(rich_text.size().y + (has_count(*objective) ? count_height : 0), gap);
    text(entry.cut_left(icon_width).cut_top(20), objective->done ? icon::ready : icon::objective, Font::icon,
         objective->done ? ink::good : ink::brass);
    rich_text.draw(entry.min, objective->done ? ink::muted : ink::text);
    if (!has_count(*objective)) continue;
    Box count = entry.cut_bottom(count_height);
    count.cut_right(text(count, fmt::format("{} of {}", objective->count, objective->goal), Font::small,
                         ink::brass, anchor::right),
                    margin);
    bar(Box::around(count.centre(), {count.width(), 5}),
        static_cast<float>(objective->count) / static_cast<float>(objective->goal), ink::brass);
  }
}

}  // namespace ironwake::client::ui
