#include "client/app/app.hpp"

#include <csignal>
#include <utility>

#include <SFML/System/Err.hpp>
#include <fmt/core.h>

#include "client/app/display.hpp"
#include "client/app/launcher.hpp"
#include "client/app/pacer.hpp"
#include "client/app/preferences_file.hpp"
#include "client/app/require_display.hpp"
#include "client/app/stats.hpp"
#include "client/app/steward.hpp"
#include "client/audio/speakers.hpp"

namespace ironwake {
namespace {

constexpr glm::ivec2 usual_window_px{1280, 720};
constexpr float backdrop_distance_m = 620;
constexpr float backdrop_turn_rps = 0.025F;
constexpr float click_gain = 0.15F;

volatile std::sig_atomic_t quit_signalled = 0;
volatile std::sig_atomic_t stats_signalled = 0;

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { quit_signalled = 1; });
  std::signal(SIGUSR1, [](int) { stats_signalled = 1; });
}

Engagement* engagement_of(Feed* feed) { return feed != nullptr ? feed->engagement() : nullptr; }

class App {
 public:
  explicit App(const LaunchOptions& options);
  int run();

 private:
  void frame(Time now, float elapsed_s);
  void take_input(Engagement* playing, float elapsed_s);
  void draw_world(Feed& feed, Time now, float render_scale);
  void draw_interface(Engagement* playing, Time now, float elapsed_s);
  void tend_preferences();
  void report_stats();
  [[nodiscard]] bool wants_fullscreen() const { return desk_.preferences.fullscreen && !options_.size_px; }
  [[nodiscard]] float ui_scale() const {
    return ui::interface_scale(display_->size_px(), desk_.preferences.ui_scale);
  }

  Time start_ = Clock::now();
  LaunchOptions options_;
  PreferencesFile file_;
  ui::Desk desk_;
  Steward steward_;
  glm::ivec2 window_px_;
  std::shared_ptr<void> x_server_ = require_display();  ///< After the steward, since bad input is told first.
  std::optional<Display> display_;
  Speakers speakers_;
  InputQueue events_;
  Pacer pacer_;
  FrameStats stats_;
  Time last_frame_;
  int exit_code_ = 0;
};

App::App(const LaunchOptions& options)
    : options_(options),
      file_(inside(config_folder(), "settings.toml")),
      desk_{.preferences = file_.saved()},
      steward_(options, desk_),
      window_px_(options.size_px.value_or(usual_window_px)) {
  if (!file_.fault().empty()) steward_.complain("The settings could not be read", file_.fault());
  display_.emplace(window_px_, wants_fullscreen(), model_folder(options_));
  if (steward_.begin()) {
    // Until that match is drawn, the command line has not been carried out.
    exit_code_ = exit_failure;
    steward_.asked = start_;
  }
}

int App::run() {
  const Time end = options_.quit_after_s ? start_ + from_seconds(*options_.quit_after_s) : Time::max();
  for (Time last = Clock::now(); !steward_.quitting() && quit_signalled == 0 && last < end;) {
    steward_.wait_until(pacer_.next_frame());
    if (!display_->poll(events_)) steward_.close_window();
    const Time now = Clock::now();
    const auto elapsed_s = static_cast<float>(to_seconds(now - std::exchange(last, now)));
    steward_.tend(now, elapsed_s);
    frame(now, elapsed_s);
    if (const std::optional<ui::Wish> wish = std::exchange(desk_.wish, std::nullopt)) steward_.grant(*wish);
    tend_preferences();
    if (stats_signalled != 0) report_stats();
  }
  file_.save(desk_.preferences);
  steward_.finish();
  report_stats();
  if (exit_code_ != 0 && steward_.feed() != nullptr)
    fmt::print(stderr, "ironwake: quit before the server had shown a match\n");
  return exit_code_;
}

