// Dear ImGui's context, fed from Input and drawn with OpenGL at the interface's scale.
#pragma once

#include "client/input/input.hpp"

namespace ironwake::client::ui {

/// The least room, in the interface's units, that every panel is laid out for.
inline constexpr glm::ivec2 smallest_screen{1024, 600};

/// Pixels to a unit: `wanted`, or what suits the window when that is 0, but never so many that panels
/// collide.
float interface_scale(glm::ivec2 window_px, float wanted);

/// What the panels have asked of the clipboard. A paste is answered later, by a TextEvent.
struct ClipboardRequests {
  std::optional<std::string> copy;
  bool paste = false;
};

/// Needs a current OpenGL context for its whole life. There is one at a time.
class Gui {
 public:
  Gui();
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void begin_frame(const Input& input, glm::ivec2 window_px, float scale, float elapsed_s);

  /// Draws what the panels made since begin_frame().
  void end_frame();

  /// Ends the frame without drawing it.
  void discard_frame();

  ClipboardRequests take_clipboard_requests();

 private:
  float scale_ = 0;
  ClipboardRequests clipboard_;
};

/// Whether the mouse is on a panel, or is dragging something that began on one.
bool mouse_on_panel();

/// Whether a text field has the keyboard.
bool typing();

/// Whether a widget is being dragged or typed in.
bool editing();

}  // namespace ironwake::client::ui
