#include "client/platform/desktop/x11_keyboard.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>

namespace ironwake::client {
namespace {

// clang-format off
/// By Key: XKB's names for the places of the keys that type characters.
constexpr std::array<std::string_view, character_key_count> places{
    "AC01", "AB05", "AB03", "AC03", "AD03", "AC04", "AC05", "AC06", "AD08", "AC07", "AC08", "AC09", "AB07",
    "AB06", "AD09", "AD10", "AD01", "AD04", "AC02", "AD05", "AD07", "AB04", "AD02", "AB02", "AD06", "AB01",
    "AE10", "AE01", "AE02", "AE03", "AE04", "AE05", "AE06", "AE07", "AE08", "AE09",
    "AD11", "AD12", "AC10", "AB08", "AB09", "AC11", "AB10", "BKSL", "TLDE", "AE12", "AE11", "LSGT"};

/// The other keys, in the order of Key. They go by their job, so that a Caps Lock made into Esc is Esc.
constexpr std::array<KeySym, key_count - character_key_count> jobs{
    XK_Escape, XK_Control_L, XK_Shift_L, XK_Alt_L, XK_Super_L, XK_Control_R, XK_Shift_R, XK_Alt_R, XK_Super_R,
    XK_Menu, XK_space, XK_Return, XK_BackSpace, XK_Tab, XK_Prior, XK_Next, XK_End, XK_Home, XK_Insert,
    XK_Delete, XK_KP_Add, XK_KP_Subtract, XK_KP_Multiply, XK_KP_Divide, XK_Left, XK_Right, XK_Up, XK_Down,
    XK_KP_Insert, XK_KP_End, XK_KP_Down, XK_KP_Next, XK_KP_Left, XK_KP_Begin, XK_KP_Right, XK_KP_Home,
    XK_KP_Up, XK_KP_Prior, XK_F1, XK_F2, XK_F3, XK_F4, XK_F5, XK_F6, XK_F7, XK_F8, XK_F9, XK_F10, XK_F11,
    XK_F12, XK_F13, XK_F14, XK_F15, XK_Pause};
// clang-format on
static_assert(places.back() == "LSGT" && jobs.back() == XK_Pause);

Key key_of(std::string_view place, KeySym symbol) {
  const auto* job = std::ranges::find(jobs, symbol == XK_KP_Enter ? XK_Return : symbol);
  if (job != jobs.end()) return static_cast<Key>(job - jobs.begin() + std::ssize(places));
  const auto* found = std::ranges::find(places, place);
  return found != places.end() ? static_cast<Key>(found - places.begin()) : Key::Unknown;
}

/// Dead keys are composed by xkbcommon, since Xlib would need setlocale(), which changes the whole program.
xkb_compose_state* new_compose_state() {
  const std::unique_ptr<xkb_context, decltype(&xkb_context_unref)> context(
      xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES), xkb_context_unref);
  xkb_context_set_log_level(context.get(), XKB_LOG_LEVEL_CRITICAL);
  // A language may have sequences of its own. The last has those of nearly all, and only UTF-8 will do.
  for (const char* locale : std::array<const char*, 4>{std::getenv("LC_ALL"), std::getenv("LC_CTYPE"),
                                                       std::getenv("LANG"), "en_US.UTF-8"}) {
    if (locale == nullptr || !std::string_view(locale).ends_with('8')) continue;
    const std::unique_ptr<xkb_compose_table, decltype(&xkb_compose_table_unref)> table(
        xkb_compose_table_new_from_locale(context.get(), locale, XKB_COMPOSE_COMPILE_NO_FLAGS),
        xkb_compose_table_unref);
    if (table) return xkb_compose_state_new(table.get(), XKB_COMPOSE_STATE_NO_FLAGS);
  }
  return nullptr;
}

xkb_keysym_t symbol_at(XkbDescPtr map, int code, int group, int level) {
  const int groups = XkbKeyNumGroups(map, code);
  if (groups == 0 || level >= XkbKeyGroupWidth(map, code, group % groups)) return NoSymbol;
  return static_cast<xkb_keysym_t>(XkbKeySymEntry(map, code, level, group % groups));
}

/// Someone who switches between a Latin layout and another has the Latin letters on their keys, and should
/// see the same hints in both.
int group_for_labels(XkbDescPtr map, int active) {
  for (const int group : {active, 0, 1, 2, 3}) {
    for (int code = map->min_key_code; code <= map->max_key_code; ++code) {
      if (symbol_at(map, code, group, 0) == XK_a) return group;
    }
  }
  return active;
}

}  // namespace

