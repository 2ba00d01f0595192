// The seam between the interface's own types and Dear ImGui's, for the few files that call it directly.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include "client/match/camera.hpp"

namespace ironwake::client::ui {

inline ImVec2 im(Point point) { return {point.x, point.y}; }
inline Point point_of(ImVec2 vector) { return {vector.x, vector.y}; }

/// The open panel's draw list or, when none is open, the one behind all panels.
ImDrawList& canvas();

}  // namespace ironwake::client::ui
