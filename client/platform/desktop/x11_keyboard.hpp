// Turns X11's key events into keys by their place, and into text. It also reads the layout.
#pragma once

#include <xkbcommon/xkbcommon-compose.h>

#include "client/input/input.hpp"
#include "client/platform/desktop/x11.hpp"

namespace ironwake::client {

class X11Keyboard {
 public:
  explicit X11Keyboard(::Display* display);

  /// Takes a key's event or a change of layout, and ignores any other.
  void handle(XEvent& event, InputQueue& queue);

  /// Drops an accent that is waiting for its letter.
  void cancel_dead_key();

  [[nodiscard]] const KeyboardLayout& layout() const { return layout_; }

 private:
  void read_layout();
  std::string text_of(xkb_keysym_t symbol);
  char32_t character_of(xkb_keysym_t symbol);

  ::Display* display_;
  int xkb_event_ = 0;
  std::array<Key, 256> keys_{};  ///< By X11's key code.
  KeyboardLayout layout_;
  std::unique_ptr<xkb_compose_state, decltype(&xkb_compose_state_unref)> compose_;  ///< May be null.
};

}  // namespace ironwake::client
