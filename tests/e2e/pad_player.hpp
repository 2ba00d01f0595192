// A game in the test's own process, since no other program can play a gamepad's part. It draws no world.
#pragma once

#include <utility>

#include "client/app/display.hpp"
#include "client/app/screen_flow.hpp"
#include "tests/e2e/process.hpp"

namespace ironwake::client {

class PadPlayer {
 public:
  PadPlayer(const std::vector<std::string>& environment, const LaunchOptions& options) {
    adopt_environment(environment);
    flow.emplace(options, context);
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
  bool until(const std::function<bool(const ClientMatch&)>& holds) {
    const bool held = eventually([&] {
      frame();
      return playing() != nullptr && holds(playing()->match);
    });
    send(FocusEvent{true});
    return held;
  }

  MatchContext* playing() { return flow->source() != nullptr ? flow->source()->match_context() : nullptr; }

  ui::UiContext context;
  std::optional<ScreenFlow> flow;
  std::optional<Display> display;

 private:
  void frame() {
    constexpr float frame_s = 0.02F;
    flow->wait_until(Clock::now() + std::chrono::milliseconds(1));
    flow->update(Clock::now(), frame_s);
    context.input = events_.next_frame(1);
    display->gui().begin_frame(context.input, ui::smallest_screen, 1, frame_s);
    std::optional<ui::Hud> hud;
    MatchSource* source = flow->source();
    if (MatchContext* match = playing()) {
      flow->asked.reset();
      source->advance(Clock::now());
      if (!chart_) chart_.emplace(match->match.map());
      match->battle_input.handle(context.input, context.preferences.keys, unclaimed(context, source->memory),
                                 tick_s);
      hud.emplace(ui::Hud{context, source->memory, match->match, match->battle_input, *chart_});
    }
    flow->draw(hud ? &*hud : nullptr, frame_s);
    if (source != nullptr) source->report(true, Clock::now());
    display->gui().discard_frame();
    if (const auto command = std::exchange(context.command, std::nullopt)) flow->execute(*command);
  }

  InputQueue events_;
  std::optional<ui::ChartPicture> chart_;
};

}  // namespace ironwake::client
