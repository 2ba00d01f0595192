// Moves a battle's camera: by the player's hand, or after their ships, the fighting or the last wreck.
#pragma once

#include "client/input/input.hpp"
#include "client/input/order_controller.hpp"
#include "client/match/director.hpp"
#include "client/match/sky_fade.hpp"

namespace ironwake::client {

/// The part of the input that the interface has left for the battle.
struct UnclaimedInput {
  bool keys = true;
  bool mouse = true;
  bool edge_scroll = false;
  bool at_warp_chart = false;
};

class CameraController {
 public:
  /// It follows the selection, and changes that only to move on from a wreck.
  CameraController(ClientMatch& match, OrderController& orders);

  /// Call it every frame. `unclaimed.mouse` is whether the mouse points at the sea.
  void move(const Input& input, const Bindings& keys, UnclaimedInput unclaimed, float elapsed_s);

  /// Sets the scene's viewpoint and sky, and makes the lens match the picture that will be drawn of it.
  void frame_scene(Point screen, float shake);

  void look_at(Vec2 place);

  /// Follows the selection from now on, in the part of the screen above `top`.
  void show_ships_above(float top);
  void set_following(bool following) { following_ = following; }

  /// Stands far enough off to show what a ship's weapons reach.
  void suit_helm(std::size_t slot);

  Camera& camera() { return camera_; }
  [[nodiscard]] const Lens& lens() const { return lens_; }
  [[nodiscard]] bool following() const { return following_; }
  [[nodiscard]] bool sea_hidden() const { return sky_fade_.hides_sea(); }
  [[nodiscard]] std::optional<std::size_t> voyager() const;
  [[nodiscard]] bool shows(Slots ships) const;

  /// Whether the lens shows the battle yet.
  [[nodiscard]] bool placed() const { return placed_; }

 private:
  void pan(const Input& input, const Bindings& keys, UnclaimedInput unclaimed, float elapsed_s);
  void follow(float elapsed_s);
  void follow_selection(float elapsed_s);
  void leave_wreck(float elapsed_s);
  [[nodiscard]] Vec2 towards_enemies(Vec2 from) const;
  [[nodiscard]] float jolt(const Effect& effect) const;

  ClientMatch& match_;
  OrderController& orders_;
  Camera camera_;
  Director director_;
  SkyFade sky_fade_;
  Lens lens_;
  std::optional<Point> grip_;  ///< Where the mouse last was, while the middle button drags the sea.
  Vec2 lean_;                  ///< From the ships followed to the middle of the view.
  std::optional<float> panel_top_;
  float at_wreck_s_ = 0;  ///< Since the last of the ships followed was sunk.
  bool following_ = true;
  bool placed_ = false;
};

}  // namespace ironwake::client
