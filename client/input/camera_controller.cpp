#include "client/input/camera_controller.hpp"

namespace ironwake::client {
namespace {

/// In camera distances a second, so that the sea crosses the screen at one pace at any zoom.
constexpr float pan_rate = 1.1F;
constexpr float turn_rps = radians(100);
constexpr float zoom_per_notch = 0.86F;
constexpr float zoom_notches_per_s = 8;
constexpr float screen_edge = 3;
constexpr float finale_distance_m = 460;

/// At the helm the camera stands this many times the ship's reach away, which shows most of that reach.
constexpr float helm_distance_in_reaches = 2.5F;

/// The cards cover the foot of the screen, so followed ships are kept this share of the distance above it.
constexpr float following_lift = 0.03F;

/// Ships nearer to each other than this share of the distance fit on the screen together.
constexpr float together_share = 0.7F;

/// The view leans slowly towards enemies this near, by up to this share of the distance, to show both sides.
constexpr float fight_m = 560;
constexpr float lean_share = 0.14F;
constexpr float lean_s = 2;

/// The camera stays on a wreck for this long, and then looks for something that is still going on.
constexpr float mourning_s = 4;

float axis(bool negative, bool positive) {
  return static_cast<float>(positive) - static_cast<float>(negative);
}

}  // namespace

CameraController::CameraController(ClientMatch& match, OrderController& orders)
    : match_(match), orders_(orders), camera_(match.map().size_m(), match.map().size_m() / 2) {}

void CameraController::suit_helm(std::size_t slot) {
  const float reach_m = match_.rules()[match_.own_class(slot)].reach_m;
  camera_.set_distance(std::max(Camera::usual_m, reach_m * helm_distance_in_reaches));
}

std::optional<std::size_t> CameraController::voyager() const {
  const auto slots = slots_in(orders_.voyagers());
  return following_ && !slots.empty() ? std::optional(slots[0]) : std::nullopt;
}

bool CameraController::shows(Slots ships) const {
  return std::ranges::any_of(slots_in(ships), [&](std::size_t slot) {
    return lens_.shows(lens_.project(match_.own(slot).position()));
  });
}

void CameraController::look_at(Vec2 place) {
  if (match_.helm) return;
  following_ = false;
  camera_.look_at(place);
}

void CameraController::show_ships_above(float top) {
  if (!panel_top_) following_ = true;
  panel_top_ = top;
}

void CameraController::pan(const Input& input, const Bindings& keys, UnclaimedInput unclaimed,
                           float elapsed_s) {
  Vec2 push = key_push(input, keys) + input.pad.left_stick;
  if (unclaimed.edge_scroll && input.mouse_inside) {
    const Point far_edge = lens_.screen() - screen_edge;
    push += {axis(input.mouse.x<screen_edge, input.mouse.x> far_edge.x),
             axis(input.mouse.y<screen_edge, input.mouse.y> far_edge.y)};
  }
  if (push != Vec2{}) {
    following_ = false;
    camera_.pan(unit(push) * (camera_.distance_m() * pan_rate * elapsed_s));
  }

  if (!input.held(MouseButton::Middle)) grip_.reset();
  if (grip_) {
    following_ = false;
    camera_.cut_to(camera_.focus() + lens_.water_at(*grip_) - lens_.water_at(input.mouse));
  }
  if (grip_ || (unclaimed.mouse && input.clicked == MouseButton::Middle)) grip_ = input.mouse;
}

void CameraController::move(const Input& input, const Bindings& keys, UnclaimedInput unclaimed,
                            float elapsed_s) {
  const std::optional<std::size_t> slot = voyager();
  sky_fade_.advance(slot ? &match_.latest.fleet[*slot].warp : nullptr, match_.snapshots.tick(),
                    unclaimed.at_warp_chart, elapsed_s);
  const auto pair = [&](Action less, Action more) {
    return axis(input.held(keys.key(less)), input.held(keys.key(more)));
  };
  if (match_.helm) {
    following_ = true;
  } else {
    pan(input, keys, unclaimed, elapsed_s);
  }
  camera_.turn(pair(Action::turn_left, Action::turn_right) * turn_rps * elapsed_s);
  const float notches = (unclaimed.mouse ? input.wheel : 0) +
                        pair(Action::zoom_out, Action::zoom_in) * zoom_notches_per_s * elapsed_s;
  if (notches != 0) {
    const bool to_cursor = unclaimed.mouse && input.wheel > 0 && !following_;
    camera_.zoom(std::pow(zoom_per_notch, notches),
                 to_cursor ? lens_.water_at(input.mouse) : camera_.focus());
  }
  if (const std::optional<Vec2> wreck = match_.finale(); wreck && !match_.helm) {
    look_at(*wreck);
    camera_.set_distance(finale_distance_m);
  }
  if (following_) follow(elapsed_s);
  camera_.advance(elapsed_s);
}

Vec2 CameraController::towards_enemies(Vec2 from) const {
  Vec2 sum;
  float count = 0;
  for (const SceneShip& ship : match_.scene.ships) {
    if (!match_.is_enemy(ship.id) || !is_present(ship) || !within(from, ship.motion.position, fight_m))
      continue;
    sum += track(from, ship.motion.position);
    ++count;
  }
  return count > 0 ? sum * (lean_share * camera_.distance_m() / count) : Vec2{};
}

void CameraController::follow(float elapsed_s) {
  if (!match_.seat()) {
    director_.direct(match_.scene, match_.roster.paused, elapsed_s, camera_);
    return;
  }
  if (const std::optional<std::size_t> slot = voyager()) {
    const Contact& ship = match_.own(*slot);
    const Vec2 goal = ship.presence == Presence::arriving
                          ? ship.position()
                          : quadrant_centre(match_.map(), match_.latest.fleet[*slot].warp.to);
    if (sky_fade_.has_left()) camera_.cut_to(goal);
    return;
  }
  if (orders_.selection().empty()) return leave_wreck(elapsed_s);
  at_wreck_s_ = 0;
  follow_selection(elapsed_s);
}

void CameraController::follow_selection(float elapsed_s) {
  SmallList<Vec2, ships_per_seat> places;
  for (const std::size_t slot : slots_in(orders_.selection())) {
    if (const SceneShip* ship = match_.shown(slot)) places.push_back(ship->motion.position);
  }
  if (places.empty()) return;
  // Ships far apart have only empty water between them, so the camera keeps to those that it is with.
  const Vec2 nearest = std::ranges::min(places, {}, [&](Vec2 at) { return distance(at, camera_.focus()); });
  Vec2 sum;
  float count = 0;
  for (const Vec2 at : places) {
    if (!within(nearest, at, camera_.distance_m() * together_share)) continue;
    sum += at;
    ++count;
  }
  lean_ = mix(lean_, towards_enemies(sum / count), easing(elapsed_s, lean_s));
  const Point middle = lens_.screen() / 2.0F;
  const Vec2 lift = panel_top_ ? lens_.water_at(middle) - lens_.water_at({middle.x, *panel_top_ / 2})
                               : camera_.to_sea({0, following_lift * camera_.distance_m()});
  camera_.look_at(sum / count + lean_ + lift);
}

/// Goes on to the player's other ships or, while there are none, to the team's fighting.
void CameraController::leave_wreck(float elapsed_s) {
  if (!match_.roster.paused) at_wreck_s_ += elapsed_s;
  if (at_wreck_s_ < mourning_s || match_.outcome) return;
  if (!orders_.intent()) orders_.select(whole_fleet, false);
  if (match_.afloat().empty()) director_.direct(match_.scene, match_.roster.paused, elapsed_s, camera_);
}

float CameraController::jolt(const Effect& effect) const {
  constexpr float heaviest_damage = 250;
  const Vec2 place{effect.position.x, effect.position.z};
  const float nearness = std::max(0.0F, 1 - distance(place, camera_.focus()) / camera_.distance_m());
  if (effect.kind == EffectKind::destroyed) return nearness;
  const bool felt = effect.kind == EffectKind::hit_ship && effect.ship && match_.is_mine(*effect.ship);
  return felt ? nearness * match_.rules()[effect.weapon].damage / heaviest_damage : 0;
}

void CameraController::frame_scene(Point screen, float shake) {
  for (const Effect& effect : match_.scene.effects) camera_.shake(jolt(effect) * shake);
  if (!placed_ && match_.begun()) {
    if (match_.seat()) camera_.look_at(match_.map().base(team_of(*match_.seat())));
    follow(0);
    camera_.settle();
    placed_ = true;
  }
  match_.scene.viewpoint = camera_.viewpoint(screen.x / screen.y);
  match_.scene.sky = sky_fade_.sky();
  lens_ = Lens(match_.scene.viewpoint, screen);
}

}  // namespace ironwake::client
