#include "client/app/app.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/app/launcher.hpp"
#include "client/app/warning.hpp"
#include "client/platform/storage.hpp"
#include "client/ui/marks/water_overlay.hpp"

namespace ironwake::client {
namespace {

constexpr glm::ivec2 usual_window_px{1280, 720};
constexpr float backdrop_distance_m = 620;
constexpr float backdrop_turn_rps = 0.025F;
constexpr float click_gain = 0.15F;

/// While the window is hidden nothing is drawn, and the rest of a frame is done only this often.
constexpr Duration hidden_period = std::chrono::milliseconds(100);

/// A desktop that has not changed to or from full screen by then has refused.
constexpr Duration fullscreen_patience = std::chrono::seconds(3);

constexpr const char* not_saved = "Your settings and progress were not saved";
constexpr Duration save_retry_period = std::chrono::seconds(10);

MatchContext* match_context_of(MatchSource* source) {
  return source != nullptr ? source->match_context() : nullptr;
}

}  // namespace

App::App(Platform& platform, const LaunchOptions& options)
    : options_(options),
      flow_(options, context_),
      display_(platform.open_window(options.size_px.value_or(usual_window_px)), model_folder(options)),
      file_(inside(config_folder(), "settings.toml"), display_.window().keyboard_layout()),
      speakers_(platform.open_audio()),
      last_frame_(Clock::now()),
      fullscreen_choice_(file_.saved().fullscreen),
      proven_(file_.saved()) {
  context_.preferences = file_.saved();
  if (const std::string advice = missing_folders(); !advice.empty())
    flow_.complain("There is no folder to save in", advice);
  if (!file_.fault().empty()) flow_.complain("The settings could not be read", file_.fault());
  if (fullscreen_choice_ && !options.size_px) request_fullscreen(true);
  if (flow_.begin()) {
    // Until that match is drawn, the command line has not been carried out.
    exit_code_ = exit_failure;
    flow_.asked = start_;
  }
}

std::optional<Time> App::frame() {
  if (!display_.window().poll(events_)) flow_.close_window();
  const Time now = Clock::now();
  const auto elapsed_s = static_cast<float>(to_seconds(now - last_frame_));
  flow_.update(now, elapsed_s);
  draw_frame(now, elapsed_s);
  last_frame_ = now;
  if (const std::optional<ui::AppCommand> command = std::exchange(context_.command, std::nullopt)) {
    flow_.execute(*command);
    // It may have ended a match on this machine, and so its recording.
    storage_changed();
  }
  follow_fullscreen(now);
  save_preferences(now);
  const bool time_is_up = options_.quit_after_s && now >= start_ + from_seconds(*options_.quit_after_s);
  if (flow_.quitting() || time_is_up) return std::nullopt;
  return display_.hidden() ? now + hidden_period : pacer_.next_frame();
}

int App::finish() {
  if (fullscreen_deadline_) context_.preferences.fullscreen = file_.saved().fullscreen;
  file_.retry();
  if (!file_.save(context_.preferences)) warn(context_, not_saved, file_.fault());
  flow_.finish();
  report_stats();
  if (exit_code_ != 0 && flow_.source() != nullptr)
    fmt::print(stderr, "ironwake: quit before the server had shown a match\n");
  return exit_code_;
}

void App::draw_frame(Time now, float elapsed_s) {
  const Preferences& chosen = context_.preferences;
  MatchSource* source = flow_.source();
  MatchContext* playing = match_context_of(source);
  MatchSource* shown_source = playing != nullptr ? source : flow_.backdrop();
  MatchContext* shown = match_context_of(shown_source);
  const bool sought = playing != nullptr && source->seeking();
  const bool hidden = display_.hidden();
  const bool loaded = shown != nullptr && display_.load(*shown->match.match_info);
  if (hidden) pacer_.restart(now);
  const FramePlan plan = pacer_.begin_frame(now, {chosen.ui_hz, chosen.world_hz, chosen.render_scale},
                                            display_.timing(chosen.vsync));

  take_input(playing, elapsed_s);
  if (shown != nullptr && shown != playing) {
    shown->battle_input.camera().set_distance(backdrop_distance_m);
    shown->battle_input.camera().turn(backdrop_turn_rps * elapsed_s);
    shown->battle_input.handle({}, chosen.keys, {false, false}, elapsed_s);
  }
  const bool world = shown != nullptr && (plan.world || loaded || sought || shown->match.scene.ships.empty());
  // A battle that goes on out of sight is still heard, so that its alerts are not missed.
  const bool silent = shown == nullptr || (hidden && (shown != playing || shown->match.roster.paused));
  if (silent) speakers_.hush();
  if (world) advance_world(*shown_source, now, silent);
  if (world && !hidden) draw_world(*shown, now, plan.render_scale);
  if (world || shown == nullptr) proven_ = chosen;

  draw_interface(playing, now, elapsed_s);
  if (source != nullptr) source->report(context_.input.touched, now);
  present(now, shown != nullptr);
  // The frame before this one took the click.
  if (sought) stats_.seeks_ms.push_back(to_seconds(Clock::now() - last_frame_) * 1000);

  if (loaded) pacer_.restart(Clock::now());
  if (playing != nullptr && flow_.asked) {
    stats_ = {.playable_after_s = to_seconds(Clock::now() - *flow_.asked)};
    flow_.asked.reset();
    exit_code_ = 0;
  }
}

void App::take_input(MatchContext* playing, float elapsed_s) {
  Preferences& chosen = context_.preferences;
  context_.input = events_.next_frame(ui_scale());
  chosen.keys.set_layout(context_.input.layout);
  display_.gui().begin_frame(context_.input, display_.size_px(), ui_scale(), elapsed_s);
  if (!context_.rebinding && !ui::typing()) {
    const std::optional<Action> action = chosen.keys.action(context_.input.pressed);
    if (action == Action::rates) chosen.show_rates = !chosen.show_rates;
    if (action == Action::fullscreen) request_fullscreen(!fullscreen_);
  }
  if (playing != nullptr) {
    const UnclaimedInput left = flow_.editing() ? UnclaimedInput{false, !ui::mouse_on_panel()}
                                                : unclaimed(context_, flow_.source()->memory);
    playing->battle_input.handle(context_.input, chosen.keys, left, elapsed_s);
  }
  display_.window().show_cursor(playing == nullptr || !playing->match.helm ||
                                !playing->battle_input.hovered());
}

void App::advance_world(MatchSource& source, Time now, bool silent) {
  MatchContext& shown = *source.match_context();
  const Preferences& chosen = context_.preferences;
  ClientMatch& match = shown.match;
  source.advance(now);
  shown.battle_input.frame_scene(ui::screen_box().size(), chosen.shake);
  lay_water_overlay(match, shown.battle_input);
  Volumes volumes = chosen.volumes;
  volumes.battle *= source.loudness;
  for (const Note& note : shown.soundtrack.listen(match)) {
    if (!silent) speakers_.play(note, volumes, now);
  }
}

void App::draw_world(MatchContext& shown, Time now, float render_scale) {
  Scene& scene = shown.match.scene;
  scene.team_colours = ui::team_colours(context_.preferences.vision);
  for (WaterLine& line : scene.lines) line.width_px *= ui_scale() * render_scale;
  if (const std::optional<LayerSet> drawn = display_.draw_world(scene, render_scale, context_.preferences))
    stats_.count_world(now, render_scale, *drawn, shown);
}

void App::draw_interface(MatchContext* playing, Time now, float elapsed_s) {
  MatchSource* source = flow_.source();
  std::optional<ui::Hud> hud;
  if (playing != nullptr) {
    hud.emplace(ui::Hud{context_, source->memory, playing->match, playing->battle_input, display_.chart(),
                        source->net_stats(now)});
    stats_.tell(hud->net_stats, now);
  }
  flow_.draw(hud ? &*hud : nullptr, elapsed_s);
  // A warning waits for the player to come back.
  ui::warning_banner(context_, display_.hidden() ? 0 : elapsed_s);
  display_.serve_clipboard();

  const Volumes& volumes = context_.preferences.volumes;
  if (ui::control_clicked()) speakers_.play({Cue::click, click_gain}, volumes, now);
  if (source == nullptr) return;
  for (const Note& chime : std::exchange(source->chimes, {})) speakers_.play(chime, volumes, now);
}

void App::present(Time now, bool with_world) {
  if (display_.hidden()) return display_.gui().discard_frame();
  display_.compose(with_world);
  const Duration waited = display_.window().swap(context_.preferences.vsync);
  pacer_.end_frame(Clock::now(), waited);
  stats_.ui.count(now);
}

void App::request_fullscreen(bool on) {
  context_.preferences.fullscreen = fullscreen_choice_ = on;
  display_.window().request_fullscreen(on);
  fullscreen_deadline_ = Clock::now() + fullscreen_patience;
}

/// The preference follows the window, which the desktop may also change by itself.
void App::follow_fullscreen(Time now) {
  bool& chosen = context_.preferences.fullscreen;
  if (chosen != fullscreen_choice_) return request_fullscreen(chosen);
  const bool actual = display_.window().state().fullscreen;
  const bool changed = std::exchange(fullscreen_, actual) != actual;
  const bool refused = fullscreen_deadline_ && now > *fullscreen_deadline_ && actual != chosen;
  if (refused)
    warn(context_, "Full screen did not change",
         "The desktop did not allow the change to or from full screen.");
  if (changed || refused) chosen = fullscreen_choice_ = actual;
  if (actual == chosen) fullscreen_deadline_.reset();
}

/// A setting that stops the game must not be there to stop the next start too, so it is first drawn with.
void App::save_preferences(Time now) {
  const bool settled = !ui::editing() && !fullscreen_deadline_ && context_.preferences == proven_;
  if (settled && !file_.save(proven_)) warn(context_, not_saved, file_.fault());
  if (now >= next_save_retry_) {
    file_.retry();
    next_save_retry_ = now + save_retry_period;
  }
  context_.settings_note = file_.fault();
}

void App::report_stats() {
  if (!options_.stats_file.empty())
    write_stats(options_.stats_file, stats_, match_context_of(flow_.source()));
}

}  // namespace ironwake::client
