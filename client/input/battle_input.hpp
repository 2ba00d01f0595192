// Where the player stands in a battle: it turns input into selections, orders and steering.
#pragma once

#include "client/input/camera_controller.hpp"
#include "client/input/helm_input.hpp"

namespace ironwake::client {

/// A token that stands for something elsewhere, most often beyond the edge of the screen.
struct Signpost {
  static constexpr float radius = 12;

  Point at;
  Mark mark;
};

class BattleInput {
 public:
  explicit BattleInput(ClientMatch& match);

  /// Call it every frame.
  void handle(const Input& input, const Bindings& keys, UnclaimedInput unclaimed, float elapsed_s);

  /// Does what a key or a button does. Choosing the same ships twice sends the camera after them.
  void perform(Action action, bool shift);

  /// Acts on what lies under the mouse. A panel that has no use for a right-click passes it on with this.
  void right_click(const Input& input);

  /// Sends the camera to a place, and leaves it there.
  void look_at(Vec2 place) { camera_controller_.look_at(place); }

  /// Keeps the selected ships in view above a panel that covers the screen from `top` down.
  void show_ships_above(float top) { camera_controller_.show_ships_above(top); }

  /// Carries out a plan that has no hitch, and follows the ships that go.
  void warp(const WarpPlan& plan, const std::optional<Mark>& errand = {});

  /// Those now on the screen. Pointing at one is pointing at what it stands for.
  void set_signposts(std::vector<Signpost> signposts) { signposts_ = std::move(signposts); }

  /// The ship that the camera is following through warp.
  [[nodiscard]] std::optional<std::size_t> voyager() const { return camera_controller_.voyager(); }
  [[nodiscard]] bool sea_hidden() const { return camera_controller_.sea_hidden(); }

  /// Sets the scene's viewpoint and sky, and makes the lens match the picture that will be drawn of
  /// it. `shake`, from 0 to 1, is how much blasts may shake the camera.
  void frame_scene(Point screen, float shake) { camera_controller_.frame_scene(screen, shake); }

  OrderController& orders() { return orders_; }
  Camera& camera() { return camera_controller_.camera(); }
  [[nodiscard]] const OrderController& orders() const { return orders_; }
  [[nodiscard]] const Lens& lens() const { return camera_controller_.lens(); }

  /// Whether any of some ships, which must be afloat, is on the screen.
  [[nodiscard]] bool shows(Slots ships) const { return camera_controller_.shows(ships); }

  /// What the mouse points at, when it is over the sea.
  [[nodiscard]] const std::optional<Mark>& hovered() const { return hovered_; }

  /// The first corner of the selection box, while one is being dragged.
  [[nodiscard]] std::optional<Point> box_corner() const { return dragging_ ? press_ : std::nullopt; }

  /// Whether the camera keeps to the selection or, for a watcher, to the fighting.
  [[nodiscard]] bool following() const { return camera_controller_.following(); }

  /// The ship that a watcher last clicked; none after a click on open water.
  [[nodiscard]] std::optional<UnitId> picked() const { return picked_; }
  void pick(std::optional<UnitId> ship) { picked_ = ship; }

 private:
  [[nodiscard]] const Signpost* signpost_at(Point point) const;
  [[nodiscard]] Mark mark_at(Point point) const;
  void answer_dialogue(const Input& input, std::optional<Action> action);
  void handle_pad(PadButton button);
  void handle_clicks(const Input& input);
  void finish_selecting(const Input& input);

  ClientMatch& match_;
  OrderController orders_;
  HelmInput helm_input_;
  CameraController camera_controller_;
  std::optional<Mark> hovered_;
  std::vector<Signpost> signposts_;
  std::optional<UnitId> picked_;
  std::optional<Point> press_;  ///< Where the left button went down on the sea.
  bool dragging_ = false;
};

}  // namespace ironwake::client
