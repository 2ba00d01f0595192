// Reads the key bindings of settings format 1, which named each key by what it types and not by its place.
#pragma once

#include "client/input/actions.hpp"

namespace ironwake::client {

/// `stored` holds the file's names as if they were places. `layout` is that of the player's keyboard.
Bindings bindings_from_format_1(const Bindings& stored, const KeyboardLayout& layout);

}  // namespace ironwake::client
