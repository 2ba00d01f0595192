#include "client/platform/desktop/x11_clipboard.hpp"

#include <X11/Xatom.h>

namespace ironwake::client {
namespace {

/// After this the player is likely to be typing something else.
constexpr Duration paste_patience = std::chrono::seconds(3);

}  // namespace

X11Clipboard::X11Clipboard(X11Window window)
    : window_(window), clipboard_(window.atom("CLIPBOARD")), utf8_(window.atom("UTF8_STRING")) {}

void X11Clipboard::copy(std::string text) {
  copied_ = std::move(text);
  XSetSelectionOwner(window_.display, clipboard_, window_.id, CurrentTime);
}

void X11Clipboard::request_paste() {
  asked_ = Clock::now();
  XConvertSelection(window_.display, clipboard_, utf8_, clipboard_, window_.id, CurrentTime);
}

void X11Clipboard::serve(const XSelectionRequestEvent& request) const {
  const std::array offered{window_.atom("TARGETS"), utf8_, Atom{XA_STRING}};
  Atom property = request.property != None ? request.property : request.target;
  const auto put = [&](Atom type, int item_bits, const auto& items) {
    XChangeProperty(window_.display, request.requestor, property, type, item_bits, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(items.data()), static_cast<int>(items.size()));
  };
  if (request.target == offered[0]) {
    put(XA_ATOM, 32, offered);
  } else if (request.target == utf8_ || request.target == XA_STRING) {
    put(request.target, 8, copied_);
  } else {
    property = None;
  }
  XEvent answer{.xselection = {.type = SelectionNotify,
                               .requestor = request.requestor,
                               .selection = request.selection,
                               .target = request.target,
                               .property = property,
                               .time = request.time}};
  XSendEvent(window_.display, request.requestor, False, NoEventMask, &answer);
}

void X11Clipboard::receive(const XSelectionEvent& answer, InputQueue& queue) const {
  if (answer.property == None) return;
  const std::vector<char> text = window_.property<char>(answer.property, utf8_);
  XDeleteProperty(window_.display, window_.id, answer.property);
  if (Clock::now() - asked_ < paste_patience) queue.push(TextEvent{{text.begin(), text.end()}, true});
}

}  // namespace ironwake::client
