// A game in the test's own process, since no other program can play a gamepad's part. It draws no world.
#pragma once

#include <utility>

#include "client/app/display.hpp"
#include "client/app/steward.hpp"
#include "tests/e2e/process.hpp"

namespace ironwake {

class PadPlayer {
 public:
  PadPlayer(const std::vector<std::string>& environment, const LaunchOptions& options) {
    adopt_environment(environment);
    steward.emplace(options, desk);
    display.emplace(ui::smallest_screen, "");
    send(FocusEvent{true});
  }

  void press(PadButton button) {
    for (const bool down : {true, false}) send(PadButtonEvent{button, down});
  }

  void tap(PadButton button, int times) {
    for (int count = 0; count < times; ++count) press(button);
  }

  /// The focus takes a few frames to settle on a new page.
  void send(const InputEvent& event) {
    events_.push(event);
    for (int frames = 0; frames < 4; ++frames) frame();
  }

  /// Plays until there is a battle of which that is true.
  bool until(const std::function<bool(const Battle&)>& holds) {
    const bool held = eventually([&] {
      frame();
      return playing() != nullptr && holds(playing()->battle);
    });
    send(FocusEvent{true});
    return held;
  }

  Engagement* playing() { return steward->feed() != nullptr ? steward->feed()->engagement() : nullptr; }

  ui::Desk desk;
  std::optional<Steward> steward;
  std::optional<Display> display;

 private:
  void frame() {
    constexpr float frame_s = 0.02F;
    steward->wait_until(Clock::now() + std::chrono::milliseconds(1));
    steward->tend(Clock::now(), frame_s);
    desk.input = events_.next_frame(1);
    display->gui().begin_frame(desk.input, ui::smallest_screen, 1, frame_s);
    std::optional<ui::Hud> hud;
    Feed* feed = steward->feed();
    if (Engagement* match = playing()) {
      steward->asked.reset();
      feed->advance(Clock::now());
      if (!chart_) chart_.emplace(match->battle.sea());
      match->bridge.handle(desk.input, desk.preferences.keys, attention(desk, feed->memory), tick_s);
      hud.emplace(ui::Hud{desk, feed->memory, match->battle, match->bridge, *chart_});
    }
    steward->draw(hud ? &*hud : nullptr, frame_s);
    if (feed != nullptr) feed->report(true, Clock::now());
    display->gui().discard_frame();
    if (const auto wish = std::exchange(desk.wish, std::nullopt)) steward->grant(*wish);
  }

  InputQueue events_;
  std::optional<ui::ChartPicture> chart_;
};

}  // namespace ironwake