X11Keyboard::X11Keyboard(::Display* display)
    : display_(display), compose_(new_compose_state(), xkb_compose_state_unref) {
  if (XkbQueryExtension(display, nullptr, &xkb_event_, nullptr, nullptr, nullptr) == False)
    throw std::runtime_error("the display lacks the XKEYBOARD extension, so its keyboard cannot be read.");
  // Otherwise a key that is held would seem to be let go before each repeat.
  XkbSetDetectableAutoRepeat(display, True, nullptr);
  constexpr unsigned changes = XkbNewKeyboardNotifyMask | XkbMapNotifyMask;
  XkbSelectEvents(display, XkbUseCoreKbd, changes, changes);
  XkbSelectEventDetails(display, XkbUseCoreKbd, XkbStateNotify, XkbGroupStateMask, XkbGroupStateMask);
  keys_.fill(Key::Unknown);
  read_layout();
}

void X11Keyboard::handle(XEvent& event, InputQueue& queue) {
  if (event.type == xkb_event_) {
    auto& change = reinterpret_cast<XkbEvent&>(event);
    if (change.any.xkb_type == XkbMapNotify) XkbRefreshKeyboardMapping(&change.map);
    read_layout();
    queue.push(LayoutEvent{layout_});
  }
  if (event.type != KeyPress && event.type != KeyRelease) return;
  queue.push(KeyEvent{keys_[event.xkey.keycode % keys_.size()], event.type == KeyPress});
  if (event.type == KeyRelease || (event.xkey.state & ControlMask) != 0) return;
  KeySym symbol = NoSymbol;
  XLookupString(&event.xkey, nullptr, 0, &symbol, nullptr);
  if (std::string text = text_of(static_cast<xkb_keysym_t>(symbol)); !text.empty())
    queue.push(TextEvent{std::move(text)});
}

void X11Keyboard::cancel_dead_key() {
  if (compose_) xkb_compose_state_reset(compose_.get());
}

void X11Keyboard::read_layout() {
  const auto release = [](XkbDescPtr map) { XkbFreeKeyboard(map, 0, True); };
  const std::unique_ptr<XkbDescRec, decltype(release)> map(
      XkbGetMap(display_, XkbKeyTypesMask | XkbKeySymsMask, XkbUseCoreKbd), release);
  if (!map || XkbGetNames(display_, XkbKeyNamesMask, map.get()) != Success) return;
  XkbStateRec state{};
  XkbGetState(display_, XkbUseCoreKbd, &state);
  const int group = group_for_labels(map.get(), state.group);
  KeyboardLayout::Characters characters{};
  for (int code = map->min_key_code; code <= map->max_key_code; ++code) {
    const char* place = map->names->keys[code].name;
    const Key key = key_of({place, strnlen(place, XkbKeyNameLength)}, symbol_at(map.get(), code, 0, 0));
    keys_[static_cast<std::size_t>(code)] = key;
    if (index(key) >= character_key_count) continue;
    characters[index(key)] = {character_of(symbol_at(map.get(), code, group, 0)),
                              character_of(symbol_at(map.get(), code, group, 1))};
  }
  layout_ = KeyboardLayout(characters);
}

std::string X11Keyboard::text_of(xkb_keysym_t symbol) {
  std::array<char, 64> text{};
  xkb_compose_status status = XKB_COMPOSE_NOTHING;
  if (compose_) {
    if (xkb_compose_state_feed(compose_.get(), symbol) == XKB_COMPOSE_FEED_IGNORED) return {};
    status = xkb_compose_state_get_status(compose_.get());
  }
  if (status == XKB_COMPOSE_COMPOSED) {
    xkb_compose_state_get_utf8(compose_.get(), text.data(), text.size());
  } else if (status != XKB_COMPOSE_COMPOSING) {
    xkb_keysym_to_utf8(symbol, text.data(), text.size());
  }
  const bool control = (text[0] >= 0 && text[0] < ' ') || text[0] == '\x7f';
  return control ? "" : text.data();
}

/// A dead key is printed with the accent that it types when pressed twice.
char32_t X11Keyboard::character_of(xkb_keysym_t symbol) {
  if (const char32_t character = xkb_keysym_to_utf32(symbol); character != 0 || !compose_) return character;
  // The player may be between a dead key and its letter, so this has a state of its own.
  const decltype(compose_) trial(
      xkb_compose_state_new(xkb_compose_state_get_compose_table(compose_.get()), XKB_COMPOSE_STATE_NO_FLAGS),
      xkb_compose_state_unref);
  xkb_compose_state_feed(trial.get(), symbol);
  xkb_compose_state_feed(trial.get(), symbol);
  return xkb_keysym_to_utf32(xkb_compose_state_get_one_sym(trial.get()));
}

}  // namespace ironwake::client
