#include "client/app/options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "client/platform/storage.hpp"
#include "shared/core/number.hpp"
#include "shared/core/version.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

constexpr glm::ivec2 smallest_window{320, 200};
constexpr int largest_window = 8192;
constexpr double longest_run_s = 1e7;
constexpr int longest_head_start_s = 3600;

constexpr const char* examples = R"(Examples:
  ironwake                                  open the menu
  ironwake --solo --seed 7 --team-size 2    fight bots at once
  ironwake play.example.org --name Ada      join a server
  ironwake play.example.org --watch         watch one
  ironwake --replay match.iwreplay          play a replay

)";

glm::ivec2 parse_size(std::string_view text) {
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const int width = number_in<int>(text.substr(0, cross)).value_or(0);
  const int height = number_in<int>(text.substr(std::min(cross + 1, text.size()))).value_or(0);
  if (width < smallest_window.x || height < smallest_window.y || std::max(width, height) > largest_window) {
    throw InputError(
        fmt::format(R"(--size: "{}" is not a window size; write one from {}x{} to {}x{}, such as 1280x720)",
                    text, smallest_window.x, smallest_window.y, largest_window, largest_window));
  }
  return {width, height};
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto seed = number_in<std::uint64_t>(text)) return *seed;
  throw InputError(fmt::format(R"(--seed: "{}" is not a whole number from 0 to {})", text, UINT64_MAX));
}

double parse_wait(std::string_view text) {
  if (const auto wait_s = number_in<double>(text); wait_s >= 0.0 && wait_s <= longest_run_s) return *wait_s;
  throw InputError(fmt::format(R"(--quit-after: "{}" is not a number of seconds, such as 30 or 2.5)", text));
}

Team parse_side(std::string_view text) {
  const std::array<std::string_view, 2> sides{name(Team::blue), name(Team::red)};
  if (const auto found = find_word(text, sides)) return static_cast<Team>(*found);
  throw InputError("--side: " + unknown_word("side", text, sides));
}

std::filesystem::path parse_replay(const std::string& text) {
  if (text.empty()) throw InputError("--replay: name a file");
  return text;
}

void declare(CLI::App& app, LaunchOptions& options) {
  const auto add = [&](const char* flag, const char* type, const char* help, auto& value, auto parse) {
    const auto store = [&value, parse](const std::string& text) { value = parse(text); };
    return app.add_option_function<std::string>(flag, store, help)->type_name(type);
  };
  const auto as_typed = [](const std::string& text) { return text; };
  CLI::Option* server =
      add("server", "HOST[:PORT]", "Join this server at once", options.server, parse_address);
  add("--name", "TEXT", "Your name, for this run", options.name, as_typed);
  CLI::Option* solo =
      app.add_flag("--solo", options.solo, "Go straight into a match against bots")->excludes(server);
  CLI::Option* watch =
      app.add_flag("--watch", options.watch, "Watch that server or, with none, watch bots play")
          ->excludes(solo);
  CLI::Option* mission =
      add("--mission", "ID", "Go straight into a mission, such as tutorial", options.mission, as_typed)
          ->excludes(server, solo, watch);
  CLI::Option* replay = add("--replay", "FILE", "Play a replay", options.replay, parse_replay)
                            ->excludes(server, solo, watch, mission);
  add("--room-code", "WORDS", "Share a match and a side with those who give the same", options.room_code,
      as_typed)
      ->needs(server);
  add("--side", "blue|red", "The side to join or, with --watch, whose view to see live", options.side,
      parse_side)
      ->excludes(mission, replay);
  add("--seed", "N", "The map's seed, in a match on this machine", options.seed, parse_seed)
      ->excludes(server, mission, replay);
  app.add_option("--team-size", options.team_size, "Commanders on each side, likewise")
      ->type_name("N")
      ->check(CLI::Range(1, max_team_size))
      ->excludes(server, mission, replay);
  app.add_option("--head-start", options.head_start_s,
                 "With --solo or --watch, let bots play this long first")
      ->type_name("SECONDS")
      ->check(CLI::Range(0, longest_head_start_s))
      ->excludes(server, mission, replay);
  add("--data", "DIR", "Changed rules and trees, in place of your own data folder", options.data_dir,
      as_typed);
  add("--size", "WxH", "The window's size, in place of full screen", options.size_px, parse_size);
  add("--quit-after", "SECONDS", "Leave by itself", options.quit_after_s, parse_wait);
  add("--stats", "FILE", "Write frame rates as JSON on exit, and on SIGUSR1", options.stats_file, as_typed);
  app.set_version_flag("--version", fmt::format("Ironwake {}", version()));
  app.footer(examples + folder_help());
}

}  // namespace

std::variant<LaunchOptions, int> parse_options(int argc, const char* const* argv) {
  LaunchOptions options;
  CLI::App app("Ironwake: command three ships, and sink the other side's base.", "ironwake");
  declare(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_usage;
  }
  return options;
}

}  // namespace ironwake::client
