// The warnings under the clock.
#include <fmt/core.h>

#include "client/match/dangers.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float poor_loss = 0.1F;
constexpr float poor_round_trip_s = 0.35F;
constexpr float long_silence_s = 0.6F;
constexpr float low_air = 0.25F;

void banner(Box& room, std::string_view glyph, std::string_view words, Colour colour, float beat = 1) {
  constexpr float icon_width = 26;
  const float width = std::min(room.width(), measure(words, Font::bold).x + icon_width + 2 * margin + 4);
  Box box = Box::around(room.cut_top(control_height, 4).centre(), {width, control_height});
  fill(box, ink::panel);
  stroke(box, faded(colour, mix(0.35F, 1, beat)), corner, 2);
  box.cut_left(margin);
  text(box.cut_left(icon_width), glyph, Font::icon, colour);
  text(box, words, Font::bold, ink::text);
}

void link_alert(const Hud& hud, Box& room) {
  const NetStats& net_stats = hud.net_stats;
  if (net_stats.reconnecting) {
    banner(room, icon::signal, "Connection lost. Calling the server again…", ink::danger);
  } else if (net_stats.silence_s > long_silence_s) {
    banner(room, icon::signal, "Waiting for the server…", ink::brass);
  } else if (!hud.memory.server_address.empty() &&
             (net_stats.loss > poor_loss || to_seconds(hud.match.round_trip) > poor_round_trip_s)) {
    banner(room, icon::signal, "Poor connection", ink::brass);
  }
}

void fleet_alerts(const Hud& hud, Box& room) {
  const ClientMatch& match = hud.match;
  if (match.roster.commanders[index(*match.seat())].away) {
    banner(room, icon::idle, "A bot is sailing for you. Press any key.", ink::brass);
  }
  if (const auto torpedoes = incoming_torpedoes(match); !torpedoes.empty()) {
    const std::size_t slot = torpedoes.front().slot;
    banner(room, icon::warning, fmt::format("Torpedo! {}, turn hard", match.name_of(slot)), ink::danger,
           hud.context.beat());
  }
  const auto* spooling = std::ranges::find_if(
      match.latest.fleet, [](const ShipStatus& status) { return status.warp.phase == WarpPhase::spooling; });
  if (spooling != match.latest.fleet.end()) {
    const float left_s = std::ceil(seconds(std::max(1, spooling->warp.ends - match.latest.view.tick)));
    banner(room, icon::warp, fmt::format("Warp in {:.0f}", left_s), ink::energy);
  }
  for (const std::size_t slot : slots_in(match.afloat())) {
    if (match.own(slot).shielded && !match.mode().co_op && match.latest.fleet[slot].task == Verb::stop) {
      banner(room, icon::ship, fmt::format("{} awaits orders", match.name_of(slot)), ink::good);
    }
    if (!match.own(slot).dived() || match.latest.fleet[slot].air > low_air) continue;
    banner(room, icon::of(weapon_kind("dive")), fmt::format("{} is low on air", match.name_of(slot)),
           ink::air);
  }
}

}  // namespace

void alerts(const Hud& hud, Box box) {
  constexpr float usual_width = 320;
  const Point top{box.centre().x, box.min.y};
  if (hud.match.paused_by_player() && !hud.match.listening()) {
    banner(box, icon::pause, fmt::format("Paused. {} resumes.", hud.context.key_name(Action::pause)),
           ink::brass);
  }
  link_alert(hud, box);
  if (hud.match.seat()) fleet_alerts(hud, box);
  if (box.min.y > top.y)
    hud.memory.covered.push_back(Box::at(top - Point(usual_width / 2, 0), {usual_width, box.min.y - top.y}));
}

}  // namespace ironwake::client::ui
