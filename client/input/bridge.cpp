#include "client/input/bridge.hpp"

#include <glm/geometric.hpp>

#include "client/input/markings.hpp"
#include "client/scene/picking.hpp"

namespace ironwake {
namespace {

/// In camera distances a second, so that the sea crosses the screen at one pace at any zoom.
constexpr float pan_rate = 1.1F;
constexpr float turn_rps = radians(100);
constexpr float zoom_per_notch = 0.86F;
constexpr float zoom_notches_per_s = 8;
constexpr float screen_edge = 3;
constexpr float shortest_drag = 6;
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

/// Whether an action is a deed, where the others only choose ships or move the camera.
bool is_deed(Action action) {
  return action == Action::helm || (action >= Action::special_1 && action <= Action::warp);
}

float axis(bool negative, bool positive) {
  return static_cast<float>(positive) - static_cast<float>(negative);
}

Input without_keys(Input input) {
  input.keys.reset();
  input.pressed = Key::Unknown;
  input.pad = {};
  return input;
}

}  // namespace

Bridge::Bridge(Battle& battle)
    : battle_(battle), command_(battle), camera_(battle.sea().size_m(), battle.sea().size_m() / 2) {}

void Bridge::handle(const Input& all_input, const Bindings& keys, Attention attention, float elapsed_s) {
  const Input input = attention.keys ? all_input : without_keys(all_input);
  const std::optional<Action> action = keys.action(input.pressed);
  if (battle_.listening() && attention.keys) answer_dialogue(input, action);
  hovered_.reset();
  if (attention.mouse && input.mouse_inside && placed_ && !sea_hidden() && !battle_.listening()) {
    hovered_ = mark_at(input.mouse);
  }
  const std::optional<Vec2> cursor = hovered_ ? std::optional(hovered_->point) : std::nullopt;
  const bool free_to_aim = !command_.intent();

  if (action && !(battle_.listening() && is_deed(*action))) perform(*action, input.shift());
  if (input.pad.pressed && !battle_.listening()) handle_pad(*input.pad.pressed);
  if (hovered_ && input.clicked == MouseButton::Left && free_to_aim && signpost_at(input.mouse) != nullptr) {
    look_at(hovered_->point);
  } else if (battle_.seat()) {
    handle_clicks(input);
  } else if (hovered_ && input.clicked == MouseButton::Left) {
    picked_ = hovered_->ship;
  }
  command_.advance(cursor, elapsed_s);
  if (battle_.helm) {
    const Order helm =
        helmsman_.read(input, keys, free_to_aim ? cursor : std::nullopt, camera_, battle_, elapsed_s);
    battle_.helm->advance(helm, battle_.roster.paused ? 0 : elapsed_s, battle_.steering);
  }
  const std::optional<std::size_t> slot = voyager();
  sky_fade_.advance(slot ? &battle_.latest.fleet[*slot].warp : nullptr, battle_.timeline.tick(),
                    attention.at_warp_chart, elapsed_s);
  move_camera(input, keys, attention, elapsed_s);
}

/// A last line often says what to do, and then doing it must work.
void Bridge::answer_dialogue(const Input& input, std::optional<Action> action) {
  const bool orders = input.clicked == MouseButton::Right && !battle_.helm;
  const bool acts = orders || (action && is_deed(*action)) || input.pad.pressed == PadButton::y;
  if (acts && !battle_.conversation.has_more()) battle_.conversation.skip();
}

const Signpost* Bridge::signpost_at(Point point) const {
  // At the helm the mouse aims, wherever it is.
  if (battle_.helm) return nullptr;
  const auto found = std::ranges::find_if(signposts_, [&](const Signpost& post) {
    return glm::distance(post.at, point) <= Signpost::radius + 2;
  });
  return found == signposts_.end() ? nullptr : &*found;
}

Mark Bridge::mark_at(Point point) const {
  if (const Signpost* post = signpost_at(point)) return post->mark;
  return {lens_.water_at(point), ship_at(point, battle_.scene.ships, battle_.rules(), lens_),
          site_at(point, battle_.sea(), lens_)};
}

void Bridge::warp(const WarpPlan& plan, const std::optional<Mark>& errand) {
  command_.warp(plan, errand);
  following_ = true;
}

std::optional<std::size_t> Bridge::voyager() const {
  const auto slots = slots_in(command_.voyagers());
  return following_ && !slots.empty() ? std::optional(slots[0]) : std::nullopt;
}

void Bridge::perform(Action action, bool shift) {
  const Slots before = command_.selection();
  const std::optional<std::size_t> helm_before = command_.helm_slot();
  command_.perform(action, shift);
  if (battle_.seat() && action >= Action::ship_1 && action <= Action::all_ships) {
    following_ = command_.selection() == before || (following_ && shows(command_.selection())) ||
                 sea_hidden() || !command_.voyagers().empty();
  }
  if (action == Action::centre) {
    following_ = true;
    camera_.face(Camera::north);
  }
  if (const std::optional<std::size_t> slot = command_.helm_slot(); slot && slot != helm_before) {
    const float reach_m = battle_.rules()[battle_.own_class(*slot)].reach_m;
    camera_.set_distance(std::max(Camera::usual_m, reach_m * helm_distance_in_reaches));
  }
}

bool Bridge::shows(Slots ships) const {
  return std::ranges::any_of(slots_in(ships), [&](std::size_t slot) {
    return lens_.shows(lens_.project(battle_.own(slot).position()));
  });
}

void Bridge::look_at(Vec2 place) {
  if (battle_.helm) return;
  following_ = false;
  camera_.look_at(place);
}

void Bridge::handle_pad(PadButton button) {
  if (index(button) < special_actions.size()) perform(special_actions[index(button)], false);
  if (button == PadButton::y) perform(Action::helm, false);
  if (button != PadButton::left_shoulder && button != PadButton::right_shoulder) return;
  const auto selected = slots_in(command_.selection());
  const std::size_t step = button == PadButton::right_shoulder ? 1 : ships_per_seat - 1;
  std::size_t slot = selected.empty() ? 0 : selected[0];
  for (std::size_t tried = 0; tried < ships_per_seat; ++tried) {
    slot = (slot + step) % ships_per_seat;
    if (battle_.afloat().has(slot)) break;
  }
  perform(ship_actions[slot], false);
  following_ = true;
}

void Bridge::handle_clicks(const Input& input) {
  if (hovered_ && input.clicked == MouseButton::Left) {
    if (command_.intent()) {
      command_.confirm(*hovered_, input.shift());
    } else if (!battle_.helm) {
      press_ = input.mouse;
    }
  } else if (hovered_ && input.clicked == MouseButton::Right) {
    if (command_.intent()) {
      command_.cancel();
    } else if (!battle_.helm) {
      command_.order(*hovered_, input.shift());
    }
  }
  if (!press_) return;
  dragging_ = dragging_ || glm::distance(*press_, input.mouse) > shortest_drag;
  if (input.let_go == MouseButton::Left) finish_selecting(input);
  if (input.held(MouseButton::Left)) return;
  press_.reset();
  dragging_ = false;
}

void Bridge::finish_selecting(const Input& input) {
  Slots chosen;
  if (dragging_) {
    chosen = ships_in_box(*press_, input.mouse, *battle_.seat(), battle_.scene.ships, lens_);
  } else if (hovered_ && hovered_->ship && battle_.is_mine(*hovered_->ship)) {
    chosen = Slots::only(slot_of(*hovered_->ship));
  }
  if (chosen.empty() && !dragging_ && hovered_) command_.select_site(hovered_->site);
  // With three ships, an empty selection is never what was meant.
  if (chosen.empty()) return;
  command_.select(chosen, input.shift());
  following_ = false;
}

void Bridge::pan_camera(const Input& input, const Bindings& keys, bool edge_scroll, float elapsed_s) {
  Vec2 push = key_push(input, keys) + input.pad.left_stick;
  if (edge_scroll && input.mouse_inside) {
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
  if (grip_ || (hovered_ && input.clicked == MouseButton::Middle)) grip_ = input.mouse;
}

void Bridge::move_camera(const Input& input, const Bindings& keys, Attention attention, float elapsed_s) {
  const auto pair = [&](Action less, Action more) {
    return axis(input.held(keys.key(less)), input.held(keys.key(more)));
  };
  if (battle_.helm) {
    following_ = true;
  } else {
    pan_camera(input, keys, attention.edge_scroll, elapsed_s);
  }
  camera_.turn(pair(Action::turn_left, Action::turn_right) * turn_rps * elapsed_s);
  const float notches =
      (hovered_ ? input.wheel : 0) + pair(Action::zoom_out, Action::zoom_in) * zoom_notches_per_s * elapsed_s;
  if (notches != 0) {
    const bool to_cursor = hovered_ && input.wheel > 0 && !following_;
    camera_.zoom(std::pow(zoom_per_notch, notches),
                 to_cursor ? lens_.water_at(input.mouse) : camera_.focus());
  }
  if (const std::optional<Vec2> wreck = battle_.finale(); wreck && !battle_.helm) {
    look_at(*wreck);
    camera_.set_distance(finale_distance_m);
  }
  if (following_) follow(elapsed_s);
  camera_.advance(elapsed_s);
}

Vec2 Bridge::towards_enemies(Vec2 from) const {
  Vec2 sum;
  float count = 0;
  for (const SceneShip& ship : battle_.scene.ships) {
    if (!battle_.is_enemy(ship.id) || !is_present(ship) || !within(from, ship.motion.position, fight_m))
      continue;
    sum += track(from, ship.motion.position);
    ++count;
  }
  return count > 0 ? sum * (lean_share * camera_.distance_m() / count) : Vec2{};
}

void Bridge::follow(float elapsed_s) {
  if (!battle_.seat()) {
    director_.direct(battle_.scene, battle_.roster.paused, elapsed_s, camera_);
    return;
  }
  if (const std::optional<std::size_t> slot = voyager()) {
    const Contact& ship = battle_.own(*slot);
    const Vec2 goal = ship.presence == Presence::arriving
                          ? ship.position()
                          : quadrant_centre(battle_.sea(), battle_.latest.fleet[*slot].warp.to);
    if (sky_fade_.has_left()) camera_.cut_to(goal);
    return;
  }
  if (command_.selection().empty()) return leave_wreck(elapsed_s);
  at_wreck_s_ = 0;
  follow_selection(elapsed_s);
}

void Bridge::follow_selection(float elapsed_s) {
  SmallList<Vec2, ships_per_seat> places;
  for (const std::size_t slot : slots_in(command_.selection())) {
    if (const SceneShip* ship = battle_.shown(slot)) places.push_back(ship->motion.position);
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
  camera_.look_at(sum / count + lean_ + camera_.to_sea({0, following_lift * camera_.distance_m()}));
}

/// Goes on to the player's other ships or, while there are none, to the team's fighting.
void Bridge::leave_wreck(float elapsed_s) {
  if (!battle_.roster.paused) at_wreck_s_ += elapsed_s;
  if (at_wreck_s_ < mourning_s || battle_.outcome) return;
  if (!command_.intent()) command_.select(whole_fleet, false);
  if (battle_.afloat().empty()) director_.direct(battle_.scene, battle_.roster.paused, elapsed_s, camera_);
}

float Bridge::jolt(const Effect& effect) const {
  constexpr float heaviest_damage = 250;
  const Vec2 place{effect.position.x, effect.position.z};
  const float nearness = std::max(0.0F, 1 - distance(place, camera_.focus()) / camera_.distance_m());
  if (effect.kind == EffectKind::destroyed) return nearness;
  const bool felt = effect.kind == EffectKind::hit_ship && effect.ship && battle_.is_mine(*effect.ship);
  return felt ? nearness * battle_.rules()[effect.weapon].damage / heaviest_damage : 0;
}

void Bridge::frame_scene(Point screen, float shake) {
  for (const Effect& effect : battle_.scene.effects) camera_.shake(jolt(effect) * shake);
  if (!placed_ && battle_.begun()) {
    if (battle_.seat()) camera_.look_at(battle_.sea().base(team_of(*battle_.seat())));
    follow(0);
    camera_.settle();
    placed_ = true;
  }
  battle_.scene.viewpoint = camera_.viewpoint(screen.x / screen.y);
  battle_.scene.sky = sky_fade_.sky();
  lens_ = Lens(battle_.scene.viewpoint, screen);
  battle_.scene.lines = markings(battle_, command_, hovered_);
  battle_.scene.lines.insert(battle_.scene.lines.end(), battle_.overlay.begin(), battle_.overlay.end());
}

}  // namespace ironwake
