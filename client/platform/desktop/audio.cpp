#include "client/platform/desktop/audio.hpp"

#include <array>
#include <cmath>
#include <map>

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <fcntl.h>
#include <unistd.h>

namespace ironwake::client {
namespace {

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

class DesktopAudio final : public AudioOutput {
 public:
  void load(std::size_t sound, std::span<const std::int16_t> samples, unsigned rate_hz) override {
    sounds_[sound].loadFromSamples(samples.data(), samples.size(), 1, rate_hz);
  }

  void play(std::size_t voice, std::size_t sound, bool looped, VoiceSettings settings) override {
    sf::Sound& source = voices_[voice];
    source.setBuffer(sounds_.at(sound));
    source.setLoop(looped);
    source.setRelativeToListener(true);
    source.setAttenuation(0);
    adjust(voice, settings);
    source.play();
  }

  void adjust(std::size_t voice, VoiceSettings settings) override {
    constexpr float full_volume = 100;
    sf::Sound& source = voices_[voice];
    source.setPosition(settings.pan, 0, -std::sqrt(1 - settings.pan * settings.pan));
    source.setPitch(settings.pitch);
    source.setVolume(settings.gain * full_volume);
  }

  void stop(std::size_t voice) override { voices_[voice].stop(); }

  /// SFML tells that there is no device only by not playing.
  bool has_device() {
    constexpr std::array<std::int16_t, 256> silence{};
    constexpr unsigned rate_hz = 22050;
    load(0, silence, rate_hz);
    play(0, 0, true, {});
    const bool playing = voices_[0].getStatus() == sf::Sound::Playing;
    voices_.clear();
    return playing;
  }

 private:
  std::map<std::size_t, sf::SoundBuffer> sounds_;
  std::map<std::size_t, sf::Sound> voices_;
};

}  // namespace

std::unique_ptr<AudioOutput> open_desktop_audio() {
  // ALSA prints a page of errors each time that it finds no device.
  const Muffle muffle;
  auto audio = std::make_unique<DesktopAudio>();
  return audio->has_device() ? std::move(audio) : nullptr;
}

}  // namespace ironwake::client
