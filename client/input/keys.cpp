#include "client/input/keys.hpp"

#include <algorithm>

#include <utf8proc.h>

namespace ironwake::client {
namespace {

// clang-format off
constexpr std::array<std::string_view, key_count> names{
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "[", "]", ";", ",", ".", "'", "/", "\\", "`", "=", "-", "<",
    "Esc", "Ctrl", "Shift", "Alt", "Super", "RCtrl", "RShift", "RAlt", "RSuper", "Menu",
    "Space", "Enter", "Back", "Tab", "PgUp", "PgDn", "End", "Home", "Ins", "Del",
    "Num+", "Num-", "Num*", "Num/", "Left", "Right", "Up", "Down",
    "Num0", "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13", "F14", "F15",
    "Pause"};
// clang-format on
static_assert(names.back() == "Pause" && names[index(Key::Escape)] == "Esc");

/// The fonts have these, and few other signs.
bool is_latin(char32_t character) { return character > U' ' && character <= U'\u024f'; }

std::string label_of(KeyCharacters typed, std::string_view us_name) {
  // A key is printed with its capital letter, or with its digit even if that needs Shift, as in France.
  const auto plain = static_cast<utf8proc_int32_t>(typed.plain);
  const auto shifted = static_cast<utf8proc_int32_t>(typed.shifted);
  const bool capital =
      utf8proc_category(plain) == UTF8PROC_CATEGORY_LL && utf8proc_category(shifted) == UTF8PROC_CATEGORY_LU;
  const utf8proc_int32_t printed = capital || (shifted >= '0' && shifted <= '9') ? shifted : plain;
  if (!is_latin(static_cast<char32_t>(printed))) return std::string(us_name);
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(printed, bytes.data())};
}

}  // namespace

std::span<const std::string_view> key_names() { return names; }

KeyboardLayout::KeyboardLayout(const Characters& characters) {
  // Keyboards for other scripts carry the US letters too, and a hint with a Russian letter that looks like P
  // would send the player to the wrong key.
  if (std::ranges::find(characters, U'a', &KeyCharacters::plain) == characters.end()) return;
  Keys keys{characters};
  for (std::size_t at = 0; at < character_key_count; ++at)
    keys.labels[at] = label_of(characters[at], names[at]);
  keys_ = std::make_shared<const Keys>(std::move(keys));
}

std::string_view KeyboardLayout::label(Key key) const {
  return keys_ && index(key) < character_key_count ? keys_->labels[index(key)] : names[index(key)];
}

Key KeyboardLayout::key_that_types(Key us_key) const {
  if (!keys_ || index(us_key) >= character_key_count) return us_key;
  const auto wanted = static_cast<char32_t>(utf8proc_tolower(names[index(us_key)][0]));
  const Characters& all = keys_->characters;
  const auto* found = std::ranges::find(all, wanted, &KeyCharacters::plain);
  if (found == all.end()) found = std::ranges::find(all, wanted, &KeyCharacters::shifted);
  return found == all.end() ? us_key : static_cast<Key>(found - all.begin());
}

}  // namespace ironwake::client
