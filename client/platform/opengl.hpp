// OpenGL's functions, and the first line of every shader. The game gets both only from here.
#pragma once

#include <epoxy/gl.h>

namespace ironwake::client {

inline constexpr const char* glsl_version = "#version 330 core";

}  // namespace ironwake::client