void App::frame(Time now, float elapsed_s) {
  const Preferences& chosen = desk_.preferences;
  Feed* feed = steward_.feed();
  Engagement* playing = engagement_of(feed);
  Feed* source = playing != nullptr ? feed : steward_.backdrop();
  Engagement* shown = engagement_of(source);
  const bool sought = playing != nullptr && feed->seeking();
  const bool loaded = shown != nullptr && display_->load(*shown->battle.briefing);
  const FramePlan plan = pacer_.begin_frame(now, {chosen.ui_hz, chosen.world_hz, chosen.render_scale});

  take_input(playing, elapsed_s);
  if (shown != nullptr && shown != playing) {
    shown->bridge.camera().set_distance(backdrop_distance_m);
    shown->bridge.camera().turn(backdrop_turn_rps * elapsed_s);
    shown->bridge.handle({}, chosen.keys, {false, false}, elapsed_s);
  }
  const Time world_start = Clock::now();
  if (shown == nullptr) {
    speakers_.hush();
  } else if (plan.world || loaded || sought || shown->battle.scene.ships.empty()) {
    draw_world(*source, now, plan.render_scale);
  }
  const Duration world_work = Clock::now() - world_start;

  draw_interface(playing, now, elapsed_s);
  if (feed != nullptr) feed->report(desk_.input.touched, now);
  display_->compose(shown != nullptr);
  pacer_.end_frame(Clock::now() - now, world_work);
  display_->swap(chosen.vsync);
  stats_.ui.count(now);
  // The frame before this one took the click.
  if (sought) stats_.seeks_ms.push_back(to_seconds(Clock::now() - last_frame_) * 1000);
  last_frame_ = now;

  if (loaded) pacer_.restart(Clock::now());
  if (playing != nullptr && steward_.asked) {
    stats_ = {.playable_after_s = to_seconds(Clock::now() - *steward_.asked)};
    steward_.asked.reset();
    exit_code_ = 0;
  }
}

void App::take_input(Engagement* playing, float elapsed_s) {
  Preferences& chosen = desk_.preferences;
  desk_.input = events_.next_frame(ui_scale());
  display_->gui().begin_frame(desk_.input, display_->size_px(), ui_scale(), elapsed_s);
  if (!desk_.rebinding && !ui::typing()) {
    const std::optional<Action> action = chosen.keys.action(desk_.input.pressed);
    if (action == Action::rates) chosen.show_rates = !chosen.show_rates;
    if (action == Action::fullscreen) chosen.fullscreen = !display_->fullscreen();
    if (chosen.fullscreen && action == Action::fullscreen) options_.size_px.reset();
  }
  if (playing != nullptr) {
    const Attention left = steward_.editing() ? Attention{false, !ui::mouse_on_panel()}
                                              : attention(desk_, steward_.feed()->memory);
    playing->bridge.handle(desk_.input, chosen.keys, left, elapsed_s);
  }
  display_->show_cursor(playing == nullptr || !playing->battle.helm || !playing->bridge.hovered());
}

void App::draw_world(Feed& feed, Time now, float render_scale) {
  Engagement& shown = *feed.engagement();
  const Preferences& chosen = desk_.preferences;
  Battle& battle = shown.battle;
  feed.advance(now);
  shown.bridge.frame_scene(ui::screen_box().size(), chosen.shake);
  battle.scene.team_colours = ui::team_colours(chosen.vision);
  for (WaterLine& line : battle.scene.lines) line.width_px *= ui_scale() * render_scale;
  if (const std::optional<LayerSet> drawn = display_->draw_world(battle.scene, render_scale, chosen))
    stats_.count_world(now, render_scale, *drawn, shown);

  Volumes volumes = chosen.volumes;
  volumes.battle *= feed.loudness;
  for (const Note& note : shown.soundtrack.listen(battle)) speakers_.play(note, volumes);
}

void App::draw_interface(Engagement* playing, Time now, float elapsed_s) {
  Feed* feed = steward_.feed();
  std::optional<ui::Hud> hud;
  if (playing != nullptr) {
    hud.emplace(
        ui::Hud{desk_, feed->memory, playing->battle, playing->bridge, display_->chart(), feed->vitals(now)});
    stats_.tell(hud->vitals, now);
  }
  steward_.draw(hud ? &*hud : nullptr, elapsed_s);

  const Volumes& volumes = desk_.preferences.volumes;
  if (ui::control_clicked()) speakers_.play({Cue::click, click_gain}, volumes);
  if (feed == nullptr) return;
  for (const Note& chime : std::exchange(feed->chimes, {})) speakers_.play(chime, volumes);
}

void App::tend_preferences() {
  if (!ui::editing()) file_.save(desk_.preferences);
  desk_.settings_note = file_.fault();
  if (wants_fullscreen() == display_->fullscreen()) return;
  if (!display_->fullscreen()) window_px_ = display_->size_px();
  display_.emplace(window_px_, wants_fullscreen(), model_folder(options_));
  events_ = {};
}

void App::report_stats() {
  stats_signalled = 0;
  if (!options_.stats_file.empty()) write_stats(options_.stats_file, stats_, engagement_of(steward_.feed()));
}

}  // namespace

int run_game(const LaunchOptions& options) {
  catch_signals();
  // SFML remarks on what is no fault, such as a missing audio device. Real faults are checked for and
  // explained.
  sf::err().rdbuf(nullptr);
  return App(options).run();
}

}  // namespace ironwake
