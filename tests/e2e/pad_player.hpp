// A game in the test's own process, since no other program can play a gamepad's part. It draws no world.
#pragma once

#include <utility>

#include <epoxy/gl.h>

#include "client/app/display.hpp"
#include "client/app/steward.hpp"
#include "tests/e2e/process.hpp"

namespace ironwake {

class PadPlayer {
 public:
  PadPlayer(const std::vector<std::string>& environment, const LaunchOptions& options) {
    for (const std::string& pair : environment)
      setenv(pair.substr(0, pair.find('=')).c_str(), pair.substr(pair.find('=') + 1).c_str(), 1);
    steward.emplace(options, desk);
    display.emplace(ui::smallest_screen, false, "");
    send({sf::Event::GainedFocus});
  }

  void press(PadButton button) {
    sf::Event event{sf::Event::JoystickButtonPressed};
    event.joystickButton = {0, static_cast<unsigned>(button)};
    send(event);
  }

  /// Taps the D-pad or a stick that many times: right or down, or the other way for a negative number.
  void tap(sf::Joystick::Axis axis, int times) {
    for (int step = 0; step < 2 * std::abs(times); ++step) {
      sf::Event event{sf::Event::JoystickMoved};
      event.joystickMove = {0, axis, step % 2 == 0 ? std::copysign(100.0F, static_cast<float>(times)) : 0};
      send(event);
    }
  }

  /// The focus takes a few frames to settle on a new page.
  void send(const sf::Event& event) {
    events_.push(event);
    for (int frames = 0; frames < 4; ++frames) frame();
  }

  /// Plays until there is a battle of which that is true.
  bool until(const std::function<bool(const Battle&)>& holds) {
    const bool held = eventually([&] {
      frame();
      return playing() != nullptr && holds(playing()->battle);
    });
    send({sf::Event::GainedFocus});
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
    // Drawing the panels in software would be most of the test's work.
    glEnable(GL_RASTERIZER_DISCARD);
    display->gui().end_frame();
    if (const auto wish = std::exchange(desk.wish, std::nullopt)) steward->grant(*wish);
  }

  InputQueue events_;
  std::optional<ui::ChartPicture> chart_;
};

}  // namespace ironwake
