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
#include "client/audio/speakers.hpp"
#include "client/editor/editor.hpp"
#include "client/ui/menu.hpp"
#include "shared/core/input.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

using ui::Page;
using ui::Wish;

constexpr glm::ivec2 usual_window_px{1280, 720};
constexpr float backdrop_distance_m = 620;
constexpr float backdrop_turn_rps = 0.025F;
constexpr float backdrop_gain = 0.4F;
constexpr float click_gain = 0.15F;

volatile std::sig_atomic_t quit_signalled = 0;
volatile std::sig_atomic_t stats_signalled = 0;

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { quit_signalled = 1; });
  std::signal(SIGUSR1, [](int) { stats_signalled = 1; });
}

std::filesystem::path preferences_path() {
  const std::filesystem::path folder = config_folder();
  return folder.empty() ? folder : folder / "settings.toml";
}

class App {
 public:
  explicit App(const LaunchOptions& options);
  int run();

 private:
  void frame(Time now, float elapsed_s);
  void take_input(Engagement* playing, float elapsed_s);
  void draw_world(Engagement& shown, Time now, float render_scale);
  void draw_interface(Engagement* playing, Time now, float elapsed_s);
  void close_window();
  void open_editor();
  void read_missions();
  void grant(Wish wish);
  void tend_games(float elapsed_s);
  void tend_preferences();
  void complain(std::string title, std::string detail);
  void report_stats();
  [[nodiscard]] bool wants_fullscreen() const { return desk_.preferences.fullscreen && !options_.size_px; }
  [[nodiscard]] float ui_scale() const {
    return ui::interface_scale(display_->size_px(), desk_.preferences.ui_scale);
  }

  Time start_ = Clock::now();
  LaunchOptions options_;
  Rules rules_;
  std::vector<MissionHeading> missions_;
  PreferencesFile file_;
  ui::Desk desk_;
  Network network_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Game> backdrop_;
  std::optional<ui::TreeEditor> editor_;  ///< While it is open, `game_` is the match beside it.
  glm::ivec2 window_px_;
  std::optional<Display> display_;
  Speakers speakers_;
  InputQueue events_;
  Pacer pacer_;
  FrameStats stats_;
  std::optional<Time> asked_;  ///< When the player asked for a match that has yet to be drawn.
  int exit_code_ = 0;
  bool quitting_ = false;
};

App::App(const LaunchOptions& options)
    : options_(options),
      rules_(load_rules(options.data_dir)),
      file_(preferences_path()),
      desk_{.preferences = file_.saved()},
      window_px_(options.size_px.value_or(usual_window_px)) {
  if (!file_.fault().empty()) complain("The settings could not be read", file_.fault());
  read_missions();
  display_.emplace(window_px_, wants_fullscreen());
  if (const std::optional<Wish> wish = first_wish(options_)) {
    // Until that match is drawn, the command line has not been carried out.
    exit_code_ = exit_failure;
    grant(*wish);
    asked_ = start_;
    options_.server.reset();
    options_.mission.reset();
    options_.head_start_s = 0;
  }
}

int App::run() {
  const Time end = options_.quit_after_s ? start_ + from_seconds(*options_.quit_after_s) : Time::max();
  for (Time last = Clock::now(); !quitting_ && quit_signalled == 0 && last < end;) {
    network_.run_until(pacer_.next_frame());
    if (!display_->poll(events_)) close_window();
    const Time now = Clock::now();
    const auto elapsed_s = static_cast<float>(to_seconds(now - std::exchange(last, now)));
    tend_games(elapsed_s);
    frame(now, elapsed_s);
    if (const std::optional<Wish> wish = std::exchange(desk_.wish, std::nullopt)) grant(*wish);
    tend_preferences();
    if (stats_signalled != 0) report_stats();
  }
  file_.save(desk_.preferences);
  // A signal leaves no time to ask about unsaved trees.
  if (editor_ && !quitting_) editor_->workshop().rescue();
  report_stats();
  if (asked_ && exit_code_ != 0 && game_) fmt::print(stderr, "ironwake: quit before the server answered\n");
  return exit_code_;
}

void App::frame(Time now, float elapsed_s) {
  const Preferences& chosen = desk_.preferences;
  Engagement* playing = game_ ? game_->engagement() : nullptr;
  Engagement* shown = playing != nullptr || !backdrop_ ? playing : backdrop_->engagement();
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
  } else if (plan.world || loaded || shown->battle.scene.ships.empty()) {
    draw_world(*shown, now, plan.render_scale);
  }
  const Duration world_work = Clock::now() - world_start;

  draw_interface(playing, now, elapsed_s);
  if (game_) game_->report(desk_.input.touched, now);
  display_->compose(shown != nullptr);
  pacer_.end_frame(Clock::now() - now, world_work);
  display_->swap(chosen.vsync);
  stats_.ui.count(now);

  if (loaded) pacer_.restart(Clock::now());
  if (playing != nullptr && asked_) {
    stats_ = {.playable_after_s = to_seconds(Clock::now() - *asked_)};
    asked_.reset();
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
    const Attention left =
        editor_ ? Attention{false, !ui::mouse_on_panel()} : attention(desk_, game_->memory);
    playing->bridge.handle(desk_.input, chosen.keys, left, elapsed_s);
  }
  display_->show_cursor(playing == nullptr || !playing->battle.helm || !playing->bridge.hovered());
}

