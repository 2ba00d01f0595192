// Plays notes. With no audio device it plays nothing, and that is not an error.
#pragma once

#include <memory>

#include "client/audio/soundtrack.hpp"
#include "client/audio/volumes.hpp"

namespace ironwake::client {

class Speakers {
 public:
  Speakers();
  ~Speakers();
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;

  /// Starts a sound, or sets the level of a loop. The more of the battle is sounding, the softer each new
  /// sound of it is, so that the mix does not clip. When every voice is busy, the quietest gives way.
  void play(const Note& note, const Volumes& volumes);

  /// Silences the loops.
  void hush();

 private:
  struct Voices;
  std::unique_ptr<Voices> voices_;  ///< Null when there is no device.
};

}  // namespace ironwake::client
