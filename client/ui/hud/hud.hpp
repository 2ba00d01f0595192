// The interface of a match: where each panel lies, and what it can read and work.
#pragma once

#include <set>

#include "client/input/battle_input.hpp"
#include "client/ui/chart/chart_picture.hpp"
#include "client/ui/ui_context.hpp"

namespace ironwake::client {
class Playback;
}

namespace ironwake::client::ui {

/// It outlasts a match, so that talk carries on into the next.
struct Talk {
  /// Keeps a line, unless its speaker is muted. Returns whether it did.
  bool hear(const Chat& chat);
  [[nodiscard]] bool is_muted(const Chat& chat) const;

  std::deque<Recent<Chat>> lines;
  std::set<std::string> muted;  ///< By name, which stays when a player changes seats.
  bool watchers_muted = false;
  std::optional<Chat> draft;  ///< The line being typed.

  /// Set empty to catch what the server says next.
  std::optional<std::string> answer;
};

/// How the program and its link are doing.
struct NetStats {
  float ui_hz = 0;
  float world_hz = 0;
  PerLayer<float> layer_hz{};
  float render_scale = 1;
  float snapshot_hz = 0;
  float loss = 0;
  float silence_s = 0;  ///< Since the last snapshot.
  bool reconnecting = false;
};

/// How friends reach a match that this machine hosts.
struct Invitation {
  std::vector<std::string> addresses;
  int port = 0;
  std::string key;
  bool has_password = false;
};

/// What has been picked on the warp chart.
struct WarpChoice {
  std::optional<Vec2> goal;
  int speed = max_warp_speed;
};

/// What the panels of a match remember between frames.
struct HudMemory {
  Talk talk;
  std::optional<Invitation> invitation;
  std::string server_address;  ///< Empty unless the server is someone else's.
  std::string room_code;
  std::string next_mission;      ///< The id of the one after this, unless the server is another's.
  Playback* playback = nullptr;  ///< Set in a replay.
  bool result_read = false;      ///< The end screen of a replay has been put away.
  WarpChoice warp;
  std::vector<Box> covered;  ///< Where panels lay over the sea in the last frame, for signposts to keep off.
};

struct Hud {
  UiContext& context;
  HudMemory& memory;
  ClientMatch& match;
  BattleInput& battle_input;
  const ChartPicture& chart;
  NetStats net_stats;

  [[nodiscard]] Colour colour(UnitId ship) const { return context.colour(match.team_at(ship)); }
  [[nodiscard]] Colour colour(Owner owner) const { return context.colour(owner.team); }

  /// Whether anyone could hear the player.
  [[nodiscard]] bool can_chat() const { return memory.playback == nullptr && !match.roster.can_pause; }

  /// Does what an action's key or button does, whether that opens a panel or commands ships.
  void perform(Action action);
};

/// What the interface leaves of this frame's input for the battle.
UnclaimedInput unclaimed(const UiContext& context, const HudMemory& memory);

/// Handles the keys that open panels, and draws everything.
void draw_hud(Hud& hud);

}  // namespace ironwake::client::ui
