#include "client/input/helm_input.hpp"

#include <utility>

#include "client/input/arms.hpp"
#include "client/match/interpolate.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake::client {
namespace {

constexpr float notch_repeat_s = 0.13F;
constexpr std::array firing_buttons{MouseButton::Left, MouseButton::Right};

/// A stick is too coarse to aim by, so its aim jumps to a lead marker this near.
constexpr float pad_assist_m = 70;

/// An enemy is given lead markers within this share of the ship's reach.
constexpr float marked_reach = 1.3F;

Vec2 assisted(Vec2 aim, const ClientMatch& match) {
  const std::vector<Lead> leads = lead_markers(match);
  const auto nearest =
      std::ranges::min_element(leads, {}, [&](const Lead& lead) { return distance(lead.point, aim); });
  return nearest != leads.end() && within(nearest->point, aim, pad_assist_m) ? nearest->point : aim;
}

}  // namespace

float HelmInput::work_throttle(float throttle, int push, float elapsed_s) {
  const bool fresh = std::exchange(push_, push) != push;
  held_s_ += elapsed_s;
  // A held key rests at stop, so that nobody goes astern by accident.
  if (push == 0 || (!fresh && (held_s_ < notch_repeat_s || throttle == 0))) return throttle;
  held_s_ = 0;
  return std::clamp((std::round(throttle / notch) + static_cast<float>(push)) * notch, -1.0F, 1.0F);
}

Order HelmInput::read(const Input& input, const Bindings& keys, std::optional<Vec2> cursor,
                      const Camera& camera, const ClientMatch& match, float elapsed_s) {
  constexpr float stick_push = 0.5F;
  const Gamepad& pad = input.pad;
  const Vec2 pushed = key_push(input, keys);
  const float lever = pushed.y != 0 ? pushed.y : pad.left_stick.y;
  const int push = static_cast<int>(lever < -stick_push) - static_cast<int>(lever > stick_push);

  Order helm = match.helm->helm();
  helm.controls = {work_throttle(helm.controls.throttle, push, elapsed_s),
                   pushed.x != 0 ? pushed.x : pad.left_stick.x};

  const ClassId ship_class = match.latest.view[match.helm->ship()].ship_class;
  if (input.mouse_moved) pad_aim_.reset();
  if (pad.right_stick != Vec2{})
    pad_aim_ = camera.to_sea(pad.right_stick / std::max(1.0F, length(pad.right_stick)));
  if (pad_aim_) {
    helm.point =
        assisted(match.helm->motion().position + *pad_aim_ * match.rules()[ship_class].reach_m, match);
  } else if (cursor) {
    helm.point = *cursor;
  }
  helm.point = match.map().clamp(helm.point);

  const auto on_mouse = arms_layout(match.rules(), ship_class).on_mouse;
  const std::array pulled{pad.right_trigger, pad.left_trigger};
  // A click shorter than a tick must still reach one, so triggers stay pulled until a tick has been sent.
  if (match.helm->sent_latest()) helm.triggers = {};
  for (std::size_t at = 0; at < on_mouse.size(); ++at) {
    if (cursor && input.clicked == firing_buttons[at]) buttons_.add(at);
    if (!input.held(firing_buttons[at])) buttons_.remove(at);
    if (buttons_.has(at) || pulled[at]) helm.triggers.add(on_mouse[at]);
  }
  return helm;
}

std::vector<Lead> lead_markers(const ClientMatch& match) {
  if (!match.helm) return {};
  const Rules& rules = match.rules();
  const Contact& own = match.latest.view[match.helm->ship()];
  const ShipClass& type = rules[own.ship_class];
  const Vec2 from = match.helm->motion().position;
  const auto from_aim = [&](const SceneShip& ship) {
    return distance(ship.motion.position, match.helm->helm().point);
  };
  const SceneShip* target = nullptr;
  for (const SceneShip& ship : match.scene.ships) {
    if (!match.is_enemy(ship.id) || !is_present(ship)) continue;
    if (!within(from, ship.motion.position, type.reach_m * marked_reach)) continue;
    if (target == nullptr || from_aim(ship) < from_aim(*target)) target = &ship;
  }
  if (target == nullptr) return {};

  // The enemy is drawn in the past, and a salvo leaves at the predicted tick.
  const Motion at_firing =
      carried_on(target->motion, static_cast<float>(match.helm->tick() - match.snapshots.tick()) * tick_s);
  std::vector<Lead> leads;
  for (std::size_t slot = 0; slot < type.batteries.size(); ++slot) {
    const Weapon& weapon = rules[type.batteries[slot].weapon];
    if (weapon.traits().guidance == Guidance::lock) continue;
    if (!can_strike(weapon.kind, own.layer, match.latest.view[target->id].layer)) continue;
    const Vec2 point = lead_point(weapon, from, at_firing);
    leads.push_back({target->motion.position, point, static_cast<std::uint8_t>(slot),
                     within(from, point, weapon.range_m)});
  }
  return leads;
}

}  // namespace ironwake::client
