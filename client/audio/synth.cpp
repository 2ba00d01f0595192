#include "client/audio/synth.hpp"

#include <span>

#include "shared/core/angle.hpp"
#include "shared/core/random.hpp"

namespace ironwake::client {
namespace {

constexpr float sample_s = 1.0F / samples_per_second;
constexpr std::size_t seam = samples_per_second / 20;

/// A sine wave, or noise below a cut-off, whose frequency glides while it swells and dies away.
struct Layer {
  enum class Source : std::uint8_t { tone, noise };

  Source source;
  float level;
  float from_hz;
  float to_hz;
  float length_s;
  float attack_s = 0.003F;
  float start_s = 0;
};

constexpr auto tone = Layer::Source::tone;
constexpr auto noise = Layer::Source::noise;

/// Notes of a bugle call, each with its octave and twelfth above.
std::vector<Layer> call(std::initializer_list<float> notes_hz, float step_s) {
  constexpr float ring_s = 1.3F;
  std::vector<Layer> layers;
  float start_s = 0;
  for (const float hz : notes_hz) {
    for (const float harmonic : {1.0F, 2.0F, 3.0F}) {
      layers.push_back({tone, 1 / square(harmonic), hz * harmonic, hz * harmonic, ring_s, 0.02F, start_s});
    }
    start_s += step_s;
  }
  return layers;
}

std::vector<Layer> recipe(Cue cue) {
  switch (cue) {
    case Cue::autocannon: return {{noise, 1, 5000, 900, 0.14F}, {tone, 0.6F, 260, 110, 0.1F}};
    case Cue::gun: return {{noise, 1, 4200, 200, 0.7F}, {tone, 0.9F, 210, 60, 0.4F}};
    case Cue::heavy_gun:
      return {{noise, 1, 3000, 90, 1.3F},
              {tone, 1.2F, 140, 42, 0.8F},
              {noise, 0.25F, 400, 80, 1.2F, 0.1F, 0.25F}};
    case Cue::launch: return {{tone, 1, 130, 70, 0.2F}, {noise, 0.5F, 700, 3500, 0.7F, 0.06F}};
    case Cue::rocket: return {{noise, 1, 900, 4500, 1.4F, 0.08F}, {noise, 0.6F, 2500, 200, 0.25F}};
    case Cue::splash: return {{noise, 1, 5500, 1100, 0.75F, 0.03F}, {tone, 0.35F, 190, 75, 0.16F}};
    case Cue::hit:
      return {{noise, 1, 5000, 300, 0.4F},
              {tone, 0.4F, 417, 405, 0.45F},
              {tone, 0.3F, 683, 670, 0.35F},
              {tone, 0.2F, 1171, 1150, 0.25F}};
    case Cue::blast: return {{noise, 1, 2200, 70, 1.6F}, {tone, 1.1F, 120, 36, 1}};
    case Cue::sinking:
      return {{noise, 1, 3500, 60, 3},
              {tone, 1.2F, 100, 32, 1.8F},
              {noise, 0.7F, 1800, 80, 1.8F, 0.01F, 0.35F},
              {tone, 0.12F, 170, 96, 2.2F, 0.5F, 0.7F}};
    case Cue::sonar: return {{tone, 1, 1320, 1305, 1.3F, 0.01F}, {tone, 0.2F, 1290, 1280, 1, 0.03F, 0.5F}};
    case Cue::spool: return {{tone, 1, 90, 700, 3.4F, 2.7F}, {tone, 0.5F, 137, 1060, 3.4F, 2.7F}};
    case Cue::leap: return {{tone, 1, 1100, 50, 1.1F, 0.02F}, {noise, 0.8F, 5000, 150, 1.3F, 0.05F}};
    case Cue::urgent_call: return call({880, 660, 880}, 0.13F);
    case Cue::click: return {{tone, 1, 1500, 900, 0.05F}};
    case Cue::order: return {{tone, 1, 660, 660, 0.09F}, {tone, 1, 880, 880, 0.14F, 0.003F, 0.05F}};
    case Cue::chat: return {{tone, 1, 990, 990, 0.25F}};
    case Cue::ping: return {{tone, 1, 784, 784, 0.4F}, {tone, 1, 1175, 1175, 0.6F, 0.003F, 0.11F}};
    case Cue::torpedo_alarm:
      return {{tone, 1, 900, 1300, 0.22F, 0.08F}, {tone, 1, 900, 1300, 0.22F, 0.08F, 0.2F}};
    case Cue::base_alarm: return call({233, 175, 233, 175}, 0.3F);
    case Cue::victory: return call({262, 392, 523, 659, 784}, 0.17F);
    case Cue::defeat: return call({392, 311, 262, 196}, 0.32F);
    case Cue::sea:
      return {{noise, 0.5F, 320, 320, 8},
              {noise, 0.9F, 1800, 500, 4.5F, 1.6F},
              {noise, 0.7F, 1400, 450, 4, 1.4F, 3.8F}};
    case Cue::engine:
      return {{tone, 0.7F, 46, 46, 2},    {tone, 0.6F, 92, 92, 2},    {tone, 0.4F, 99, 99, 2},
              {tone, 0.35F, 184, 184, 2}, {tone, 0.3F, 191, 191, 2},  {tone, 0.2F, 276, 276, 2},
              {tone, 0.15F, 283, 283, 2}, {noise, 0.35F, 520, 520, 2}};
    case Cue::voyage:
      return {{tone, 0.6F, 110, 110, 4},  {tone, 0.5F, 165, 165, 4},  {tone, 0.5F, 166, 166, 4},
              {tone, 0.25F, 440, 440, 4}, {tone, 0.25F, 443, 443, 4}, {noise, 0.6F, 1400, 1400, 4}};
    case Cue::beam:
      return {{tone, 1, 120, 120, 1},
              {tone, 0.6F, 363, 363, 1},
              {tone, 0.4F, 610, 610, 1},
              {noise, 0.25F, 6000, 6000, 1}};
  }
  return {};
}

/// How hard a sound is overdriven. That gives its bass overtones, which small speakers can play.
float drive(Cue cue) { return cue <= Cue::sinking && cue != Cue::splash ? 2.2F : 0.1F; }

/// A `steady` layer keeps its level from start to end.
void add_layer(std::span<float> samples, const Layer& layer, bool steady, Random& random) {
  const auto first = static_cast<std::size_t>(layer.start_s / sample_s);
  const auto count = std::min(static_cast<std::size_t>(layer.length_s / sample_s), samples.size() - first);
  const double glide = std::pow(double{layer.to_hz} / layer.from_hz, 1 / static_cast<double>(count));
  double hz = layer.from_hz;
  Angle phase;
  std::array<float, 2> filtered{};
  const std::size_t overrun = steady && layer.source == noise ? seam : 0;
  for (std::size_t at = 0; at < count + overrun; ++at, hz *= glide) {
    const float time_s = static_cast<float>(at) * sample_s;
    const float step_rad = 2 * pi * static_cast<float>(hz) * sample_s;
    float value = 0;
    if (layer.source == tone) {
      value = direction(phase += Angle::from_radians(step_rad)).y;
    } else {
      // Two low-pass stages, and a gain that gives back the power which they take.
      const float share = step_rad / (1 + step_rad);
      filtered[0] = mix(filtered[0], random.between(-1, 1), share);
      filtered[1] = mix(filtered[1], filtered[0], share);
      value = filtered[1] * 2 / std::sqrt(share);
    }
    const float left = std::min(1.0F, (layer.length_s - time_s) / (layer.length_s - layer.attack_s));
    const float envelope = steady ? 1 : std::min(1.0F, time_s / layer.attack_s) * left * left * left;
    // Noise does not end as it begins, so what runs past the end of a loop fades out over its start.
    const float in = steady && layer.source == noise ? std::min(1.0F, static_cast<float>(at) / seam) : 1;
    const float out = 1 - static_cast<float>(at - std::min(at, count)) / seam;
    samples[first + at % count] += value * envelope * layer.level * std::sqrt(in * out);
  }
}

}  // namespace

std::vector<std::int16_t> synthesise(Cue cue) {
  constexpr float loudest = 30000;
  const std::vector<Layer> layers = recipe(cue);
  float length_s = 0;
  for (const Layer& layer : layers) length_s = std::max(length_s, layer.start_s + layer.length_s);
  std::vector<float> samples(static_cast<std::size_t>(length_s / sample_s));
  Random random(static_cast<std::uint64_t>(cue));
  for (const Layer& layer : layers)
    add_layer(samples, layer, cue >= Cue::sea && layer.length_s == length_s, random);

  const float peak = std::abs(std::ranges::max(samples, {}, [](float sample) { return std::abs(sample); }));
  std::vector<std::int16_t> scaled(samples.size());
  std::ranges::transform(samples, scaled.begin(), [&](float sample) {
    return static_cast<std::int16_t>(loudest * std::tanh(drive(cue) * sample / peak) / std::tanh(drive(cue)));
  });
  return scaled;
}

}  // namespace ironwake::client
