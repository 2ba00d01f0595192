// Grants the player's wishes, and looks after what comes of them: a game, a replay, the editor or the menu.
#pragma once

#include "client/app/game.hpp"
#include "client/app/options.hpp"
#include "client/app/screening.hpp"
#include "client/editor/editor.hpp"
#include "client/online/browser.hpp"
#include "client/online/visit.hpp"
#include "client/replay/shelf.hpp"
#include "shared/view/mission.hpp"

namespace ironwake {

class Steward {
 public:
  /// Throws InputError for a bad data folder or replay. The desk must outlive it.
  Steward(const LaunchOptions& options, ui::Desk& desk);

  /// Carries out the command line. Returns whether that asks for anything but the menu.
  bool begin();

  /// Handles packets until the deadline.
  void wait_until(Time deadline);

  /// Call it before every frame.
  void tend(Time now, float elapsed_s);

  /// Draws whichever page, dialog or interface is due. `hud` is null while no match is played.
  void draw(ui::Hud* hud, float elapsed_s);

  void grant(ui::Wish wish);
  void close_window();
  void complain(std::string title, std::string detail);

  /// Call it when the program is about to end.
  void finish();

  /// What the player is playing or watching, if anything.
  Feed* feed();

  /// What goes on behind the menu, if anything.
  Feed* backdrop() { return backdrop_.get(); }

  [[nodiscard]] bool editing() const { return editor_.has_value(); }
  [[nodiscard]] bool quitting() const { return quitting_; }

  std::optional<Time> asked;  ///< When the player asked for a match that has yet to be drawn.

 private:
  void read_missions();
  void start(ui::Wish wish);
  void begin_visit(const Address& server, const Joining& joining);
  void call();
  void leave();
  void open_editor();
  void tend_visit(Time now);
  void tend_vigil(Time now);
  void note_won(const std::string& mission);
  void tend_game();
  void tend_backdrop(float elapsed_s);
  void draw_menu();

  LaunchOptions options_;
  ui::Desk& desk_;
  Rules rules_;
  std::vector<MissionHeading> missions_;
  std::unique_ptr<Screening> replay_;
  Network network_;
  AddressBook book_;
  Identity identity_;
  std::optional<Visit> visit_;
  std::optional<Browser> browser_;
  std::optional<ReplayShelf> shelf_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Game> backdrop_;
  std::optional<ui::TreeEditor> editor_;  ///< While it is open, `game_` is the match beside it.
  bool quitting_ = false;
};

}  // namespace ironwake
