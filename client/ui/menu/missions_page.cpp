// The Patrol page, where a mission is chosen.
#include <fmt/core.h>

#include "client/ui/menu/menu.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float missions_width = 730;
constexpr float mission_height = 64;

/// Returns whether it was clicked.
bool mission_row(const MissionHeading& mission, bool chosen, bool won) {
  constexpr float badge_radius = 15;
  Box box = row(mission_height);
  const bool clicked = button_face("mission", box, chosen ? Look::plain : Look::quiet).clicked;
  stroke(box, chosen ? ink::brass : ink::edge);
  const Point badge = box.cut_left(mission_height - margin).centre();
  if (won) {
    disc(badge, badge_radius, ink::good);
    text(badge, icon::ready, Font::icon, ink::dark, anchor::centre);
  } else {
    ring(badge, badge_radius, chosen ? ink::brass : ink::muted, 1.5F);
    text(badge, mission.order == 0 ? std::string(icon::helm) : std::to_string(mission.order),
         mission.order == 0 ? Font::icon : Font::bold, ink::text, anchor::centre);
  }
  box.cut_right(margin);
  const Clip clip(box);
  const float height = size_of(Font::bold) + measure(mission.summary, Font::small, box.width()).y;
  box.cut_top(std::max(0.0F, std::floor((box.height() - height) / 2) - 1));
  text(box.cut_top(size_of(Font::bold), 2), mission.title, Font::bold, ink::text);
  wrapped_text(box, mission.summary, Font::small, ink::muted);
  return clicked;
}

void mission_list(PatrolRecord& record, std::span<const MissionHeading> missions) {
  constexpr std::size_t most_rows = 4;
  constexpr float row_gap = 8;
  const auto rows = static_cast<float>(std::min(most_rows, missions.size()));
  const Scroller scroller("missions", rows * (mission_height + row_gap) - row_gap);
  for (std::size_t at = 0; at < missions.size(); ++at) {
    const Numbered number(at);
    const MissionHeading& mission = missions[at];
    if (mission_row(mission, mission.id == record.mission, record.has_won(mission.id)))
      record.mission = mission.id;
  }
}

void seats_row(int& seats) {
  constexpr std::array<std::string_view, patrol_seat_limits.high> labels{"alone", "2", "3", "4", "5", "6"};
  const auto chosen = static_cast<std::size_t>(seats - 1);
  if (const auto clicked = choose("seats", labelled("Commanders"), labels, std::optional(chosen)))
    seats = static_cast<int>(*clicked) + 1;
}

}  // namespace

void missions_page(UiContext& context, std::span<const MissionHeading> missions) {
  constexpr float button_width = 200;
  PatrolRecord& record = context.preferences.patrol;
  if (std::ranges::count(missions, record.mission, &MissionHeading::id) == 0) {
    const auto next =
        std::ranges::find_if(missions, [&](const auto& one) { return !record.has_won(one.id); });
    record.mission = (next != missions.end() ? *next : missions.front()).id;
  }
  const Dialog dialog("missions", missions_width);
  context.title(icon::flag, "Patrol");
  mission_list(record, missions);
  seats_row(record.seats);
  const bool hosting = record.seats > 1;
  // Both ways of playing take the same rows, so that nothing moves under the mouse.
  if (hosting) {
    port_row(context);
  } else {
    text(labelled({}), "Choose more to host it for friends.", Font::body, ink::muted);
  }
  Box foot = row(control_height + margin);
  if (button(foot.cut_right(button_width, margin), icon::play, hosting ? "Open the port" : "Set sail",
             Look::lit))
    context.command = hosting ? AppCommand::host_mission : AppCommand::mission;
  if (hosting && context.host_password.empty())
    text(foot, "Anyone who can reach this machine can take a bot's seat.", Font::small, ink::muted);
}

std::string mode_text(std::string_view mode, std::string_view mission, int team_size,
                      std::span<const MissionHeading> missions) {
  if (mission.empty())
    return fmt::format("{0}, {1} v {1}", capitalised(mode.empty() ? assault_mode : mode), team_size);
  const auto known = std::ranges::find(missions, mission, &MissionHeading::id);
  return fmt::format("Patrol: {}", known != missions.end() ? known->title : mission);
}

}  // namespace ironwake::client::ui
