// The game as a whole, one frame at a time: its input, its screens, its picture and its sound.
#pragma once

#include "client/app/display.hpp"
#include "client/app/preferences_file.hpp"
#include "client/app/screen_flow.hpp"
#include "client/app/stats.hpp"
#include "client/audio/speakers.hpp"
#include "client/platform/platform.hpp"

namespace ironwake::client {

class App final : public Game {
 public:
  /// Throws InputError for a bad data folder or replay, and std::runtime_error when no window can be opened.
  App(Platform& platform, const LaunchOptions& options);

  std::optional<Time> frame() override;
  void handle_packets_until(Time deadline) override { flow_.wait_until(deadline); }
  void report_stats() override;
  int finish() override;

  ui::UiContext& context() { return context_; }
  ScreenFlow& flow() { return flow_; }

 private:
  void draw_frame(Time now, float elapsed_s);
  void take_input(MatchContext* playing, float elapsed_s);
  void advance_world(MatchSource& source, Time now, bool silent);
  void draw_world(MatchContext& shown, Time now, float render_scale);
  void draw_interface(MatchContext* playing, Time now, float elapsed_s);
  void present(Time now, bool with_world);
  void request_fullscreen(bool on);
  void follow_fullscreen(Time now);
  void save_preferences(Time now);
  [[nodiscard]] float ui_scale() const {
    return ui::interface_scale(display_.size_px(), context_.preferences.ui_scale);
  }

  Time start_ = Clock::now();
  LaunchOptions options_;
  ui::UiContext context_;
  ScreenFlow flow_;
  Display display_;  ///< After the screen flow, since bad input is told first.
  PreferencesFile file_;
  Speakers speakers_;
  InputQueue events_;
  Pacer pacer_;
  FrameStats stats_;
  Time last_frame_;                          ///< When it began.
  bool fullscreen_ = false;                  ///< What the window last was.
  bool fullscreen_choice_ = false;           ///< The preference, as it was last acted on.
  std::optional<Time> fullscreen_deadline_;  ///< While the desktop has yet to answer.
  Preferences proven_;                       ///< As they were when a whole frame was last drawn.
  Time next_save_retry_;
  int exit_code_ = 0;
};

}  // namespace ironwake::client
