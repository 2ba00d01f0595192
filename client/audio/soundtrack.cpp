#include "client/audio/soundtrack.hpp"

#include <utility>

#include <glm/geometric.hpp>

#include "client/match/camera.hpp"
#include "client/match/dangers.hpp"

namespace ironwake::client {
namespace {

constexpr float light_damage = 20;
constexpr float heavy_damage = 50;
constexpr double sonar_period_s = 3;
constexpr double torpedo_alarm_period_s = 1.2;
constexpr double base_alarm_period_s = 25;
constexpr float sea_gain = 0.16F;
constexpr float voyage_gain = 0.25F;
constexpr float engine_easing = 0.12F;

/// A sound and its gain at the middle of the screen.
struct Voicing {
  Cue cue;
  float gain;
};

Voicing firing_sound(const Weapon& weapon) {
  if (style_of(weapon).launch == LaunchStyle::rocket) return {Cue::rocket, 0.4F};
  if (style_of(weapon).launch != LaunchStyle::gunfire) return {Cue::launch, 0.35F};
  if (weapon.damage < light_damage) return {Cue::autocannon, 0.25F};
  return weapon.damage < heavy_damage ? Voicing{Cue::gun, 0.4F} : Voicing{Cue::heavy_gun, 0.5F};
}

Voicing sound_of(const Effect& effect, const Rules& rules) {
  if (effect.kind == EffectKind::destroyed) return {Cue::sinking, 1};
  const Weapon& weapon = rules[effect.weapon];
  if (effect.kind == EffectKind::fired) return firing_sound(weapon);
  const float weight = weapon.damage < light_damage ? 0.4F : 1;
  if (effect.kind == EffectKind::splashed && style_of(weapon).burst != BurstStyle::underwater)
    return {Cue::splash, 0.2F * weight};
  if (style_of(weapon).burst != BurstStyle::shell)
    return {Cue::blast, effect.kind == EffectKind::shot_down ? 0.3F : 0.7F};
  return effect.kind == EffectKind::hit_ship ? Voicing{Cue::hit, 0.4F * weight}
                                             : Voicing{Cue::gun, 0.15F * weight};
}

/// Each loop is one voice, which stands for the loudest ship that makes it.
std::array<Note, 2> loudest_loops(const ClientMatch& match) {
  Note engine{Cue::engine, 0};
  Note beam{Cue::beam, 0};
  for (const SceneShip& ship : match.scene.ships) {
    if (match.roster.paused || ship.fixed || !is_present(ship)) continue;
    const float effort = std::abs(ship.motion.speed_mps) / match.rules()[ship.ship_class].speed_mps;
    Note its = heard(Cue::engine, mix(0.04F, 0.2F, effort), ship.motion.position, match.scene.viewpoint);
    its.pitch = mix(0.8F, 1.4F, effort);
    if (its.gain > engine.gain) engine = its;
    its = heard(Cue::beam, 0.25F, ship.motion.position, match.scene.viewpoint);
    if (ship.beam_target && its.gain > beam.gain) beam = its;
  }
  return {engine, beam};
}

}  // namespace

Note heard(Cue cue, float gain, Vec2 place, const Viewpoint& viewpoint) {
  constexpr float widest_pan = 0.85F;
  // What fills the screen is heard, so the ear's reach is a share of the camera's distance.
  const float range_m = glm::distance(viewpoint.eye, in_world(viewpoint.focus));
  const float reach_m = range_m * 0.6F;
  const float across_m = (viewpoint.view * glm::vec4(in_world(place), 1)).x;
  const float nearness = std::min(1.0F, std::sqrt(Camera::usual_m / range_m));
  return {cue, gain * nearness / (1 + distance_squared(place, viewpoint.focus) / square(reach_m)),
          std::clamp(across_m / reach_m, -widest_pan, widest_pan)};
}

bool Soundtrack::is_due(double& next_s, double now_s, double period_s) {
  if (now_s < next_s) return false;
  next_s = now_s + period_s;
  return true;
}

std::vector<Note> Soundtrack::listen(const ClientMatch& match) {
  std::vector<Note> notes;
  for (const Effect& effect : match.scene.effects) {
    const Voicing voicing = sound_of(effect, match.rules());
    Note note =
        heard(voicing.cue, voicing.gain, {effect.position.x, effect.position.z}, match.scene.viewpoint);
    // No two guns sound quite alike.
    note.pitch = 1 + 0.1F * std::sin(effect.position.x + effect.position.z);
    notes.push_back(note);
  }
  add_warps(match, notes);
  const auto [engine, beam] = loudest_loops(match);
  // The engine's voice passes from ship to ship, and must not jump as it does.
  engine_ = {Cue::engine, mix(engine_.gain, engine.gain, engine_easing),
             mix(engine_.pan, engine.pan, engine_easing), mix(engine_.pitch, engine.pitch, engine_easing)};
  const Sky& sky = match.scene.sky;
  const Note voyage{Cue::voyage, match.roster.paused ? 0 : voyage_gain * sky.stretch, 0,
                    mix(0.6F, 1, sky.stretch)};
  notes.insert(notes.end(), {{Cue::sea, sea_gain * (1 - sky.cover)}, engine_, voyage, beam});
  if (match.seat()) add_alerts(match, notes);
  return notes;
}

void Soundtrack::add_warps(const ClientMatch& match, std::vector<Note>& notes) {
  const auto before = std::exchange(warping_, {});
  for (const SceneShip& ship : match.scene.ships) {
    if (ship.arriving || (ship.spool == 0 && ship.warp == 0)) continue;
    const auto& sound = warping_.emplace_back(ship.id, ship.warp > 0 ? Cue::leap : Cue::spool);
    if (std::ranges::count(before, sound) == 0)
      notes.push_back(heard(sound.second, 0.3F, ship.motion.position, match.scene.viewpoint));
  }
}

void Soundtrack::add_alerts(const ClientMatch& match, std::vector<Note>& notes) {
  const double now_s = match.scene.time_s;
  if (match.outcome) {
    const bool won = match.outcome->winner == team_of(*match.seat());
    if (!ended_) notes.push_back({won ? Cue::victory : Cue::defeat, 0.6F});
    ended_ = true;
    return;
  }
  if (std::exchange(calls_heard_, match.inbox.calls()) != match.inbox.calls()) {
    notes.push_back({Cue::urgent_call, 0.4F});
  }
  if (!incoming_torpedoes(match).empty() && is_due(next_torpedo_alarm_s_, now_s, torpedo_alarm_period_s)) {
    notes.push_back({Cue::torpedo_alarm, 0.3F});
  }
  if (base_under_fire(match) && is_due(next_base_alarm_s_, now_s, base_alarm_period_s)) {
    notes.push_back({Cue::base_alarm, 0.5F});
  }
  Note sonar{Cue::sonar, 0};
  for (const SceneShip& ship : match.scene.ships) {
    if (ship.depth < 1 || !match.is_enemy(ship.id)) continue;
    const Note its = heard(Cue::sonar, 0.35F, ship.motion.position, match.scene.viewpoint);
    if (its.gain > sonar.gain) sonar = its;
  }
  if (sonar.gain > 0 && is_due(next_sonar_s_, now_s, sonar_period_s)) notes.push_back(sonar);
}

}  // namespace ironwake::client
