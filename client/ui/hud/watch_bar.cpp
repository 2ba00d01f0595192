// Watching one side: the bar that offers it on a live server, and the rows in which that side agrees.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {

std::optional<Side> choose_view(Box box, const ClientMatch& match) {
  constexpr std::array<std::string_view, side_names.size()> labels{"all", side_names[1], side_names[2]};
  // In a mission, red has no commanders.
  const auto offered = std::span(labels).first(labels.size() - (match.mode().co_op ? 1 : 0));
  const auto clicked = choose("view", box, offered, std::optional(index(side_of(match.match_info->side))));
  return clicked ? std::optional(static_cast<Side>(*clicked)) : std::nullopt;
}

void watch_bar(Hud& hud, Box box) {
  constexpr float choice_width = 210;
  const MatchInfo& match_info = *hud.match.match_info;
  box = box.cut_bottom(control_height + 2 * margin);
  const Region region("watch", box);
  panel(box);
  box = box.inset(margin);
  bool& muted = hud.memory.talk.watchers_muted;
  if (icon_button("mute", box.cut_right(control_height, margin), muted ? icon::muted : icon::speaker,
                  muted ? Look::lit : Look::quiet))
    muted = !muted;
  tooltip(muted ? "Unmute the watchers" : "Mute the watchers", {}, {});
  const std::optional<Side> clicked = choose_view(box.cut_right(choice_width, margin), hud.match);
  if (clicked && team_of(*clicked) != match_info.side) {
    hud.context.watched_side = team_of(*clicked);
    hud.context.command = AppCommand::change_view;
  }
  text(box.cut_left(control_height), icon::watch, Font::icon,
       match_info.side ? hud.context.colour(*match_info.side) : ink::brass);
  const std::string delay =
      match_info.delay_ticks > 0 ? fmt::format("{:.0f} s late", seconds(match_info.delay_ticks)) : "live";
  text(box,
       fmt::format("{}, {}",
                   match_info.side ? fmt::format("What {} sees", name(*match_info.side)) : "Everything",
                   delay),
       Font::bold, ink::text);
}

void consent_row(Hud& hud, Box box, const SideWatcher& watcher) {
  constexpr float width = 96;
  if (button(box.cut_right(width, tool_gap), icon::close, watcher.live ? "Stop" : "Refuse"))
    hud.match.requests.emplace_back(ShareView{watcher.name, false});
  if (!watcher.live && button(box.cut_right(width, tool_gap), icon::ready, "Allow"))
    hud.match.requests.emplace_back(ShareView{watcher.name, true});
}

void consent_prompt(Hud& hud, Box& room) {
  const auto waits = [&](const SideWatcher& one) {
    return !one.live && one.side == hud.match.match_info->side;
  };
  const auto watcher = std::ranges::find_if(hud.match.roster.watchers, waits);
  if (!hud.match.seat() || watcher == hud.match.roster.watchers.end()) return;
  constexpr std::string_view question =
      "asks to watch your side live, and could tell the enemy where you are. Allow only someone you know.";
  const float words_height = measure(question, Font::small, room.width() - 2 * margin).y;
  Box box = room.cut_bottom(size_of(Font::bold) + words_height + control_height + 3 * margin, tool_gap);
  room.min.y -= box.height() + tool_gap;  // Or a stranger's question would hide the chat.
  const Region region("consent", box);
  panel(box);
  box = box.inset(margin);
  Box head = box.cut_top(size_of(Font::bold));
  text(head.cut_left(size_of(Font::icon), margin), icon::watch, Font::icon, ink::air);
  text(head, watcher->name, Font::bold, ink::air);
  consent_row(hud, box.cut_bottom(control_height), *watcher);
  wrapped_text(box, question, Font::small, ink::text);
}

}  // namespace ironwake::client::ui
