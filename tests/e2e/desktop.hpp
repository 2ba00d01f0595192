// A virtual display, and the real game on it as a player works it.
#pragma once

#include <csignal>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "client/ui/gui.hpp"
#include "shared/files/files.hpp"
#include "tests/e2e/process.hpp"
#include "tests/e2e/screen.hpp"

namespace ironwake::client {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

inline constexpr const char* game = IRONWAKE_BIN "/ironwake";
inline constexpr const char* server_program = IRONWAKE_BIN "/ironwake-server";
inline constexpr glm::ivec2 window_px = ui::smallest_screen;

/// Two windows are drawn in software, perhaps beside other tests.
inline constexpr std::string_view thrifty_settings =
    "[display]\nui_hz = 30\nworld_hz = 10\nrender_scale = 0.25\ndetail = 'low'\n";

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// An X server of its own, and a home for the programs on it.
class Desktop {
 public:
  explicit Desktop(const Words& options = {})
      : xvfb_(Words{"sh", "-c", R"(exec Xvfb "$@" 2>/dev/null)", "sh", "-displayfd", "1", "-noreset",
                    "-nolisten", "tcp", "-screen", "0", "2048x1200x24"} +
              options),
        display_("DISPLAY=:" + xvfb_.line_after("")) {
    write_file(settings_file(), thrifty_settings);
  }

  [[nodiscard]] Words environment() const {
    return {display_, "ALSOFT_DRIVERS=null", "XDG_CONFIG_HOME=" + (home_ / "").string(),
            "XDG_STATE_HOME=" + (home_ / "").string(), "XDG_DATA_HOME=" + (home_ / "data").string()};
  }

  [[nodiscard]] std::filesystem::path settings_file() const { return home_ / "ironwake/settings.toml"; }
  [[nodiscard]] std::string settings() const { return read_file(settings_file(), 1U << 20U); }

  /// Waits for a program to end, and returns its output.
  std::string run(const Words& command) const {
    Process tool(Words{display_} + command);
    tool.finish();
    return tool.output();
  }

  std::string xdotool(const Words& command) const { return run(Words{"xdotool"} + command); }

  [[nodiscard]] std::uint32_t colour_at(glm::ivec2 at) const {
    return pixel_at(display_.substr(display_.find(':')), at.x, at.y);
  }

 private:
  Scratch home_;
  Process xvfb_;
  std::string display_;
};

/// One running game. Its window is renamed, so that the next one can be told from it.
class Player {
 public:
  Player(const Desktop& desktop, const std::string& name, int left_px, const Words& options)
      : desktop_(desktop),
        process_(desktop.environment() +
                 Words{game, "--name", name, "--size", fmt::format("{}x{}", window_px.x, window_px.y),
                       "--stats", scratch_ / "stats.json"} +
                 options) {
    const auto found = [&] {
      window_ = desktop.xdotool({"search", "--onlyvisible", "--name", "^Ironwake$"});
      return !window_.empty() && std::isdigit(window_[0]) != 0;
    };
    if (!eventually(found)) throw std::runtime_error("no window opened:\n" + process_.output());
    window_.resize(window_.find('\n'));
    // The game names its window before its first frame, and answers for its stats only after that.
    stats();
    desktop.xdotool({"set_window", "--name", name, window_, "windowmove", "--sync", window_,
                     std::to_string(left_px), "0"});
  }

  Json stats() {
    const std::filesystem::path path = scratch_ / "stats.json";
    remove(path);
    process_.signal(SIGUSR1);
    if (!eventually([&] { return exists(path); }))
      throw std::runtime_error("no stats:\n" + process_.output());
    return Json::parse(read_file(path, 1U << 20U));
  }

  bool in_match() { return !stats()["match"].is_null(); }

  bool sees(std::string_view commander) {
    const Json ships = stats()["match"]["ships_in_sight"];
    return std::any_of(ships.begin(), ships.end(),
                       [&](const Json& ship) { return ship["commander"] == commander; });
  }

  void press(const std::string& key) { type({key}); }

  void type(const Words& keys) { desktop_.xdotool(Words{"windowfocus", "--sync", window_, "key"} + keys); }

  /// Gives xdotool a command that takes a window.
  std::string window(const std::string& command) { return desktop_.xdotool({command, window_}); }

  [[nodiscard]] std::string output() const { return process_.output(); }

  void click(Point at, const std::string& button) {
    desktop_.xdotool({"mousemove", "--window", window_, fmt::format("{:.0f}", at.x),
                      fmt::format("{:.0f}", at.y), "click", button});
  }

  int quit() {
    process_.signal(SIGTERM);
    return process_.finish();
  }

 private:
  const Desktop& desktop_;
  Scratch scratch_;
  Process process_;
  std::string window_;
};

/// One that outlasts the tests, since this process keeps its first X connection open.
inline const Desktop& lasting_desktop() {
  static const Desktop desktop;
  return desktop;
}

inline std::string open_sea_map() {
  constexpr int cells = 256;
  std::string map = fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", cells);
  for (int row = 0; row < cells; ++row) map += std::string(cells, '.') + '\n';
  return map;
}

}  // namespace ironwake::client
