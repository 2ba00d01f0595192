// The tables of commanders: the scoreboard during a match, and the statistics at its end.
#include <ranges>

#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float score_line_height = 22;
constexpr float line_pitch = score_line_height + 8;
constexpr float score_icon_width = 26;

/// The sides that have commanders.
std::span<const Team> sides(const ClientMatch& match) {
  return std::span<const Team>(teams).first(match.mode().co_op ? 1 : teams.size());
}

/// A team's seats, most sinkings first.
std::vector<SeatId> ranked(const ClientMatch& match, Team team) {
  std::vector<SeatId> seats;
  for (std::size_t seat = index(team); seat < match.roster.commanders.size(); seat += teams.size()) {
    seats.push_back(static_cast<SeatId>(seat));
  }
  std::ranges::sort(seats, {},
                    [&](SeatId seat) { return std::pair(-match.roster.commanders[index(seat)].sunk, seat); });
  return seats;
}

/// Right-aligned cells, cut from the end of a line.
void cells(Box& box, std::initializer_list<std::string> values, float width, Font font, Colour colour) {
  for (const std::string& value : std::views::reverse(values)) {
    text(box.cut_right(width), value, font, colour, anchor::right);
  }
}

void team_heading(const Hud& hud, Box box, Team team) {
  team_badge(box.cut_left(score_icon_width, 2).centre(), 6, team, hud.context.colour(team));
  text(box, capitalised(name(team)), Font::bold, hud.context.colour(team));
}

void commander_name(const Hud& hud, Box box, SeatId seat) {
  const Commander& commander = hud.match.roster.commanders[index(seat)];
  std::string_view glyph = commander.human ? icon::human : icon::machine;
  if (commander.away) glyph = icon::idle;
  if (commander.wants_rematch) glyph = icon::ready;
  const bool me = hud.match.seat() == seat;
  text(box.cut_left(score_icon_width, 2), glyph, Font::icon,
       commander.human ? hud.context.colour(team_of(seat)) : faded(ink::muted, 0.6F), anchor::centre);
  text(box, commander.name, me ? Font::bold : Font::body, me ? ink::brass : ink::text);
}

void mute_button(Hud& hud, Box box, SeatId seat) {
  if (hud.match.seat() == seat) return;
  const std::string& speaker = hud.match.roster.commanders[index(seat)].name;
  std::set<std::string>& muted = hud.memory.talk.muted;
  const bool silent = muted.contains(speaker);
  const Numbered number(index(seat));
  if (icon_button("mute", box, silent ? icon::muted : icon::speaker, silent ? Look::lit : Look::quiet) &&
      muted.erase(speaker) == 0) {
    muted.insert(speaker);
  }
  tooltip(silent ? "Unmute" : "Mute", {}, "Their chat and their pings.");
}

/// The watchers who have the view of the player's side, or ask for it.
std::vector<SideWatcher> own_watchers(const ClientMatch& match) {
  std::vector<SideWatcher> watchers = match.roster.watchers;
  std::erase_if(watchers,
                [&](const SideWatcher& one) { return !match.seat() || one.side != match.match_info->side; });
  return watchers;
}

void watcher_row(Hud& hud, const SideWatcher& watcher) {
  Box box = row(score_line_height);
  consent_row(hud, box, watcher);
  text(box.cut_left(score_icon_width, 2), icon::watch, Font::icon, ink::air, anchor::centre);
  box.cut_left(text(box, watcher.name, Font::body, ink::text), margin);
  text(box, watcher.live ? "watches your side live" : "asks to watch your side live", Font::small,
       ink::muted);
}

/// The height for a list of lines, in a dialog whose other rows take `taken`.
float list_height(float lines, float taken) {
  return std::min(lines * line_pitch, screen_box().height() - taken);
}

std::string objectives_met(const ClientMatch& match) {
  return fmt::format("{} of {} objectives met", std::ranges::count(match.objectives, true, &Objective::done),
                     listed_objectives(match));
}

