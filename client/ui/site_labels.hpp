// Where the settlements' labels lie, for the marks that must keep off them.
#pragma once

#include "client/ui/hud.hpp"

namespace ironwake::ui {

/// Of those on the screen. `clear` is as for site_labels().
std::vector<Box> site_label_boxes(const Hud& hud, Box clear);

}  // namespace ironwake::ui
