// The whole game on the test platform, in a home of its own, as a player works it.
#pragma once

#include "client/app/app.hpp"
#include "client/platform/storage.hpp"
#include "tests/client/platform/test_platform.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {

class TestGame {
 public:
  explicit TestGame(LaunchOptions options = {}) {
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
      setenv(folder, home.path().c_str(), 1);
    write_file(config_folder() / "settings.toml",
               "[display]\nworld_hz = 10\nrender_scale = 0.25\ndetail = 'low'\n");
    options.size_px = ui::smallest_screen;
    app.emplace(platform, options);
  }

  void frame() {
    app->handle_packets_until(due.value());
    due = app->frame();
  }

  /// The focus takes a few frames to settle on a new page.
  void settle() {
    for (int frames = 0; frames < 6; ++frames) frame();
  }

  void send(std::vector<InputEvent> events) {
    if (platform.frames_shown == 0) settle();
    platform.events = std::move(events);
    settle();
  }

  // Each is let go at once, so that it does not repeat however slow the frames are.
  void press(Key key) { send({KeyEvent{key, true}, KeyEvent{key, false}}); }
  void press(PadButton button, int times = 1) {
    for (int count = 0; count < times; ++count)
      send({PadButtonEvent{button, true}, PadButtonEvent{button, false}});
  }
  void click(Point at_px) {
    send({MouseButtonEvent{MouseButton::Left, true, at_px},
          MouseButtonEvent{MouseButton::Left, false, at_px}});
  }

  /// Plays until that is true. Returns false if it takes so long that even a loaded machine is no excuse.
  bool until(const std::function<bool()>& holds) {
    constexpr Duration patience = std::chrono::seconds(90);
    for (const Time end = Clock::now() + patience; !holds(); frame()) {
      if (Clock::now() > end) return false;
    }
    settle();
    return true;
  }

  /// Plays until there is a battle of which that is true.
  bool until(const std::function<bool(const ClientMatch&)>& holds) {
    return until([&] { return playing() != nullptr && holds(playing()->match); });
  }

  ui::UiContext& context() { return app->context(); }
  MatchSource* source() { return app->flow().source(); }
  MatchContext* playing() { return source() != nullptr ? source()->match_context() : nullptr; }

  Scratch home;
  TestPlatform platform;
  std::optional<App> app;
  std::optional<Time> due = Clock::now();  ///< The next frame. None once the game has quit.
};

}  // namespace ironwake::client
