// A window as Xlib knows it. Xlib's macros clash with many names, so only this folder's sources include it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <X11/Xlib.h>

namespace ironwake::client {

struct X11Window {
  ::Display* display = nullptr;
  ::Window id = 0;

  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display, name, False); }
  [[nodiscard]] X11Window root() const { return {display, XDefaultRootWindow(display)}; }

  /// Empty unless the window has that property, of that type. `Item` is char for text, and Atom for atoms.
  template <class Item>
  [[nodiscard]] std::vector<Item> property(Atom name, Atom type) const {
    constexpr long most_words = 16384;
    Atom found_type = 0;
    int item_bits = 0;
    unsigned long count = 0;
    unsigned long bytes_left = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(display, id, name, 0, most_words, False, type, &found_type, &item_bits, &count,
                       &bytes_left, &data);
    const std::unique_ptr<unsigned char, decltype(&XFree)> owned(data, XFree);
    if (found_type != type || item_bits != (sizeof(Item) == 1 ? 8 : 32)) return {};
    const std::span items(reinterpret_cast<const Item*>(data), count);
    return {items.begin(), items.end()};
  }
};

}  // namespace ironwake::client
