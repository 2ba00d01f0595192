// Where the panels of a match lie on a screen of a given size.
#pragma once

#include "client/ui/widgets/draw.hpp"

namespace ironwake::client::ui {

inline constexpr float tool_size = 32;
inline constexpr float tool_gap = 3;
inline constexpr float end_screen_width = 640;

/// On a screen no smaller than `smallest_screen`, none of these overlap.
struct HudLayout {
  Box tools;
  Box rates;       ///< Of no height while the rates are hidden.
  Box objectives;  ///< Of no height outside a mission.
  Box chat;
  Box minimap;  ///< With its row of buttons.
  Box status;
  Box middle;  ///< For the alerts, the charts and dialogue.
  Box hint;
  Box cards;
  Box feed;
  Box inbox;
  Box recap;
  Box orders;
};

HudLayout hud_layout(Point screen, bool with_rates, bool with_objectives);

/// The room for chat beside the end screen.
Box end_chat_box(Point screen);

}  // namespace ironwake::client::ui
