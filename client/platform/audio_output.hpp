// What a platform gives the game to be heard through: voices, each of which plays one sound at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ironwake::client {

struct VoiceSettings {
  float gain = 1;
  float pan = 0;    ///< From -1 on the left to 1 on the right.
  float pitch = 1;  ///< The speed at which the samples are played.
};

/// It only adds its voices together. The game numbers the sounds and the voices, each from 0.
class AudioOutput {
 public:
  virtual ~AudioOutput() = default;

  /// `samples` are of one channel.
  virtual void load(std::size_t sound, std::span<const std::int16_t> samples, unsigned rate_hz) = 0;

  /// Starts a sound from its beginning, in place of what the voice was playing.
  virtual void play(std::size_t voice, std::size_t sound, bool looped, VoiceSettings settings) = 0;

  virtual void adjust(std::size_t voice, VoiceSettings settings) = 0;
  virtual void stop(std::size_t voice) = 0;
};

}  // namespace ironwake::client