void mission_verdict(const ClientMatch& match, const Outcome& outcome) {
  const bool won = outcome.winner == Team::blue;
  text(row(size_of(Font::title) - margin).centre(), won ? "MISSION COMPLETE" : "MISSION FAILED", Font::title,
       won ? ink::brass : ink::text, anchor::centre);
  std::string cause = objectives_met(match);
  if (!won && outcome.ending == Ending::time) cause = "Time ran out";
  if (!won && outcome.ending == Ending::base) cause = "Your base was sunk";
  text(row(score_line_height), fmt::format("{} after {}", cause, clock_text(outcome.ticks)), Font::body,
       ink::muted, anchor::centre);
}

void verdict(const Hud& hud, const Outcome& outcome) {
  const std::optional<SeatId> seat = hud.match.seat();
  std::string_view word = "DRAW";
  if (outcome.winner && seat) word = outcome.winner == team_of(*seat) ? "VICTORY" : "DEFEAT";
  if (outcome.winner && !seat) word = outcome.winner == Team::blue ? "BLUE WINS" : "RED WINS";
  const bool won = seat && outcome.winner == team_of(*seat);
  text(row(size_of(Font::title) - margin).centre(), word, Font::title, won ? ink::brass : ink::text,
       anchor::centre);

  std::string cause = "Neither side was ahead";
  if (outcome.winner) {
    cause = outcome.ending == Ending::base
                ? fmt::format("The {} base was sunk", name(opponent(*outcome.winner)))
                : fmt::format("The {} side {}", name(*outcome.winner),
                              outcome.ending == Ending::time ? "was ahead" : "reached its goal");
  }
  text(row(score_line_height), fmt::format("{} after {}", cause, clock_text(outcome.ticks)), Font::body,
       ink::muted, anchor::centre);
}

/// A figure of each commander's. Where more is better, the best of the match stands out.
struct ScoreColumn {
  std::string_view heading;
  float width;
  float (*of)(const Score&);
  bool is_merit = true;
  std::string_view unit;
};

constexpr std::array<ScoreColumn, 5> score_columns{{
    {"Sunk", 50, [](const Score& score) { return static_cast<float>(score.sunk); }},
    {"Lost", 50, [](const Score& score) { return static_cast<float>(score.lost); }, false},
    {"Accuracy", 76,
     [](const Score& score) {
       return 100 * static_cast<float>(score.hits) / static_cast<float>(std::max(1, score.shots));
     },
     true, "%"},
    {"Ship damage", 98, [](const Score& score) { return score.ship_damage; }},
    {"Base damage", 98, [](const Score& score) { return score.base_damage; }},
}};

void statistics(const Hud& hud, const Outcome& outcome, Team team) {
  const bool alone = hud.match.mode().co_op && hud.match.match_info->team_size == 1;
  const auto shown = std::span(score_columns).first(score_columns.size() - (hud.match.mode().co_op ? 1 : 0));
  Box head = row(score_line_height);
  line({head.min.x, head.max.y + 3}, head.max + Point(0, 3), ink::edge);
  for (const ScoreColumn& column : std::views::reverse(shown))
    text(head.cut_right(column.width), column.heading, Font::small, ink::muted, anchor::right);
  team_heading(hud, head, team);
  for (const SeatId seat : ranked(hud.match, team)) {
    Box box = row(score_line_height);
    for (const ScoreColumn& column : std::views::reverse(shown)) {
      const float figure = column.of(outcome.scores[index(seat)]);
      const bool best = column.is_merit && !alone && figure > 0 &&
                        figure >= column.of(std::ranges::max(outcome.scores, {}, column.of));
      text(box.cut_right(column.width), fmt::format("{:.0f}{}", figure, column.unit),
           best ? Font::bold : Font::body, best ? ink::brass : ink::text, anchor::right);
    }
    commander_name(hud, box, seat);
  }
}

