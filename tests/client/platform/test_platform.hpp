// A platform for tests, with no window system and no audio device. Its input is whatever the test queues.
#pragma once

#include <set>

#include "client/platform/platform.hpp"

namespace ironwake::client {

/// Makes an OpenGL 3.3 context current that draws into memory, in place of the last one's picture.
void draw_offscreen(glm::ivec2 size_px);

class TestPlatform final : public Platform {
 public:
  struct Played {
    std::size_t voice = 0;
    std::size_t sound = 0;
    VoiceSettings settings;
  };

  std::unique_ptr<GameWindow> open_window(glm::ivec2 size_px) override;
  std::unique_ptr<AudioOutput> open_audio() override;

  // What the test sets.
  std::vector<InputEvent> events;  ///< For the next frame.
  bool close_asked = false;
  WindowState window;
  std::string clipboard;

  // What the game has done.
  int frames_shown = 0;
  std::vector<Played> played;  ///< Apart from loops.
  std::set<std::size_t> looping_voices;
};

}  // namespace ironwake::client
