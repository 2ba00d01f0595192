// A watcher has no use for the keys that command ships, so a replay borrows them, however they are bound.
#pragma once

#include "client/input/actions.hpp"

namespace ironwake::client::ui::replay_key {

inline constexpr Action pause = Action::helm;
inline constexpr Action back = Action::special_1;
inline constexpr Action on = Action::special_2;
inline constexpr Action plans = Action::special_3;
inline constexpr Action slower = Action::patrol;
inline constexpr Action faster = Action::attack_move;
inline constexpr Action both = Action::ship_1;
inline constexpr Action blue = Action::ship_2;
inline constexpr Action red = Action::ship_3;

}  // namespace ironwake::client::ui::replay_key
