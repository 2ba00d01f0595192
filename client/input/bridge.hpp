// Where the player stands in a battle: it turns input into camera moves, selections, orders and steering.
#pragma once

#include "client/input/command.hpp"
#include "client/input/helmsman.hpp"
#include "client/scene/director.hpp"
#include "client/scene/sky_fade.hpp"

namespace ironwake {

/// The part of the input that the interface has left for the battle.
struct Attention {
  bool keys = true;
  bool mouse = true;
  bool edge_scroll = false;
  bool at_warp_chart = false;
};

/// A token that stands for something elsewhere, most often beyond the edge of the screen.
struct Signpost {
  static constexpr float radius = 12;

  Point at;
  Mark mark;
};

class Bridge {
 public:
  explicit Bridge(Battle& battle);

  /// Call it every frame.
  void handle(const Input& input, const Bindings& keys, Attention attention, float elapsed_s);

  /// Does what a key or a button does. Choosing the same ships twice sends the camera after them.
  void perform(Action action, bool shift);

  /// Sends the camera to a place, and leaves it there.
  void look_at(Vec2 place);

  /// Carries out a plan that has no hitch, and follows the ships that go.
  void warp(const WarpPlan& plan, const std::optional<Mark>& errand = {});

  /// Those now on the screen. Pointing at one is pointing at what it stands for.
  void set_signposts(std::vector<Signpost> signposts) { signposts_ = std::move(signposts); }

  /// The ship that the camera is following through warp.
  [[nodiscard]] std::optional<std::size_t> voyager() const;
  [[nodiscard]] bool sea_hidden() const { return sky_fade_.hides_sea(); }

  /// Sets the scene's viewpoint, sky and lines, and makes the lens match the picture that will be drawn of
  /// it. `shake`, from 0 to 1, is how much blasts may shake the camera.
  void frame_scene(Point screen, float shake);

  Command& command() { return command_; }
  Camera& camera() { return camera_; }
  [[nodiscard]] const Command& command() const { return command_; }
  [[nodiscard]] const Lens& lens() const { return lens_; }

  /// Whether any of some ships, which must be afloat, is on the screen.
  [[nodiscard]] bool shows(Slots ships) const;

  /// What the mouse points at, when it is over the sea.
  [[nodiscard]] const std::optional<Mark>& hovered() const { return hovered_; }

  /// The first corner of the selection box, while one is being dragged.
  [[nodiscard]] std::optional<Point> box_corner() const { return dragging_ ? press_ : std::nullopt; }

  /// Whether the camera keeps to the selection or, for a watcher, to the fighting.
  [[nodiscard]] bool following() const { return following_; }

  /// The ship that a watcher last clicked; none after a click on open water.
  [[nodiscard]] std::optional<ShipId> picked() const { return picked_; }
  void pick(std::optional<ShipId> ship) { picked_ = ship; }

 private:
  [[nodiscard]] const Signpost* signpost_at(Point point) const;
  [[nodiscard]] Mark mark_at(Point point) const;
  void answer_dialogue(const Input& input, std::optional<Action> action);
  void handle_pad(PadButton button);
  void handle_clicks(const Input& input);
  void finish_selecting(const Input& input);
  void pan_camera(const Input& input, const Bindings& keys, bool edge_scroll, float elapsed_s);
  void move_camera(const Input& input, const Bindings& keys, Attention attention, float elapsed_s);
  [[nodiscard]] float jolt(const Effect& effect) const;
  void follow(float elapsed_s);
  void follow_selection(float elapsed_s);
  void leave_wreck(float elapsed_s);
  [[nodiscard]] Vec2 towards_enemies(Vec2 from) const;

  Battle& battle_;
  Command command_;
  Helmsman helmsman_;
  Camera camera_;
  Director director_;
  SkyFade sky_fade_;
  Lens lens_;
  std::optional<Mark> hovered_;
  std::vector<Signpost> signposts_;
  std::optional<ShipId> picked_;
  std::optional<Point> press_;  ///< Where the left button went down on the sea.
  std::optional<Point> grip_;   ///< Where the mouse last was, while the middle button drags the sea.
  Vec2 lean_;                   ///< From the ships followed to the middle of the view.
  float at_wreck_s_ = 0;        ///< Since the last of the ships followed was sunk.
  bool dragging_ = false;
  bool following_ = true;
  bool placed_ = false;
};

}  // namespace ironwake
