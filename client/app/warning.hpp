// Tells the player of a fault that stops nothing.
#pragma once

#include <fmt/core.h>

#include "client/ui/ui_context.hpp"

namespace ironwake::client {

/// Shows a banner, which leaves a battle in view, and prints the same words.
inline void warn(ui::UiContext& context, std::string title, std::string detail) {
  fmt::print(stderr, "ironwake: {}: {}\n", title, detail);
  context.warning = {std::move(title), std::move(detail)};
}

}  // namespace ironwake::client
