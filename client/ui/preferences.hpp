// The player's choices, which the panels edit and the program keeps between runs.
#pragma once

#include <string>

#include "client/audio/volumes.hpp"
#include "client/input/actions.hpp"
#include "client/match/layers.hpp"
#include "shared/rules/rules.hpp"
#include "shared/transport/address.hpp"

namespace ironwake::client {

enum class Side : std::uint8_t { any, blue, red };
inline constexpr std::array<std::string_view, 3> side_names{"any", "blue", "red"};

constexpr std::optional<Team> team_of(Side side) {
  if (side == Side::any) return std::nullopt;
  return side == Side::blue ? Team::blue : Team::red;
}

constexpr Side side_of(std::optional<Team> team) {
  if (!team) return Side::any;
  return team == Team::blue ? Side::blue : Side::red;
}

enum class MapSize : std::uint8_t { automatic, small, medium, large, file };
inline constexpr std::array<std::string_view, 5> map_size_names{"auto", "small", "medium", "large", "file"};

/// Team colours, named for the kind of colour blindness that they suit.
enum class Vision : std::uint8_t { standard, red_green, blue_yellow };
inline constexpr std::array<std::string_view, 3> vision_names{"standard", "red-green", "blue-yellow"};

enum class Detail : std::uint8_t { automatic, low, medium, high };
inline constexpr std::array<std::string_view, 4> detail_names{"auto", "low", "medium", "high"};

template <class T>
struct Limits {
  T low;
  T high;
};

/// Where a setting has these limits, 0 leaves it to the game.
inline constexpr Limits<float> ui_scale_limits{1, 4};
inline constexpr Limits<float> render_scale_limits{0.25F, 1};
inline constexpr Limits<int> world_hz_limits{10, 240};
inline constexpr Limits<int> layer_hz_limits{1, 240};
inline constexpr Limits<int> ui_hz_limits{30, 240};

/// A match on the player's own machine.
struct BattleSetup {
  MapSize map_size = MapSize::automatic;
  std::string map_file;
  std::string seed;  ///< Digits, or empty for a new map each time.
  int team_size = 4;
  Level bot_level = Level::normal;
  int port = default_port;  ///< When hosting for friends.

  friend bool operator==(const BattleSetup&, const BattleSetup&) = default;
};

inline constexpr Limits<int> patrol_seat_limits{1, 6};

/// How far the player has come through the missions.
struct PatrolRecord {
  std::vector<std::string> won;  ///< Mission ids.
  std::string mission;           ///< The one chosen in the menu.
  int seats = 1;                 ///< With more than one, it is hosted for friends.
  bool offer_tutorial = true;

  [[nodiscard]] bool has_won(std::string_view id) const { return std::ranges::find(won, id) != won.end(); }

  /// The menu then moves on to the first mission that is still to be won.
  void win(const std::string& id) {
    if (has_won(id)) return;
    won.push_back(id);
    mission.clear();
  }

  friend bool operator==(const PatrolRecord&, const PatrolRecord&) = default;
};

struct Preferences {
  std::string name = "Commander";
  Side side = Side::any;
  std::vector<std::string> fleet;  ///< Class ids by slot; empty for the server's own choice.
  std::string last_server;
  BattleSetup setup;
  PatrolRecord patrol;

  bool fullscreen = false;
  bool vsync = true;
  float ui_scale = 0;
  float render_scale = 0;
  int ui_hz = 0;
  int world_hz = 0;
  PerLayer<int> layer_hz{};
  Detail detail = Detail::automatic;
  bool show_rates = false;

  Vision vision = Vision::standard;
  float shake = 1;
  bool flashing = true;
  bool edge_scroll = true;  ///< In full screen only, where the mouse cannot leave.

  Volumes volumes;
  Bindings keys;

  friend bool operator==(const Preferences&, const Preferences&) = default;
};

}  // namespace ironwake::client