void rematch_row(Hud& hud, const Outcome& outcome) {
  constexpr float width = 150;
  const ClientMatch& match = hud.match;
  Box box = row(control_height + margin);
  const bool ready = match.seat() && match.roster.commanders[index(*match.seat())].wants_rematch;
  const bool accomplished = match.mode().co_op && outcome.winner == Team::blue;
  const char* again = match.mode().co_op ? "Try again" : "Rematch";
  if (accomplished) again = "Play again";
  const bool goes_on = accomplished && !hud.memory.next_mission.empty();
  if (goes_on && button(box.cut_right(width, margin), icon::play, "Next mission", Look::lit)) {
    hud.context.preferences.patrol.mission = hud.memory.next_mission;
    hud.context.command = hud.memory.invitation ? AppCommand::host_mission : AppCommand::mission;
  }
  const bool has_a_say = match.match_info->delay_ticks == 0;
  if (has_a_say &&
      button(box.cut_right(width, margin), ready ? icon::ready : icon::orbit, ready ? "Ready" : again,
             ready ? Look::disabled : (accomplished ? Look::plain : Look::lit))) {
    hud.match.requests.emplace_back(Rematch{});
  }
  if (button(box.cut_right(width, margin), icon::leave, "Leave",
             accomplished && !goes_on ? Look::lit : Look::plain))
    hud.context.command = AppCommand::leave;
  if (outcome.next_match_s > 0) {
    const float left_s =
        static_cast<float>(outcome.next_match_s) - seconds(match.latest.view.tick - outcome.ticks);
    text(box, fmt::format("Next match in {:.0f} s", std::max(0.0F, std::ceil(left_s))), Font::body,
         ink::muted);
  } else if (ready) {
    text(box, "Waiting for the others", Font::body, ink::muted);
  }
}

}  // namespace

void scoreboard_page(Hud& hud) {
  constexpr float scoreboard_width = 800;
  constexpr float other_rows = 170;
  constexpr float width = 46;
  constexpr float gutter = 30;
  const ClientMatch& match = hud.match;
  const Dialog dialog("scoreboard", match.mode().co_op ? end_screen_width : scoreboard_width);
  hud.context.title(icon::trophy, "Scoreboard");
  text(row(score_line_height),
       fmt::format("{} · {} played",
                   match.mode().co_op ? objectives_met(match) : match.match_info->server_name,
                   clock_text(match.latest.view.tick)),
       Font::body, ink::muted);

  const PerTeam<std::vector<SeatId>> seats{ranked(match, Team::blue), ranked(match, Team::red)};
  const std::vector<SideWatcher> watchers = own_watchers(match);
  const Scroller list("commanders",
                      list_height(static_cast<float>(seats[0].size() + 1 + watchers.size()), other_rows));
  for (std::size_t place = 0; place <= seats[0].size(); ++place) {
    Box both = row(score_line_height);
    const float column = (both.width() + gutter) / static_cast<float>(sides(match).size()) - gutter;
    for (const Team team : sides(match)) {
      Box box = both.cut_left(column, gutter);
      const Box mute = box.cut_right(score_icon_width, margin);
      if (place == 0) {
        cells(box, {"Sunk", "Lost"}, width, Font::small, ink::muted);
        team_heading(hud, box, team);
        continue;
      }
      const SeatId seat = seats[index(team)][place - 1];
      const Commander& commander = match.roster.commanders[index(seat)];
      cells(box, {std::to_string(commander.sunk), std::to_string(commander.lost)}, width, Font::body,
            ink::text);
      commander_name(hud, box, seat);
      mute_button(hud, mute, seat);
    }
  }
  for (std::size_t at = 0; at < watchers.size(); ++at) {
    const Numbered number(at);
    watcher_row(hud, watchers[at]);
  }
}

void end_screen(Hud& hud) {
  constexpr float other_rows = 210;
  const Outcome& outcome = *hud.match.outcome;
  const Dialog dialog("end", end_screen_width, hud.match.mode().co_op ? anchor::bottom : anchor::centre);
  if (hud.match.mode().co_op) {
    hud.battle_input.show_ships_above(Dialog::box().min.y);
    mission_verdict(hud.match, outcome);
  } else {
    verdict(hud, outcome);
  }
  {
    const std::size_t lines = sides(hud.match).size() * (outcome.scores.size() / teams.size() + 1);
    const Scroller list("statistics", list_height(static_cast<float>(lines), other_rows));
    for (const Team team : sides(hud.match)) statistics(hud, outcome, team);
  }
  hud.memory.playback != nullptr ? replay_end_row(hud) : rematch_row(hud, outcome);
}

}  // namespace ironwake::client::ui
