#include "client/input/actions.hpp"

#include <algorithm>

#include "shared/story/dialogue_file.hpp"

namespace ironwake::client {
namespace {

constexpr std::array<ActionInfo, action_count> actions{{
    {Action::ahead, "ahead", "Pan up, or ahead", Key::W},
    {Action::astern, "astern", "Pan down, or astern", Key::S},
    {Action::port, "port", "Pan left, or to port", Key::A},
    {Action::starboard, "starboard", "Pan right, or to starboard", Key::D},
    {Action::turn_left, "turn_left", "Turn the view left", Key::Q},
    {Action::turn_right, "turn_right", "Turn the view right", Key::E},
    {Action::zoom_in, "zoom_in", "Zoom in", Key::PageUp},
    {Action::zoom_out, "zoom_out", "Zoom out", Key::PageDown},
    {Action::centre, "centre", "Follow with the camera", Key::Home,
     "Face north, and keep the selected ships in view."},
    {Action::helm, "helm", "Helm", Key::Space,
     "Steer and aim one ship yourself, or hand it back. You can aim better than its crew."},

    {Action::ship_1, "ship_1", "First ship", Key::Num1},
    {Action::ship_2, "ship_2", "Second ship", Key::Num2},
    {Action::ship_3, "ship_3", "Third ship", Key::Num3},
    {Action::all_ships, "all_ships", "All ships", Key::Num4},
    {Action::special_1, "special_1", "First ability", Key::Z},
    {Action::special_2, "special_2", "Second ability", Key::X},
    {Action::special_3, "special_3", "Third ability", Key::C},

    {Action::attack_move, "attack_move", "Attack-move", Key::F,
     "Sail to a place, and stop to fight whatever is met on the way."},
    {Action::patrol, "patrol", "Patrol", Key::R, "Sail between here and a place, fighting on the way."},
    {Action::follow, "follow", "Follow", Key::G, "Keep near a ship. Click open water to follow the cursor."},
    {Action::orbit, "orbit", "Orbit", Key::T, "Circle a ship, a settlement or a place, broadside on."},
    {Action::evade, "evade", "Evade", Key::V, "Run from a ship or a place."},
    {Action::stop, "stop", "Stop", Key::B, "Drop every order and heave to."},
    {Action::hold_fire, "hold_fire", "Hold fire", Key::H,
     "Keep the guns silent, or let them fire at will again."},
    {Action::scan, "scan", "Scan", Key::N,
     "Learn the people and stores of the selected or the nearest settlement, from inside its outer ring."},
    {Action::ping_attack, "ping_attack", "Ping: attack", Key::Y,
     "Mark a place for your team to attack. Bots answer too."},
    {Action::ping_defend, "ping_defend", "Ping: defend", Key::U,
     "Mark a place for your team to defend. Bots answer too."},

    {Action::chart, "chart", "Chart", Key::M, "The whole sea. Orders and pings work on it too."},
    {Action::warp, "warp", "Warp", Key::J, "Jump to another quadrant, at a cost in energy."},
    {Action::scoreboard, "scoreboard", "Scoreboard", Key::Tab, "Who is playing, and whom to mute."},
    {Action::fleet, "fleet", "Fleet and side", Key::L, "Choose your three ships, or change sides."},
    {Action::chat, "chat", "Chat", Key::Enter, "Talk to your team. With Shift, talk to everyone."},
    {Action::pause, "pause", "Pause", Key::P, "Stop the clock. You can still give orders."},
    {Action::help, "help", "Controls", Key::F1, "Every key and button."},
    {Action::rates, "rates", "Rates and ping", Key::F3},
    {Action::fullscreen, "fullscreen", "Full screen", Key::F11},
}};

constexpr bool in_order() {
  for (std::size_t at = 0; at < actions.size(); ++at) {
    if (index(actions[at].action) != at || actions[at].id != action_ids[at]) return false;
  }
  return true;
}
static_assert(action_ids.size() == action_count && in_order());

}  // namespace

std::span<const ActionInfo, action_count> all_actions() { return actions; }

bool is_bindable(Key key) {
  const bool arrow = key >= Key::Left && key <= Key::Down;
  return key != Key::Unknown && key != Key::Escape && key != Key::LShift && key != Key::RShift && !arrow;
}

Bindings::Bindings() {
  for (const ActionInfo& info : actions) keys_[index(info.action)] = info.qwerty;
}

std::optional<Action> Bindings::action(Key key) const {
  const auto* found = std::ranges::find(keys_, key);
  if (found == keys_.end()) return std::nullopt;
  return static_cast<Action>(found - keys_.begin());
}

void Bindings::bind(Action action, Key key) {
  std::ranges::replace(keys_, key, Key{keys_[index(action)]});
  keys_[index(action)] = key;
}

}  // namespace ironwake::client
