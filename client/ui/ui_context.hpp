// What all panels share, in the menu or in a match: the preferences, the open page, and the last command.
#pragma once

#include <filesystem>

#include "client/input/input.hpp"
#include "client/ui/widgets/widgets.hpp"

namespace ironwake::client::ui {

enum class Page : std::uint8_t {
  none,
  solo,
  host,
  join,
  replays,
  missions,
  fleet,
  settings,
  help,
  credits,
  menu,
  scoreboard,
  warp,
  chart
};

/// What the player has asked the program to do.
enum class AppCommand : std::uint8_t {
  play,
  play_custom,
  watch,
  host,
  join,
  watch_server,
  change_view,  ///< Of the server that is being watched.
  rejoin,
  forget_match,  ///< The one that could be rejoined.
  accept,        ///< The prompt that is shown.
  replay,
  mission,
  host_mission,
  edit_trees,
  leave,
  quit
};

/// Something that went wrong, shown until it is dismissed.
struct Problem {
  std::string title;
  std::string detail;
};

/// Something that went wrong but stops nothing. It is shown for a while over whatever is on the screen.
struct Warning {
  std::string title;
  std::string detail;
  float age_s = 0;
};

enum class SettingsTab : std::uint8_t { display, rates, comfort, sound, keys };

struct UiContext {
  Preferences preferences;
  Input input;
  Page page = Page::none;
  std::optional<AppCommand> command;
  std::optional<Problem> problem;
  std::optional<Warning> warning;
  SettingsTab settings_tab = SettingsTab::display;
  std::optional<Action> rebinding;  ///< The action that gets the next key pressed.
  std::string settings_note;        ///< Why settings are not being saved, if they are not.

  // What goes with a command, and is not kept between runs.
  std::optional<std::string> given_name;  ///< On the command line, in place of the saved one.
  std::string room_code;
  std::string host_password;
  std::optional<Team> watched_side;
  std::filesystem::path replay_file;

  [[nodiscard]] const std::string& name() const { return given_name ? *given_name : preferences.name; }
  [[nodiscard]] Colour colour(Team team) const { return team_colour(preferences.vision, team); }
  [[nodiscard]] std::string_view key_name(Action action) const { return preferences.keys.key_name(action); }

  /// Like pulse(), but steady for a player who wants nothing to flash.
  [[nodiscard]] float beat() const { return preferences.flashing ? pulse() : 1; }

  /// Begins a dialog with its title, and closes the page when asked to.
  void title(std::string_view glyph, std::string_view words) {
    if (title_row(glyph, words)) page = Page::none;
  }
};

// The pages that both the menu and a match can open.
void settings_page(UiContext& context);
void help_page(UiContext& context);
void credits_page(UiContext& context);
void problem_dialog(UiContext& context);

/// Draws the warning, if there is one, in front of every page.
void warning_banner(UiContext& context, float elapsed_s);

/// Rows that show a server's fingerprint, in groups that can be read out.
void key_rows(std::string_view label, std::string_view key, Colour colour = ink::text);

using ShipChoice = std::array<ClassId, ships_per_seat>;
inline constexpr float fleet_page_width = 860;

/// The rows in which three ships are picked from a server's classes. Returns the slot that was changed.
std::optional<std::size_t> fleet_picker(const Rules& rules, ShipChoice& fleet);

/// The ids under which a choice is kept in the preferences.
std::vector<std::string> class_ids(const Rules& rules, const ShipChoice& fleet);

}  // namespace ironwake::client::ui
