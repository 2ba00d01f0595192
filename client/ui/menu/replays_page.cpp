// The list of recorded matches.
#include <utility>

#include <fmt/chrono.h>

#include "client/replay/replay_folder.hpp"
#include "client/ui/menu/menu.hpp"

namespace ironwake::client::ui {
namespace {

constexpr std::string_view kept_icon = "\uf02e";
constexpr std::string_view unkept_icon = "\uf097";
constexpr std::string_view bin_icon = "\uf1f8";
constexpr float replays_width = 860;
constexpr float replay_height = 42;
constexpr float replays_other_rows = 190;
constexpr float tallest_replay_list = 492;
constexpr float bytes_per_mb = 1 << 20;

struct ReplayColumns {
  explicit ReplayColumns(Box box)
      : play(box.cut_left(replay_height)),
        bin(box.cut_right(replay_height)),
        keep(box.cut_right(replay_height - margin, margin)),
        size(box.cut_right(70)),
        date(box.cut_left(170)),
        mode(box.cut_left(210)),
        length(box.cut_left(80)),
        result(box) {}

  Box play;
  Box bin;
  Box keep;
  Box size;
  Box date;
  Box mode;
  Box length;
  Box result;
};

std::pair<std::string, Colour> result_of(const UiContext& context, const ReplaySummary& match) {
  if (!match.outcome) return {match.complete ? "Left unfinished" : "Cut short", ink::muted};
  const std::optional<Team> winner = match.outcome->winner;
  if (!match.mission.empty())
    return winner == Team::blue ? std::pair("Mission complete", ink::good)
                                : std::pair("Mission failed", ink::text);
  if (!winner) return {"Draw", ink::text};
  return {fmt::format("{} won", capitalised(name(*winner))), context.colour(*winner)};
}

void describe(const UiContext& context, const ReplayColumns& at, const ListedReplay& replay,
              std::span<const MissionHeading> missions) {
  text(at.size, fmt::format("{:.1f} MB", std::max(0.1F, static_cast<float>(replay.bytes) / bytes_per_mb)),
       Font::small, ink::muted, anchor::right);
  if (!replay.summary) {
    Box box = Box{at.date.min, at.result.max};
    box = Box::around(box.centre(), {box.width(), 2 * (size_of(Font::small) + 2)});
    if (replay.opened()) text(at.play.centre(), icon::warning, Font::icon, ink::danger, anchor::centre);
    text(box.cut_top(box.height() / 2), replay.file.filename().string(), Font::small, ink::muted);
    text(box, capitalised(replay.damage), Font::small, ink::danger);
    return;
  }
  const ReplaySummary& match = *replay.summary;
  const std::tm began = fmt::localtime(static_cast<std::time_t>(match.began.time_since_epoch().count()));
  const auto [result, colour] = result_of(context, match);
  text(at.play.centre(), icon::play, Font::icon, ink::brass, anchor::centre);
  text(at.date, fmt::format("{} {:%b %Y, %H:%M}", began.tm_mday, began), Font::bold, ink::text);
  text(at.mode, mode_text(match.mode, match.mission, match.team_size, missions), Font::body, ink::text);
  text(at.length, clock_text(match.length), Font::body, ink::text);
  text(at.result, result, Font::body, colour);
}

void keep_button(ReplayFolder& replays, std::size_t number, Box box) {
  const ListedReplay& replay = replays.replays[number];
  const bool kept = replay.kept();
  const Face face = button_face("keep", Box::around(box.centre(), Point(control_height)), Look::quiet);
  if (!replay.is_own()) {
    tooltip("Kept", {}, "A file that you have named yourself is never removed.");
  } else {
    tooltip(kept ? "Kept" : "Keep", {},
            kept ? "Click to let it go when room is needed." : "It then stays until you delete it.");
  }
  text(box.centre(), kept ? kept_icon : unkept_icon, Font::icon, kept ? ink::brass : face.ink,
       anchor::centre);
  if (face.clicked) replays.keep(number, !kept);
}

/// Returns whether the player is sure.
bool confirm_deletion(ReplayFolder& replays, Box box) {
  constexpr float width = 120;
  fill(box, ink::well);
  stroke(box, ink::danger);
  box = box.inset(5);
  // A double click on the bin lands on the harmless button.
  if (button(box.cut_right(width, margin), {}, "No")) replays.condemned.reset();
  const bool sure = button(box.cut_right(width, margin), bin_icon, "Delete", Look::lit);
  box.cut_left(margin);
  text(box, "Delete this replay for good?", Font::bold, ink::text);
  return sure;
}

void replay_row(UiContext& context, ReplayFolder& replays, std::size_t number, Box box,
                std::span<const MissionHeading> missions) {
  const ListedReplay& replay = replays.replays[number];
  const ReplayColumns at(box);
  const Touch mouse = touch("play", {at.play.min, at.size.max});
  tooltip(replay.summary ? "Play" : "This file cannot be played", {},
          replay.summary ? replay.file.filename().string() : capitalised(replay.damage));
  fill(box, mouse.hovered && replay.summary ? ink::control : ink::well);
  describe(context, at, replay, missions);
  if (mouse.clicked && replay.summary) {
    context.replay_file = replay.file;
    context.command = AppCommand::replay;
  }
  keep_button(replays, number, at.keep);
  if (icon_button("delete", at.bin.inset(5), bin_icon, Look::quiet)) replays.condemned = number;
  tooltip("Delete", {}, {});
}

void replay_list(UiContext& context, ReplayFolder& replays, std::span<const MissionHeading> missions) {
  const float height = std::min(tallest_replay_list, screen_box().height() - replays_other_rows);
  const Scroller list("replays", height);
  if (replays.replays.empty()) {
    text(row(height / 2).point(anchor::bottom),
         "Every match that you play or host on this machine is recorded here.", Font::body, ink::muted,
         anchor::centre);
  }
  // One file is opened a frame, and only once its row is in sight.
  bool has_opened = false;
  bool deleting = false;
  for (std::size_t number = 0; number < replays.replays.size(); ++number) {
    const Box box = row(replay_height);
    if (!in_sight(box)) continue;
    if (!replays.replays[number].opened() && !std::exchange(has_opened, true)) replays.replays[number].open();
    const Numbered id(number);
    if (replays.condemned == number) {
      deleting = confirm_deletion(replays, box);
    } else {
      replay_row(context, replays, number, box, missions);
    }
  }
  if (deleting && replays.condemned) replays.remove(*replays.condemned);
}

}  // namespace

void replays_page(UiContext& context, ReplayFolder& replays, std::span<const MissionHeading> missions) {
  const Dialog dialog("replays", replays_width);
  context.title(icon::append_frame, "Replays");
  const ReplayColumns head(row(size_of(Font::small)));
  text(head.date, "Played", Font::small, ink::muted);
  text(head.mode, "Mode", Font::small, ink::muted);
  text(head.length, "Length", Font::small, ink::muted);
  text(head.result, "Result", Font::small, ink::muted);
  replay_list(context, replays, missions);
  if (!replays.fault.empty()) return paragraph(replays.fault, ink::danger, Font::small);
  paragraph(fmt::format("Past {} MB the oldest are removed, unless you keep them. They are in {}",
                        replay_cap_mb, replays.folder.string()),
            ink::muted, Font::small);
}

}  // namespace ironwake::client::ui
