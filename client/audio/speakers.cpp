#include "client/audio/speakers.hpp"

#include <span>

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <fcntl.h>
#include <unistd.h>

namespace ironwake::client {
namespace {

constexpr std::size_t voice_count = 24;
constexpr float faintest = 0.004F;
constexpr float full_volume = 100;

/// What the battle may fill of the speakers' range. The rest is for the loops and the alerts.
constexpr float battle_range = 0.8F;

/// Sounds that began this recently are still in step, so their peaks add up.
constexpr float in_step_s = 0.08F;

/// An alert keeps its voice as if it were this many times as loud.
constexpr float alert_claim = 10;

bool is_alert(Cue cue) { return cue >= Cue::click && cue <= Cue::defeat; }

float volume_of(Cue cue, const Volumes& volumes) {
  if (cue >= Cue::map && cue <= Cue::voyage) return volumes.map;
  return is_alert(cue) ? volumes.alerts : volumes.match;
}

void tune(sf::Sound& voice, const Note& note, float gain) {
  voice.setRelativeToListener(true);
  voice.setAttenuation(0);
  voice.setPosition(note.pan, 0, -std::sqrt(1 - square(note.pan)));
  voice.setPitch(note.pitch);
  voice.setVolume(gain * full_volume);
}

bool is_playing(const sf::Sound& voice) { return voice.getStatus() == sf::Sound::Playing; }

/// Plays one sound at a time.
struct Voice {
  sf::Sound sound;
  float gain = 0;  ///< Before the player's volumes.
  bool alert = false;

  [[nodiscard]] float age_s() const { return sound.getPlayingOffset().asSeconds() / sound.getPitch(); }

  /// About how loud it still is.
  [[nodiscard]] float loudness() const {
    if (!is_playing(sound)) return 0;
    return gain * square(1 - sound.getPlayingOffset() / sound.getBuffer()->getDuration());
  }
};

/// The gain at which one more sound would fill the battle's range.
float headroom(std::span<const Voice> voices) {
  float in_step = 0;
  float power = 0;
  for (const Voice& voice : voices) {
    if (voice.age_s() < in_step_s) {
      in_step += voice.loudness();
    } else {
      power += square(voice.loudness());
    }
  }
  return std::sqrt(std::max(0.0F, square(battle_range) - power)) - in_step;
}

/// Discards standard error for as long as it lives.
class Muffle {
 public:
  Muffle() {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  ~Muffle() {
    dup2(kept_, STDERR_FILENO);
    close(kept_);
  }
  Muffle(const Muffle&) = delete;
  Muffle& operator=(const Muffle&) = delete;

 private:
  int kept_ = dup(STDERR_FILENO);
};

void load(sf::SoundBuffer& buffer, Cue cue) {
  const std::vector<std::int16_t> samples = synthesise(cue);
  buffer.loadFromSamples(samples.data(), samples.size(), 1, samples_per_second);
}

}  // namespace

struct Speakers::Voices {
  std::array<sf::SoundBuffer, cue_count> buffers;
  std::array<Voice, voice_count> once;
  std::array<sf::Sound, cue_count - index(Cue::map)> loops;
};

Speakers::Speakers() {
  // ALSA prints a page of errors each time that it finds no device, and SFML tells only by not playing.
  const Muffle muffle;
  sf::SoundBuffer buffer;
  load(buffer, Cue::engine);
  sf::Sound trial(buffer);
  trial.setVolume(0);
  trial.setLoop(true);
  trial.play();
  if (!is_playing(trial)) return;

  voices_ = std::make_unique<Voices>();
  for (std::size_t cue = 0; cue < cue_count; ++cue) load(voices_->buffers[cue], static_cast<Cue>(cue));
  for (std::size_t loop = 0; loop < voices_->loops.size(); ++loop) {
    voices_->loops[loop].setBuffer(voices_->buffers[index(Cue::map) + loop]);
    voices_->loops[loop].setLoop(true);
  }
}

Speakers::~Speakers() = default;

void Speakers::play(const Note& note, const Volumes& volumes) {
  if (!voices_) return;
  const float volume = volumes.master * volume_of(note.cue, volumes);
  if (note.cue >= Cue::map) {
    sf::Sound& loop = voices_->loops[index(note.cue) - index(Cue::map)];
    tune(loop, note, note.gain * volume);
    if (!is_playing(loop)) loop.play();
    return;
  }
  const bool alert = is_alert(note.cue);
  const float gain = alert ? note.gain : note.gain * headroom(voices_->once);
  const auto claim = [](const Voice& voice) { return voice.loudness() * (voice.alert ? alert_claim : 1); };
  Voice& voice = *std::ranges::min_element(voices_->once, {}, claim);
  if (gain * volume < faintest || (!alert && gain < claim(voice))) return;
  voice.gain = gain;
  voice.alert = alert;
  voice.sound.setBuffer(voices_->buffers[index(note.cue)]);
  tune(voice.sound, note, gain * volume);
  voice.sound.play();
}

void Speakers::hush() {
  if (!voices_) return;
  for (sf::Sound& loop : voices_->loops) loop.pause();
}

}  // namespace ironwake::client
