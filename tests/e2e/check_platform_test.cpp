// The check that keeps the game's code portable.
#include <gtest/gtest.h>

#include "tests/e2e/process.hpp"

namespace ironwake::client {
namespace {

int check_platform(const std::string& file, const std::string& line) {
  const Scratch client;
  client.write(file, line + '\n');
  return Process({IRONWAKE_SOURCE "/tests/check-platform", client.path()}).finish();
}

TEST(Layers, WhatDependsOnTheSystemIsAllowedOnlyInThePlatformsFolder) {
  for (const char* line :
       {"#include <SFML/Audio.hpp>", "#include <X11/Xlib.h>", "#include <SDL.h>", "#include <epoxy/gl.h>",
        "#include <unistd.h>", "#include \"unistd.h\"", "#include <csignal>", "#ifdef _WIN32",
        "#  if defined(__EMSCRIPTEN__)", "#include \"client/platform/desktop/window.hpp\"",
        "auto* home = std::getenv(\"HOME\");"}) {
    EXPECT_EQ(check_platform("ui/menu/page.cpp", line), 1) << line;
    EXPECT_EQ(check_platform("platform/desktop/page.cpp", line), 0) << line;
  }
  EXPECT_EQ(check_platform("ui/page.hpp", "#include <vector>\n#include \"client/platform/storage.hpp\""), 0);
}

}  // namespace
}  // namespace ironwake::client
