// The state machine of screens: the menu, joining a server, a match, a replay or the editor.
#pragma once

#include "client/app/live_match.hpp"
#include "client/app/options.hpp"
#include "client/app/replay_match.hpp"
#include "client/editor/editor.hpp"
#include "client/online/join_flow.hpp"
#include "client/online/server_browser.hpp"
#include "client/replay/replay_folder.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::client {

class ScreenFlow {
 public:
  /// Throws InputError for a bad data folder or replay. The context must outlive it.
  ScreenFlow(const LaunchOptions& options, ui::UiContext& context);

  /// Carries out the command line. Returns whether that asks for anything but the menu.
  bool begin();

  /// Handles packets until the deadline. A platform that cannot wait need not call it.
  void wait_until(Time deadline);

  /// Call it before every frame, also while the window is hidden: it plays the matches of this process.
  void update(Time now, float elapsed_s);

  /// Draws whichever page, dialog or interface is due. `hud` is null while no match is played.
  void draw(ui::Hud* hud, float elapsed_s);

  void execute(ui::AppCommand command);
  void close_window();
  void complain(std::string title, std::string detail);

  /// Call it when the program is about to end.
  void finish();

  /// What the player is playing or watching, if anything.
  MatchSource* source();

  /// What goes on behind the menu, if anything.
  MatchSource* backdrop() { return backdrop_.get(); }

  [[nodiscard]] bool editing() const { return editor_.has_value(); }
  [[nodiscard]] bool quitting() const { return quitting_; }

  std::optional<Time> asked;  ///< When the player asked for a match that has yet to be drawn.

 private:
  void read_missions();
  void start(ui::AppCommand command);
  void begin_joining(const Address& server, const JoinOptions& joining);
  void call();
  void leave();
  void open_editor();
  void update_join_flow(Time now);
  void update_reconnect_wait(Time now);
  void note_won(const std::string& mission);
  void update_live_match();
  void update_backdrop(float elapsed_s);
  void draw_menu();

  LaunchOptions options_;
  ui::UiContext& context_;
  Rules rules_;
  std::vector<MissionHeading> missions_;
  std::unique_ptr<ReplayMatch> replay_;
  std::unique_ptr<Network> network_ = open_network();
  AddressBook book_;
  Identity identity_;
  std::optional<JoinFlow> join_flow_;
  std::optional<ServerBrowser> browser_;
  std::optional<ReplayFolder> replays_;
  std::unique_ptr<LiveMatch> live_;
  std::unique_ptr<LiveMatch> backdrop_;
  std::optional<ui::TreeEditor> editor_;  ///< While it is open, `live_` is the match beside it.
  bool waited_ = false;                   ///< Since the last update().
  bool quitting_ = false;
};

}  // namespace ironwake::client
