#include "client/match/director.hpp"

namespace ironwake::client {
namespace {

constexpr float shot_s = 12;
constexpr float drift_s = 2.5F;
constexpr float fight_m = 300;
constexpr float neutral_share = 0.3F;

/// A subject farther off than this is cut to.
constexpr float longest_drift_m = 900;

float excitement(const SceneShip& ship, const Scene& scene) {
  float sum = 0;
  for (const SceneShip& other : scene.ships) {
    if (other.owner.team == ship.owner.team) continue;
    sum += 1 / (1 + distance_squared(ship.motion.position, other.motion.position) / square(fight_m));
  }
  // Both fleets count for a neutral ship, which would otherwise win whenever they are apart.
  return is_neutral(ship.owner.team) ? sum * neutral_share : sum;
}

/// The middle of the ships around one.
Vec2 middle_of_fight(const SceneShip& subject, const Scene& scene) {
  Vec2 sum;
  float count = 0;
  for (const SceneShip& ship : scene.ships) {
    if (!within(ship.motion.position, subject.motion.position, fight_m)) continue;
    sum += ship.motion.position;
    ++count;
  }
  return sum / count;
}

}  // namespace

void Director::direct(const Scene& scene, bool paused, float elapsed_s, Camera& camera) {
  if (scene.ships.empty()) return;
  if (!paused) held_s_ += elapsed_s;
  auto subject =
      std::ranges::find_if(scene.ships, [&](const SceneShip& ship) { return ship.id == subject_; });
  if (subject == scene.ships.end() || held_s_ > shot_s) {
    subject = std::ranges::max_element(
        scene.ships, {}, [&](const SceneShip& ship) { return ship.fixed ? 0 : excitement(ship, scene); });
    subject_ = subject->id;
    held_s_ = 0;
  }
  const Vec2 middle = middle_of_fight(*subject, scene);
  if (focus_ && within(*focus_, middle, longest_drift_m)) {
    focus_ = mix(*focus_, middle, easing(elapsed_s, drift_s));
    camera.look_at(*focus_);
  } else {
    focus_ = middle;
    camera.cut_to(middle);
  }
}

}  // namespace ironwake::client
