// The seam between the game and the system that it runs on. One folder beside this file implements it, and
// storage.hpp, for each kind of system. The platform owns the loop, and calls the game once for each frame.
#pragma once

#include <functional>
#include <memory>

#include "client/platform/audio_output.hpp"
#include "client/platform/game_window.hpp"

namespace ironwake::client {

/// The devices that the game opens. It must outlive them.
class Platform {
 public:
  virtual ~Platform() = default;

  /// Makes an OpenGL context current. Throws std::runtime_error, in words for the player.
  virtual std::unique_ptr<GameWindow> open_window(glm::ivec2 size_px) = 0;

  /// Null when there is no device, which is not an error.
  virtual std::unique_ptr<AudioOutput> open_audio() = 0;
};

/// What a platform calls.
class Game {
 public:
  virtual ~Game() = default;

  /// Takes the input, and draws one frame. Returns when it would like the next, or nothing once it has quit.
  virtual std::optional<Time> frame() = 0;

  /// Call it between frames. It handles packets as they come, and returns at the deadline. A platform that
  /// must not block gives the present time.
  virtual void handle_packets_until(Time deadline) = 0;

  /// Writes the file that --stats names, if any.
  virtual void report_stats() = 0;

  /// Call it after the last frame, whoever ended the game. Saves what is unsaved, and returns the exit code.
  virtual int finish() = 0;
};

/// Makes the game, and runs it until the player or the system ends it. Returns the exit code.
int run_game(const std::function<std::unique_ptr<Game>(Platform&)>& make_game);

/// The most memory that the program has used so far.
double peak_memory_mb();

}  // namespace ironwake::client
