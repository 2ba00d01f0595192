// Everything that a key can do, and which key does it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "client/input/keys.hpp"

namespace ironwake::client {

enum class Action : std::uint8_t {
  ahead,
  astern,
  port,
  starboard,
  turn_left,
  turn_right,
  zoom_in,
  zoom_out,
  centre,
  helm,

  ship_1,
  ship_2,
  ship_3,
  all_ships,
  special_1,
  special_2,
  special_3,

  attack_move,
  patrol,
  follow,
  orbit,
  evade,
  stop,
  hold_fire,
  scan,
  ping_attack,
  ping_defend,

  chart,
  warp,
  scoreboard,
  fleet,
  chat,
  pause,
  help,
  rates,
  fullscreen,
};
inline constexpr std::size_t action_count = index(Action::fullscreen) + 1;
inline constexpr std::array ship_actions{Action::ship_1, Action::ship_2, Action::ship_3};
inline constexpr std::array special_actions{Action::special_1, Action::special_2, Action::special_3};

struct ActionInfo {
  Action action;
  std::string_view id;  ///< Its key in the settings file.
  std::string_view label;
  Key qwerty;
  std::string_view hint;  ///< For the tooltip of its button.
};

std::span<const ActionInfo, action_count> all_actions();
inline const ActionInfo& about(Action action) { return all_actions()[index(action)]; }

/// Escape, Shift and the arrows mean the same on every keyboard, and keep their jobs.
bool is_bindable(Key key);

/// Every action has one key, and no key has two actions.
class Bindings {
 public:
  Bindings();

  [[nodiscard]] Key key(Action action) const { return keys_[index(action)]; }
  [[nodiscard]] std::optional<Action> action(Key key) const;

  /// An action that had this key gets the old one in exchange.
  void bind(Action action, Key key);

  /// What is printed on the action's key, in the layout last set.
  [[nodiscard]] std::string_view key_name(Action action) const { return layout_.label(key(action)); }
  void set_layout(const KeyboardLayout& layout) { layout_ = layout; }

  /// The layout is no choice of the player's, and does not count.
  friend bool operator==(const Bindings& a, const Bindings& b) { return a.keys_ == b.keys_; }

 private:
  std::array<Key, action_count> keys_{};
  KeyboardLayout layout_;
};

}  // namespace ironwake::client
