#include "client/app/launcher.hpp"

#include "client/platform/storage.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

using ui::AppCommand;

/// A small sea with a head start has a fight on it when the menu opens.
constexpr int backdrop_team_size = 3;
constexpr Tick backdrop_head_start = ticks(55);

/// One click, or the command line, gives the usual match whatever was last set up.
BattleSetup usual_setup(const LaunchOptions& options) {
  BattleSetup setup;
  setup.team_size = options.team_size.value_or(setup.team_size);
  if (options.seed) setup.seed = std::to_string(*options.seed);
  return setup;
}

LocalMatch match_for(AppCommand command, const Preferences& chosen, const LaunchOptions& options) {
  LocalMatch match{usual_setup(options), data_in_use(options)};
  match.head_start = options.head_start_s * ticks_per_second;
  match.for_friends = command == AppCommand::host || command == AppCommand::host_mission;
  if (command == AppCommand::play_custom || command == AppCommand::host) match.setup = chosen.setup;
  if (command == AppCommand::mission || command == AppCommand::host_mission) {
    match.setup = {.team_size = match.for_friends ? chosen.patrol.seats : 1, .port = chosen.setup.port};
    match.mission = options.mission.value_or(chosen.patrol.mission);
  }
  return match;
}

}  // namespace

std::optional<AppCommand> first_command(const LaunchOptions& options) {
  if (!options.replay.empty()) return AppCommand::replay;
  if (options.server) return options.watch ? AppCommand::watch_server : AppCommand::join;
  if (options.watch) return AppCommand::watch;
  if (options.mission) return AppCommand::mission;
  return options.solo ? std::optional(AppCommand::play) : std::nullopt;
}

std::filesystem::path data_in_use(const LaunchOptions& options) {
  std::error_code ignored;
  return options.data_dir.empty() && is_directory(data_folder(), ignored) ? data_folder() : options.data_dir;
}

std::filesystem::path tree_folder(const LaunchOptions& options) {
  return inside(options.data_dir.empty() ? data_folder() : options.data_dir, "trees");
}

std::filesystem::path model_folder(const LaunchOptions& options) {
  std::error_code ignored;
  const bool in_mod = !options.data_dir.empty() && is_directory(options.data_dir / "models", ignored);
  return inside(in_mod ? options.data_dir : data_folder(), "models");
}

std::filesystem::path replay_folder() { return inside(data_folder(), "replays"); }

JoinOptions joining_for(AppCommand command, const ui::UiContext& context, const LaunchOptions& options) {
  const Preferences& chosen = context.preferences;
  const bool watch = command == AppCommand::watch || command == AppCommand::watch_server;
  JoinOptions joining{.name = plain_text(context.name(), max_name_letters),
                      .side = watch ? std::nullopt : team_of(chosen.side),
                      .fleet = chosen.fleet,
                      .watch = watch};
  joining.fleet.resize(std::min(joining.fleet.size(), ships_per_seat));
  if (command == AppCommand::join || command == AppCommand::watch_server)
    joining.room_code = context.room_code;
  if (command == AppCommand::watch_server) joining.side = context.watched_side;
  if (options.side) joining.side = options.side;
  return joining;
}

std::unique_ptr<LiveMatch> launch(Network& network, AppCommand command, const ui::UiContext& context,
                                  const LaunchOptions& options, std::optional<int> port) {
  const JoinOptions joining = joining_for(command, context, options);
  LocalMatch match = match_for(command, context.preferences, options);
  match.replay_dir = replay_folder();
  match.setup.port = port.value_or(match.setup.port);
  if (!match.for_friends) return std::make_unique<LiveMatch>(match, joining);
  match.password = context.host_password;
  match.name = joining.name + (match.mission.empty() ? "'s battle" : "'s patrol");
  return std::make_unique<LiveMatch>(network, match, joining);
}

std::unique_ptr<LiveMatch> launch_backdrop(const LaunchOptions& options) {
  LocalMatch match{.setup = {.map_size = MapSize::small, .team_size = backdrop_team_size},
                   .head_start = backdrop_head_start};
  const JoinOptions watcher{.name = "Watcher", .watch = true};
  // The folder is read only for its rules. Without it the editor, which sends every tree, can also take away
  // one that is still on the disk.
  std::error_code ignored;
  if (const std::filesystem::path data = data_in_use(options);
      !data.empty() && exists(data / "rules.toml", ignored))
    match.data_dir = data;
  try {
    return std::make_unique<LiveMatch>(match, watcher);
  } catch (const InputError&) {
    match.data_dir.clear();
    return std::make_unique<LiveMatch>(match, watcher);
  }
}

}  // namespace ironwake::client
