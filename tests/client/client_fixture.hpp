// A small battle that a test scripts by hand, with no server.
#pragma once

#include "client/input/battle_input.hpp"
#include "shared/rules/data_folder.hpp"
#include "tests/support/unit_ids.hpp"

namespace ironwake::client {

inline constexpr Point test_screen{1280, 720};
inline constexpr float frame_s = 1.0F / 60;

/// One commander a side on open water. The player is blue, with a patrol boat, a destroyer and a cruiser.
struct ClientFixture {
  static constexpr SeatId seat{0};
  static constexpr UnitId enemy = ship_of(SeatId{1}, 0);
  static constexpr Vec2 middle{1024, 1024};
  static constexpr Vec2 town{500, 1700};

  explicit ClientFixture(std::vector<Vec2> towns = {town});

  Contact& ship(UnitId id) { return snapshot.view.units[index(id)]; }
  Contact& own(std::size_t slot) { return ship(ship_of(seat, slot)); }
  [[nodiscard]] WeaponId weapon(std::string_view id) const;

  /// Delivers the snapshot for that many more ticks, drawing a frame after each. Returns the effects seen.
  std::vector<Effect> play(Tick count = 1);

  void tap(Key key);
  void hold(Key key, bool down);
  void click(Vec2 place, MouseButton button);
  void mouse(Vec2 place, MouseButton button, bool down);
  void hover(Vec2 place);

  /// The orders given since the last call.
  std::vector<Order> orders();

  ClientMatch match;
  BattleInput battle_input{match};
  Snapshot snapshot;
  Time now = Time{} + std::chrono::hours(1);

 private:
  void handle(const InputEvent& event);

  InputQueue events_;
};

}  // namespace ironwake::client
