#include "client/input/battle_input.hpp"

#include <glm/geometric.hpp>

#include "client/match/picking.hpp"

namespace ironwake::client {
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

BattleInput::BattleInput(ClientMatch& match)
    : match_(match), orders_(match), camera_controller_(match, orders_) {}

void BattleInput::handle(const Input& all_input, const Bindings& keys, UnclaimedInput unclaimed,
                         float elapsed_s) {
  const Input input = unclaimed.keys ? all_input : without_keys(all_input);
  const std::optional<Action> action = keys.action(input.pressed);
  if (match_.listening() && unclaimed.keys) answer_dialogue(input, action);
  unclaimed.mouse = unclaimed.mouse && input.mouse_inside && camera_controller_.placed() && !sea_hidden();
  hovered_.reset();
  // At the helm, the click that passes a line of dialogue must not fire.
  if (unclaimed.mouse && !(match_.listening() && match_.helm)) hovered_ = mark_at(input.mouse);
  const std::optional<Vec2> cursor = hovered_ ? std::optional(hovered_->point) : std::nullopt;
  const bool free_to_aim = !orders_.intent();

  if (action && !(match_.listening() && action == Action::helm)) perform(*action, input.shift());
  if (input.pad.pressed && !match_.listening()) handle_pad(*input.pad.pressed);
  if (hovered_ && input.clicked == MouseButton::Left && free_to_aim && signpost_at(input.mouse) != nullptr) {
    look_at(hovered_->point);
  } else if (match_.seat()) {
    handle_clicks(input);
  } else if (hovered_ && input.clicked == MouseButton::Left) {
    picked_ = hovered_->ship;
  }
  orders_.advance(cursor, elapsed_s);
  if (match_.helm) {
    const Order helm =
        helm_input_.read(input, keys, free_to_aim ? cursor : std::nullopt, camera(), match_, elapsed_s);
    match_.helm->advance(helm, match_.roster.paused ? 0 : elapsed_s, match_.steering);
  }
  camera_controller_.move(input, keys, unclaimed, elapsed_s);
}

/// An order is taken on any line. The last often says what to do, so doing it also ends the dialogue.
void BattleInput::answer_dialogue(const Input& input, std::optional<Action> action) {
  const bool orders = input.clicked == MouseButton::Right && !match_.helm;
  const bool acts = orders || (action && is_deed(*action)) || input.pad.pressed == PadButton::y;
  if (acts && !match_.conversation.has_more()) match_.conversation.skip();
}

const Signpost* BattleInput::signpost_at(Point point) const {
  // At the helm the mouse aims, wherever it is.
  if (match_.helm) return nullptr;
  const auto found = std::ranges::find_if(signposts_, [&](const Signpost& post) {
    return glm::distance(post.at, point) <= Signpost::radius + 2;
  });
  return found == signposts_.end() ? nullptr : &*found;
}

Mark BattleInput::mark_at(Point point) const {
  if (const Signpost* post = signpost_at(point)) return post->mark;
  return {lens().water_at(point), ship_at(point, match_.scene.ships, match_.rules(), lens()),
          site_at(point, match_.map(), lens())};
}

void BattleInput::warp(const WarpPlan& plan, const std::optional<Mark>& errand) {
  orders_.warp(plan, errand);
  camera_controller_.set_following(true);
}

void BattleInput::perform(Action action, bool shift) {
  const Slots before = orders_.selection();
  const std::optional<std::size_t> helm_before = orders_.helm_slot();
  orders_.perform(action, shift);
  if (match_.seat() && action >= Action::ship_1 && action <= Action::all_ships) {
    camera_controller_.set_following(orders_.selection() == before ||
                                     (following() && shows(orders_.selection())) || sea_hidden() ||
                                     !orders_.voyagers().empty());
  }
  if (action == Action::centre) {
    camera_controller_.set_following(true);
    camera().face(Camera::north);
  }
  if (const std::optional<std::size_t> slot = orders_.helm_slot(); slot && slot != helm_before)
    camera_controller_.suit_helm(*slot);
}

void BattleInput::handle_pad(PadButton button) {
  if (index(button) < special_actions.size()) perform(special_actions[index(button)], false);
  if (button == PadButton::y) perform(Action::helm, false);
  if (button != PadButton::left_shoulder && button != PadButton::right_shoulder) return;
  const auto selected = slots_in(orders_.selection());
  const std::size_t step = button == PadButton::right_shoulder ? 1 : ships_per_seat - 1;
  std::size_t slot = selected.empty() ? 0 : selected[0];
  for (std::size_t tried = 0; tried < ships_per_seat; ++tried) {
    slot = (slot + step) % ships_per_seat;
    if (match_.afloat().has(slot)) break;
  }
  perform(ship_actions[slot], false);
  camera_controller_.set_following(true);
}

void BattleInput::right_click(const Input& input) {
  if (!match_.seat() || sea_hidden()) return;
  if (orders_.intent()) {
    orders_.cancel();
  } else if (!match_.helm) {
    orders_.order(mark_at(input.mouse), input.shift());
  }
}

void BattleInput::handle_clicks(const Input& input) {
  if (hovered_ && input.clicked == MouseButton::Left) {
    if (orders_.intent()) {
      orders_.confirm(*hovered_, input.shift());
    } else if (!match_.helm) {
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

void BattleInput::finish_selecting(const Input& input) {
  Slots chosen;
  if (dragging_) {
    chosen = ships_in_box(*press_, input.mouse, *match_.seat(), match_.scene.ships, lens());
  } else if (hovered_ && hovered_->ship && match_.is_mine(*hovered_->ship)) {
    chosen = Slots::only(slot_of(*hovered_->ship));
  }
  if (chosen.empty() && !dragging_ && hovered_) orders_.select_site(hovered_->site);
  // With three ships, an empty selection is never what was meant.
  if (chosen.empty()) return;
  orders_.select(chosen, input.shift());
  camera_controller_.set_following(false);
}

}  // namespace ironwake::client