void App::draw_world(Engagement& shown, Time now, float render_scale) {
  const Preferences& chosen = desk_.preferences;
  Battle& battle = shown.battle;
  battle.advance(now);
  shown.bridge.frame_scene(ui::screen_box().size(), chosen.shake);
  battle.scene.team_colours = ui::team_colours(chosen.vision);
  for (WaterLine& line : battle.scene.lines) line.width_px *= ui_scale() * render_scale;
  if (const std::optional<LayerSet> drawn = display_->draw_world(battle.scene, render_scale, chosen))
    stats_.count_world(now, render_scale, *drawn, shown);

  Volumes volumes = chosen.volumes;
  if (backdrop_) volumes.battle *= backdrop_gain;
  for (const Note& note : shown.soundtrack.listen(battle)) speakers_.play(note, volumes);
}

void App::draw_interface(Engagement* playing, Time now, float elapsed_s) {
  std::optional<ui::Hud> hud;
  if (playing != nullptr) {
    hud.emplace(ui::Hud{desk_, game_->memory, playing->battle, playing->bridge, display_->chart(),
                        game_->vitals(now)});
    stats_.tell(hud->vitals, now);
  }
  if (desk_.problem) {
    problem_dialog(desk_);
  } else if (editor_) {
    editor_->draw(desk_, hud ? &*hud : nullptr, hud ? game_->session().insight() : std::nullopt, elapsed_s);
  } else if (hud) {
    draw_hud(*hud);
  } else if (game_) {
    connecting_dialog(desk_, game_->waiting_for());
  } else {
    main_menu(desk_, rules_, missions_);
  }

  const Volumes& volumes = desk_.preferences.volumes;
  if (ui::control_clicked()) speakers_.play({Cue::click, click_gain}, volumes);
  if (!game_) return;
  for (const Note& chime : std::exchange(game_->chimes, {})) speakers_.play(chime, volumes);
}

void App::close_window() {
  if (editor_) {
    editor_->quit(desk_);
  } else {
    quitting_ = true;
  }
}

/// Also gives an editor that is already open a new match.
void App::open_editor() {
  if (!editor_) editor_.emplace(tree_folder(options_), bots_vocabulary());
  editor_->forget_match();
  // The battle behind the menu is already under way.
  game_ = backdrop_ ? std::move(backdrop_) : launch_backdrop(network_, options_);
}

void App::read_missions() {
  try {
    missions_ = list_missions(data_in_use(options_));
  } catch (const InputError& error) {
    complain("A mission could not be read", error.what());
    missions_ = list_missions({});
  }
}

void App::grant(Wish wish) {
  if (wish == Wish::quit) {
    quitting_ = true;
  } else if (wish == Wish::leave) {
    if (game_ && game_->joined())
      desk_.page = game_->session().briefing()->mission.empty() ? Page::none : Page::missions;
    game_.reset();
    editor_.reset();
  } else if (wish == Wish::edit_trees) {
    open_editor();
  } else {
    if (wish == Wish::mission) desk_.preferences.patrol.offer_tutorial = false;
    asked_ = Clock::now();
    try {
      game_ = launch(network_, wish, desk_.preferences, options_);
    } catch (const std::runtime_error& error) {
      complain(wish == Wish::join ? "That is not an address" : "The match could not start", error.what());
    }
  }
}

void App::tend_games(float elapsed_s) {
  if (game_) {
    game_->listen(elapsed_s);
    const Session& session = game_->session();
    const std::optional<Outcome>& outcome = session.outcome();
    if (outcome && outcome->winner == Team::blue && !session.briefing()->mission.empty())
      desk_.preferences.patrol.win(session.briefing()->mission);
    if (const std::string failure = game_->failure(); editor_) {
      if (outcome || !failure.empty()) open_editor();
    } else if (!failure.empty()) {
      complain(game_->joined() ? "The match has ended" : "The server could not be joined", failure);
      grant(Wish::leave);
    } else if (game_->engagement() != nullptr && asked_) {
      backdrop_.reset();
      desk_.page = game_->memory.invitation ? Page::host : Page::none;
    }
  }
  if (backdrop_) {
    backdrop_->listen(elapsed_s);
    backdrop_->chimes.clear();
    const Engagement* behind = backdrop_->engagement();
    if (!backdrop_->failure().empty() || (behind != nullptr && behind->battle.outcome)) backdrop_.reset();
  }
  if (!game_ && !backdrop_) backdrop_ = launch_backdrop(network_, options_);
}

void App::tend_preferences() {
  if (!ui::editing()) file_.save(desk_.preferences);
  desk_.settings_note = file_.fault();
  if (wants_fullscreen() == display_->fullscreen()) return;
  if (!display_->fullscreen()) window_px_ = display_->size_px();
  display_.emplace(window_px_, wants_fullscreen());
  events_ = {};
}

void App::complain(std::string title, std::string detail) {
  fmt::print(stderr, "ironwake: {}\n", detail);
  desk_.problem = {std::move(title), std::move(detail)};
}

void App::report_stats() {
  stats_signalled = 0;
  if (!options_.stats_file.empty())
    write_stats(options_.stats_file, stats_, game_ ? game_->engagement() : nullptr);
}

}  // namespace

int run_game(const LaunchOptions& options) {
  catch_signals();
  const std::shared_ptr<void> connection = require_display();
  // SFML remarks on what is no fault, such as a missing audio device. Real faults are checked for and
  // explained.
  sf::err().rdbuf(nullptr);
  return App(options).run();
}

}  // namespace ironwake
