// Gives notes to a platform's voices, and sets how loud each is. With no audio device it plays nothing.
#pragma once

#include <bitset>
#include <memory>

#include "client/audio/soundtrack.hpp"
#include "client/audio/volumes.hpp"
#include "client/platform/audio_output.hpp"
#include "shared/core/clock.hpp"

namespace ironwake::client {

class Speakers {
 public:
  /// `output` may be null.
  explicit Speakers(std::unique_ptr<AudioOutput> output);

  /// Starts a sound, or sets the level of a loop. The more of the battle is sounding, the softer each new
  /// sound of it is, so that the mix does not clip. When every voice is busy, the quietest gives way.
  void play(const Note& note, const Volumes& volumes, Time now);

  /// Silences the loops.
  void hush();

 private:
  /// What a voice last began, which is not a loop.
  struct Voice {
    float gain = 0;  ///< Before the player's volumes.
    bool alert = false;
    Time began;
    float length_s = 0;

    [[nodiscard]] float age_s(Time now) const { return static_cast<float>(to_seconds(now - began)); }

    /// About how loud it still is.
    [[nodiscard]] float loudness(Time now) const {
      return age_s(now) < length_s ? gain * square(1 - age_s(now) / length_s) : 0;
    }
  };

  void play_loop(Cue cue, VoiceSettings settings);

  /// The gain at which one more sound would fill the battle's range.
  [[nodiscard]] float headroom(Time now) const;

  std::unique_ptr<AudioOutput> output_;
  std::array<float, cue_count> lengths_s_{};
  std::array<Voice, 24> voices_{};  ///< Each loop has a voice of its own, numbered after these.
  std::bitset<cue_count - index(Cue::sea)> loops_playing_;
};

}  // namespace ironwake::client
