#include "client/audio/speakers.hpp"

namespace ironwake::client {
namespace {

constexpr float faintest = 0.004F;

/// What the battle may fill of the speakers' range. The rest is for the loops and the alerts.
constexpr float battle_range = 0.8F;

/// Sounds that began this recently are still in step, so their peaks add up.
constexpr float in_step_s = 0.08F;

/// An alert keeps its voice as if it were this many times as loud.
constexpr float alert_claim = 10;

bool is_alert(Cue cue) { return cue >= Cue::click && cue <= Cue::defeat; }

float volume_of(Cue cue, const Volumes& volumes) {
  if (cue >= Cue::sea && cue <= Cue::voyage) return volumes.sea;
  return is_alert(cue) ? volumes.alerts : volumes.battle;
}

}  // namespace

Speakers::Speakers(std::unique_ptr<AudioOutput> output) : output_(std::move(output)) {
  if (!output_) return;
  for (std::size_t cue = 0; cue < cue_count; ++cue) {
    const std::vector<std::int16_t> samples = synthesise(static_cast<Cue>(cue));
    output_->load(cue, samples, samples_per_second);
    lengths_s_[cue] = static_cast<float>(samples.size()) / samples_per_second;
  }
}

float Speakers::headroom(Time now) const {
  float in_step = 0;
  float power = 0;
  for (const Voice& voice : voices_) {
    if (voice.age_s(now) < in_step_s) {
      in_step += voice.loudness(now);
    } else {
      power += square(voice.loudness(now));
    }
  }
  return std::sqrt(std::max(0.0F, square(battle_range) - power)) - in_step;
}

void Speakers::play(const Note& note, const Volumes& volumes, Time now) {
  if (!output_) return;
  const float volume = volumes.master * volume_of(note.cue, volumes);
  if (note.cue >= Cue::sea) return play_loop(note.cue, {note.gain * volume, note.pan, note.pitch});
  const bool alert = is_alert(note.cue);
  const float gain = alert ? note.gain : note.gain * headroom(now);
  const auto claim = [&](const Voice& voice) {
    return voice.loudness(now) * (voice.alert ? alert_claim : 1);
  };
  Voice& voice = *std::ranges::min_element(voices_, {}, claim);
  if (gain * volume < faintest || (!alert && gain < claim(voice))) return;
  voice = {gain, alert, now, lengths_s_[index(note.cue)] / note.pitch};
  output_->play(static_cast<std::size_t>(&voice - voices_.data()), index(note.cue), false,
                {gain * volume, note.pan, note.pitch});
}

void Speakers::play_loop(Cue cue, VoiceSettings settings) {
  const std::size_t loop = index(cue) - index(Cue::sea);
  if (loops_playing_[loop]) return output_->adjust(voices_.size() + loop, settings);
  output_->play(voices_.size() + loop, index(cue), true, settings);
  loops_playing_.set(loop);
}

void Speakers::hush() {
  for (std::size_t loop = 0; loop < loops_playing_.size(); ++loop) {
    if (loops_playing_[loop]) output_->stop(voices_.size() + loop);
  }
  loops_playing_.reset();
}

}  // namespace ironwake::client
