// The timeline and the controls of a replay.
#include <utility>

#include <fmt/core.h>

#include "client/replay/playback.hpp"
#include "client/ui/chart/plan_marks.hpp"
#include "client/ui/hud/panels.hpp"
#include "client/ui/hud/replay_keys.hpp"

namespace ironwake::client::ui {
namespace {

constexpr std::string_view back_icon = "\uf04a";
constexpr std::string_view on_icon = "\uf04e";
constexpr std::string_view plans_icon = "\uf277";
constexpr float track_height = 30;
constexpr float knob_radius = 6;

/// Where the moments of a replay lie on the screen.
struct Track {
  [[nodiscard]] float x_of(double tick) const {
    const double span = std::max(1, replay.last_tick() - replay.first_tick());
    return box.min.x + box.width() * static_cast<float>((tick - replay.first_tick()) / span);
  }
  [[nodiscard]] double tick_at(float x) const {
    const double share = std::clamp((x - box.min.x) / box.width(), 0.0F, 1.0F);
    return replay.first_tick() + share * (replay.last_tick() - replay.first_tick());
  }

  const Replay& replay;
  Box box;
};

/// Blue's losses stand above the line, and red's hang below it.
void mark_sinkings(const Hud& hud, const Track& track) {
  constexpr float gap = 4;
  constexpr float height = 8;
  const float middle = track.box.centre().y;
  PerTeam<float> last_x{};
  for (const Timed<Sinking>& sunk : hud.memory.playback->sinkings()) {
    const Team team = sunk.what.owner.team;
    const float x = std::round(track.x_of(sunk.tick));
    if (std::exchange(last_x[index(team)], x) == x) continue;
    const float top = team == Team::blue ? middle - gap - height : middle + gap;
    fill(Box::at({x - 1, top}, {2, height}), faded(hud.context.colour(team), 0.85F), 0);
  }
}

/// The time under the mouse, and the sinking that is marked there.
std::string moment_at(const Hud& hud, const Track& track, float x) {
  constexpr float reach = 4;
  const ClientMatch& match = hud.match;
  const auto sinkings = hud.memory.playback->sinkings();
  const auto gap = [&](const Timed<Sinking>& sunk) { return std::abs(track.x_of(sunk.tick) - x); };
  const auto nearest = std::ranges::min_element(sinkings, {}, gap);
  if (nearest == sinkings.end() || gap(*nearest) > reach)
    return clock_text(static_cast<Tick>(track.tick_at(x)));
  return fmt::format("{} · {} sank {}'s {}", clock_text(nearest->tick), match.name_of(nearest->what.by),
                     match.name_of(nearest->what.owner), match.rules()[nearest->what.ship_class].name);
}

/// Returns what to say of the place under the mouse.
std::string snapshots(Hud& hud, Box box) {
  Playback& playback = *hud.memory.playback;
  const Input& input = hud.context.input;
  const Touch mouse = touch("timeline", box);
  const Track track{playback.replay(), Box::around(box.centre(), {box.width() - 2 * knob_radius, 4})};
  if (mouse.held && (input.clicked || input.mouse_moved)) playback.seek(track.tick_at(input.mouse.x));
  // The end screen would take the timeline from under the mouse, so it waits for the button to be let go.
  if (mouse.held || mouse.clicked) hud.memory.result_read = mouse.held;
  const float x = track.x_of(playback.tick());
  fill(track.box, ink::hovered, 2);
  fill(Box(track.box).cut_left(x - track.box.min.x), ink::brass, 2);
  mark_sinkings(hud, track);
  disc({x, box.centre().y}, knob_radius + 1.5F, ink::dark);
  disc({x, box.centre().y}, knob_radius, mouse.hovered || mouse.held ? ink::bright_brass : ink::text);
  return mouse.hovered || mouse.held ? moment_at(hud, track, input.mouse.x) : "";
}

void controls(Hud& hud, Box box) {
  constexpr float clock_width = 118;
  constexpr float speeds_width = 234;
  constexpr float view_width = 168;
  constexpr float plans_width = 88;
  constexpr std::array<std::string_view, Playback::speeds.size()> speeds{"¼", "½", "1×", "2×", "4×", "8×"};
  Playback& playback = *hud.memory.playback;
  const UiContext& context = hud.context;
  const auto tool = [&](const char* title, std::string_view glyph, Action key, Look look = Look::plain) {
    const Numbered number(index(key));
    if (icon_button("tool", box.cut_left(tool_size, tool_gap), glyph, look)) work_replay(playback, key);
    tooltip(title, context.key_name(key), {});
  };
  tool("Back 10 s", back_icon, replay_key::back);
  if (playback.paused()) {
    tool(playback.at_end() ? "Play again" : "Play", icon::play, replay_key::pause, Look::lit);
  } else {
    tool("Pause", icon::pause, replay_key::pause);
  }
  tool("On 10 s", on_icon, replay_key::on);
  box.cut_left(margin);
  Box clock = box.cut_left(clock_width);
  clock.cut_left(text(clock, clock_text(static_cast<Tick>(playback.tick())), Font::bold, ink::text));
  text(clock, " / " + clock_text(playback.replay().last_tick()), Font::body, ink::muted);
  choose("speed", box.cut_left(speeds_width, margin), speeds, playback.speed);

  if (button(box.cut_right(plans_width, margin), plans_icon, "Plans",
             playback.shows_plans ? Look::lit : Look::plain))
    work_replay(playback, replay_key::plans);
  tooltip("The bots' plans", context.key_name(replay_key::plans),
          "What each bot meant its ships to do, and where.");
  if (const auto side = choose_view(box.cut_right(view_width, margin), hud.match))
    playback.look_from(team_of(*side));
  text(box, "Seen by", Font::small, ink::muted, anchor::right);
}

/// A remark that stands on the bar, as near to `x` as it fits.
void remark(Box bar_box, float x, std::string_view words, Colour colour) {
  constexpr float height = 22;
  const float width = std::min(bar_box.width(), measure(words, Font::small).x + 2 * margin);
  const float left = std::max(bar_box.min.x, std::min(x - width / 2, bar_box.max.x - width));
  const Box pill = Box::at({left, bar_box.min.y - height - 3}, {width, height});
  fill(pill, ink::dialog);
  text(pill, words, Font::small, colour, anchor::centre);
}

}  // namespace

void work_replay(Playback& playback, Action action) {
  constexpr double skip_ticks = Playback::skip_s * ticks_per_second;
  switch (action) {
    case replay_key::pause: playback.pause(!playback.paused()); break;
    case replay_key::back: playback.seek(playback.tick() - skip_ticks); break;
    case replay_key::on: playback.seek(playback.tick() + skip_ticks); break;
    case replay_key::plans: playback.shows_plans = !playback.shows_plans; break;
    case replay_key::slower: playback.speed -= playback.speed > 0 ? 1 : 0; break;
    case replay_key::faster:
      playback.speed = std::min(playback.speed + 1, Playback::speeds.size() - 1);
      break;
    case replay_key::both: playback.look_from(std::nullopt); break;
    case replay_key::blue: playback.look_from(Team::blue); break;
    case replay_key::red: playback.look_from(Team::red); break;
    default: break;
  }
}

void replay_plans(Hud& hud) {
  hud.match.overlay.clear();
  if (!hud.memory.playback->shows_plans) return;
  PlanMarks marks(hud);
  for (const Insight::Intent& intent : hud.memory.playback->plans())
    marks.add(intent, hud.colour(intent.ship), ink::text);
}

void replay_bar(Hud& hud, Box room) {
  constexpr float padding = 8;
  const Playback& playback = *hud.memory.playback;
  const Box box = room.cut_bottom(track_height + control_height + 2 * padding);
  std::string pointed;
  {
    const Region region("replay", box);
    panel(box);
    Box inside = box.inset(padding);
    controls(hud, inside.cut_bottom(control_height, padding / 2));
    inside.min.y -= padding / 2;
    pointed = snapshots(hud, inside);
  }
  if (!pointed.empty()) {
    remark(box, hud.context.input.mouse.x, pointed, ink::text);
  } else if (!playback.replay().complete()) {
    remark(box, box.max.x,
           playback.at_end() ? "The recording was cut short here" : "This recording was cut short",
           ink::brass);
  } else if (playback.at_end() && !hud.match.outcome) {
    remark(box, box.max.x, "The match was left unfinished here", ink::brass);
  }
}

void replay_end_row(Hud& hud) {
  constexpr float width = 210;
  Box box = row(control_height + margin);
  if (button(box.cut_right(width, margin), back_icon, "Back to the timeline", Look::lit))
    hud.memory.result_read = true;
  if (button(box.cut_right(width, margin), icon::leave, "Leave the replay"))
    hud.context.command = AppCommand::leave;
}

}  // namespace ironwake::client::ui
