#include "client/input/bridge.hpp"

#include <glm/geometric.hpp>

#include "client/input/markings.hpp"
#include "client/scene/picking.hpp"

namespace ironwake {
namespace {

constexpr float shortest_drag = 6;

/// Whether an action is a deed, where the others only choose ships or move the camera.
bool is_deed(Action action) {
  return action == Action::helm || (action >= Action::special_1 && action <= Action::warp);
}

Input without_keys(Input input) {
  input.keys.reset();
  input.pressed = Key::Unknown;
  input.pad = {};
  return input;
}

}  // namespace

Bridge::Bridge(Battle& battle) : battle_(battle), command_(battle), camerawork_(battle, command_) {}

void Bridge::handle(const Input& all_input, const Bindings& keys, Attention attention, float elapsed_s) {
  const Input input = attention.keys ? all_input : without_keys(all_input);
  const std::optional<Action> action = keys.action(input.pressed);
  if (battle_.listening() && attention.keys) answer_dialogue(input, action);
  attention.mouse = attention.mouse && input.mouse_inside && camerawork_.placed() && !sea_hidden();
  hovered_.reset();
  // At the helm, the click that passes a line of dialogue must not fire.
  if (attention.mouse && !(battle_.listening() && battle_.helm)) hovered_ = mark_at(input.mouse);
  const std::optional<Vec2> cursor = hovered_ ? std::optional(hovered_->point) : std::nullopt;
  const bool free_to_aim = !command_.intent();

  if (action && !(battle_.listening() && action == Action::helm)) perform(*action, input.shift());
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
        helmsman_.read(input, keys, free_to_aim ? cursor : std::nullopt, camera(), battle_, elapsed_s);
    battle_.helm->advance(helm, battle_.roster.paused ? 0 : elapsed_s, battle_.steering);
  }
  camerawork_.move(input, keys, attention, elapsed_s);
}

/// An order is taken on any line. The last often says what to do, so doing it also ends the dialogue.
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
  return {lens().water_at(point), ship_at(point, battle_.scene.ships, battle_.rules(), lens()),
          site_at(point, battle_.sea(), lens())};
}

void Bridge::warp(const WarpPlan& plan, const std::optional<Mark>& errand) {
  command_.warp(plan, errand);
  camerawork_.set_following(true);
}

void Bridge::perform(Action action, bool shift) {
  const Slots before = command_.selection();
  const std::optional<std::size_t> helm_before = command_.helm_slot();
  command_.perform(action, shift);
  if (battle_.seat() && action >= Action::ship_1 && action <= Action::all_ships) {
    camerawork_.set_following(command_.selection() == before ||
                              (following() && shows(command_.selection())) || sea_hidden() ||
                              !command_.voyagers().empty());
  }
  if (action == Action::centre) {
    camerawork_.set_following(true);
    camera().face(Camera::north);
  }
  if (const std::optional<std::size_t> slot = command_.helm_slot(); slot && slot != helm_before)
    camerawork_.suit_helm(*slot);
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
  camerawork_.set_following(true);
}

void Bridge::right_click(const Input& input) {
  if (!battle_.seat() || sea_hidden()) return;
  if (command_.intent()) {
    command_.cancel();
  } else if (!battle_.helm) {
    command_.order(mark_at(input.mouse), input.shift());
  }
}

void Bridge::handle_clicks(const Input& input) {
  if (hovered_ && input.clicked == MouseButton::Left) {
    if (command_.intent()) {
      command_.confirm(*hovered_, input.shift());
    } else if (!battle_.helm) {
      press_ = input.mouse;
    }
  } else if (hovered_ && input.clicked == MouseButton::Right) {
    right_click(input);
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
    chosen = ships_in_box(*press_, input.mouse, *battle_.seat(), battle_.scene.ships, lens());
  } else if (hovered_ && hovered_->ship && battle_.is_mine(*hovered_->ship)) {
    chosen = Slots::only(slot_of(*hovered_->ship));
  }
  if (chosen.empty() && !dragging_ && hovered_) command_.select_site(hovered_->site);
  // With three ships, an empty selection is never what was meant.
  if (chosen.empty()) return;
  command_.select(chosen, input.shift());
  camerawork_.set_following(false);
}

void Bridge::frame_scene(Point screen, float shake) {
  camerawork_.frame_scene(screen, shake);
  battle_.scene.lines = markings(battle_, command_, hovered_);
  battle_.scene.lines.insert(battle_.scene.lines.end(), battle_.overlay.begin(), battle_.overlay.end());
}

}  // namespace ironwake
