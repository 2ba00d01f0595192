// Copies and pastes by X11's messages, and never waits for the other program.
#pragma once

#include "client/input/input.hpp"
#include "client/platform/desktop/x11.hpp"
#include "shared/core/clock.hpp"

namespace ironwake::client {

class X11Clipboard {
 public:
  explicit X11Clipboard(X11Window window);

  void copy(std::string text);
  void request_paste();

  /// Gives what was copied to a program that pastes it.
  void serve(const XSelectionRequestEvent& request) const;

  /// Takes the answer to request_paste().
  void receive(const XSelectionEvent& answer, InputQueue& queue) const;

 private:
  X11Window window_;
  Atom clipboard_;
  Atom utf8_;
  std::string copied_;
  Time asked_;
};

}  // namespace ironwake::client
