// The keys of a keyboard by their place, and what the player's layout prints on them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "shared/core/ids.hpp"

namespace ironwake::client {

/// A place on the keyboard, named for what a US keyboard has there.
// clang-format off
enum class Key : std::uint8_t {
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
  LBracket, RBracket, Semicolon, Comma, Period, Quote, Slash, Backslash, Tilde, Equal, Hyphen,
  IsoExtra,  ///< Beside the left Shift. A US keyboard lacks it.

  Escape, LControl, LShift, LAlt, LSystem, RControl, RShift, RAlt, RSystem, Menu,
  Space, Enter, Backspace, Tab, PageUp, PageDown, End, Home, Insert, Delete,
  Add, Subtract, Multiply, Divide, Left, Right, Up, Down,
  Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
  F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15,
  Pause,
  Unknown,
};
// clang-format on
inline constexpr std::size_t key_count = index(Key::Unknown);

/// The keys that come first type characters, and differ between layouts.
inline constexpr std::size_t character_key_count = index(Key::IsoExtra) + 1;

/// By Key: the names on a US keyboard, which are also those in the settings file.
std::span<const std::string_view> key_names();

/// What a key types, or 0 for nothing.
struct KeyCharacters {
  char32_t plain = 0;
  char32_t shifted = 0;
};

/// Cheap to copy.
class KeyboardLayout {
 public:
  using Characters = std::array<KeyCharacters, character_key_count>;

  /// The US layout.
  KeyboardLayout() = default;
  explicit KeyboardLayout(const Characters& characters);

  /// A name by which the player can find the key. It lives as long as any copy of this layout.
  [[nodiscard]] std::string_view label(Key key) const;

  /// The key that types what `us_key` types in the US layout, or `us_key` itself if none does.
  [[nodiscard]] Key key_that_types(Key us_key) const;

 private:
  struct Keys {
    Characters characters;
    std::array<std::string, character_key_count> labels;
  };
  std::shared_ptr<const Keys> keys_;
};

}  // namespace ironwake::client
