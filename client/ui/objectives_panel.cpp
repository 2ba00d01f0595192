// A mission's objectives: those that are open and, if there is room, the last that was met.
#include <ranges>

#include <fmt/core.h>

#include "client/ui/panels.hpp"
#include "client/ui/prose.hpp"

namespace ironwake::ui {

void objectives_panel(const Hud& hud, Box box) {
  constexpr float icon_width = 24;
  constexpr float gap = 4;
  constexpr float count_height = 16;
  const float text_width = box.width() - 2 * margin - icon_width;
  const auto has_count = [](const Objective& objective) { return !objective.done && objective.goal > 1; };

  std::vector<std::pair<const Objective*, Prose>> shown;
  float height = 2 * margin - gap;
  const auto add = [&](const Objective& objective) {
    Prose prose(objective.text, hud.desk.preferences.keys, objective.done ? Font::small : Font::body,
                text_width);
    const float needed = prose.size().y + (has_count(objective) ? count_height : 0) + gap;
    if (!shown.empty() && height + needed > box.height()) return;
    height += needed;
    shown.emplace_back(&objective, std::move(prose));
  };
  const std::vector<Objective>& objectives = hud.battle.objectives;
  for (const Objective& objective : objectives) {
    if (!objective.done) add(objective);
  }
  const auto newest_first = std::views::reverse(objectives);
  if (const auto met = std::ranges::find(newest_first, true, &Objective::done); met != newest_first.end())
    add(*met);
  if (shown.empty()) return;

  box = box.cut_top(height);
  panel(box);
  hud.memory.covered.push_back(box);
  box = box.inset(margin);
  for (const auto& [objective, prose] : shown) {
    Box entry = box.cut_top(prose.size().y + (has_count(*objective) ? count_height : 0), gap);
    text(entry.cut_left(icon_width).cut_top(20), objective->done ? icon::ready : icon::objective, Font::icon,
         objective->done ? ink::good : ink::brass);
    prose.draw(entry.min, objective->done ? ink::muted : ink::text);
    if (!has_count(*objective)) continue;
    Box count = entry.cut_bottom(count_height);
    count.cut_right(text(count, fmt::format("{} of {}", objective->count, objective->goal), Font::small,
                         ink::brass, anchor::right),
                    margin);
    bar(Box::around(count.centre(), {count.width(), 5}),
        static_cast<float>(objective->count) / static_cast<float>(objective->goal), ink::brass);
  }
}

}  // namespace ironwake::ui
