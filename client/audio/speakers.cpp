#include "client/audio/speakers.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <fcntl.h>
#include <unistd.h>

namespace ironwake {
namespace {

constexpr std::size_t voice_count = 24;
constexpr float faintest = 0.004F;
constexpr float full_volume = 100;

float volume_of(Cue cue, const Volumes& volumes) {
  if (cue == Cue::sea || cue == Cue::engine) return volumes.sea;
  return cue >= Cue::click && cue <= Cue::defeat ? volumes.alerts : volumes.battle;
}

void tune(sf::Sound& voice, const Note& note, float gain) {
  voice.setRelativeToListener(true);
  voice.setAttenuation(0);
  voice.setPosition(note.pan, 0, -std::sqrt(1 - square(note.pan)));
  voice.setPitch(note.pitch);
  voice.setVolume(gain * full_volume);
}

bool is_playing(const sf::Sound& voice) { return voice.getStatus() == sf::Sound::Playing; }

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
  std::array<sf::Sound, voice_count> once;
  std::array<sf::Sound, cue_count - index(Cue::sea)> loops;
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
    voices_->loops[loop].setBuffer(voices_->buffers[index(Cue::sea) + loop]);
    voices_->loops[loop].setLoop(true);
  }
}

Speakers::~Speakers() = default;

void Speakers::play(const Note& note, const Volumes& volumes) {
  if (!voices_) return;
  const float gain = note.gain * volumes.master * volume_of(note.cue, volumes);
  if (note.cue >= Cue::sea) {
    sf::Sound& loop = voices_->loops[index(note.cue) - index(Cue::sea)];
    tune(loop, note, gain);
    if (!is_playing(loop)) loop.play();
    return;
  }
  const auto loudness = [](const sf::Sound& voice) {
    return is_playing(voice) ? voice.getVolume() / full_volume : 0;
  };
  sf::Sound& voice = *std::ranges::min_element(voices_->once, {}, loudness);
  if (gain < std::max(faintest, loudness(voice))) return;
  voice.setBuffer(voices_->buffers[index(note.cue)]);
  tune(voice, note, gain);
  voice.play();
}

void Speakers::hush() {
  if (!voices_) return;
  for (sf::Sound& loop : voices_->loops) loop.pause();
}

}  // namespace ironwake
