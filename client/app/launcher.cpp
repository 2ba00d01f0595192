#include "client/app/launcher.hpp"

#include "shared/core/names.hpp"

namespace ironwake {
namespace {

using ui::Wish;

/// A small sea with a head start has a fight on it when the menu opens.
constexpr int backdrop_team_size = 3;
constexpr Tick backdrop_head_start = ticks(38);

Joining joining_for(const Preferences& chosen, const LaunchOptions& options) {
  Joining joining{.name = plain_text(options.name.value_or(chosen.name), max_name_letters),
                  .fleet = chosen.fleet};
  joining.fleet.resize(std::min(joining.fleet.size(), ships_per_seat));
  if (chosen.side != Side::any) joining.side = chosen.side == Side::blue ? Team::blue : Team::red;
  return joining;
}

/// One click, or the command line, gives the usual match whatever was last set up.
BattleSetup usual_setup(const LaunchOptions& options) {
  BattleSetup setup;
  setup.team_size = options.team_size.value_or(setup.team_size);
  if (options.seed) setup.seed = std::to_string(*options.seed);
  return setup;
}

}  // namespace

std::optional<Wish> first_wish(const LaunchOptions& options) {
  if (options.server) return Wish::join;
  if (options.watch) return Wish::watch;
  return options.solo || options.mission ? std::optional(Wish::play) : std::nullopt;
}

std::unique_ptr<Game> launch(Network& network, Wish wish, const Preferences& chosen,
                             const LaunchOptions& options) {
  Joining joining = joining_for(chosen, options);
  if (wish == Wish::join) {
    return std::make_unique<Game>(
        network, options.server ? *options.server : parse_address(chosen.last_server), joining);
  }
  const bool custom = wish == Wish::play_custom || wish == Wish::host;
  LocalMatch match{custom ? chosen.setup : usual_setup(options), options.data_dir};
  if (options.mission)
    match = {.setup = {.team_size = 1}, .data_dir = options.data_dir, .mission = *options.mission};
  joining.watch = wish == Wish::watch;
  match.for_friends = wish == Wish::host;
  if (match.for_friends) match.name = joining.name + "'s battle";
  return std::make_unique<Game>(network, match, joining);
}

std::unique_ptr<Game> launch_backdrop(Network& network, const LaunchOptions& options) {
  const LocalMatch match{.setup = {.map_size = MapSize::small, .team_size = backdrop_team_size},
                         .data_dir = options.data_dir,
                         .head_start = backdrop_head_start};
  return std::make_unique<Game>(network, match, Joining{.name = "Watcher", .watch = true});
}

}  // namespace ironwake
