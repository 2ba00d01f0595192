#include <fmt/chrono.h>

#include "server/cli/clock_time.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/json.hpp"
#include "server/record/replay_inputs.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/core/version.hpp"

namespace ironwake::server {
namespace {

struct ReplayOptions {
  std::filesystem::path file;
  bool verify = false;
  bool json = false;
};

void print_replay(const Replay& replay, const ReplayOptions& options, std::optional<Tick> divergence) {
  const MatchInfo& match = replay.match_info();
  const MatchStatus end = replay.match_status(replay.last_tick());
  const Tick length = end.outcome ? end.outcome->ticks : replay.last_tick();
  const std::string_view winner = !end.outcome          ? ""
                                  : end.outcome->winner ? name(*end.outcome->winner)
                                                        : "draw";
  const std::string began = fmt::format("{:%FT%TZ}", fmt::gmtime(replay.began().time_since_epoch().count()));
  std::vector<std::string> players;
  for (const Timed<Announcement>& told : replay.log()) {
    const auto* roster = std::get_if<Roster>(&told.what);
    if (roster == nullptr) continue;
    for (const Commander& commander : roster->commanders) {
      if (commander.human) players.push_back(commander.name);
    }
  }
  std::ranges::sort(players);
  players.erase(std::ranges::unique(players).begin(), players.end());

  if (options.json) {
    Json line{{"ticks", length},
              {"winner", winner.empty() ? Json() : Json(winner)},
              {"complete", replay.complete()},
              {"began", began},
              {"release", replay.release()},
              {"server", match.server_name},
              {"team_size", match.team_size},
              {"mission", match.mission.empty() ? Json() : Json(match.mission)},
              {"players", players}};
    if (options.verify) line["verified"] = !divergence;
    return print_json(line);
  }
  fmt::print("{}, recorded at {} by Ironwake {}\n",
             match.mission.empty()
                 ? fmt::format("{0}, {1} v {1}", capitalised(match.mode.id), match.team_size)
                 : "The mission " + match.mission,
             began, replay.release());
  if (!players.empty()) fmt::print("Players: {}\n", fmt::join(players, ", "));
  const std::string_view unfinished =
      replay.complete() ? "The match was left unfinished" : "The recording was cut short";
  fmt::print("{}  {}\n", clock_time(length),
             winner.empty() ? std::string(unfinished) : fmt::format("Winner: {}", winner));
  if (options.verify && !divergence) fmt::print("Simulating it again gives the same match.\n");
}

void examine(const ReplayOptions& options) {
  Replay replay = Replay::open(options.file);
  for (const Replay::PackedChunk& chunk : replay.chunks()) {
    for (const std::optional<Team> side : {std::optional(Team::blue), {Team::red}, {}})
      replay.view(chunk.last_tick, side);
  }
  const std::optional<Tick> divergence = options.verify ? find_divergence(replay) : std::nullopt;
  print_replay(replay, options, divergence);
  if (divergence) {
    throw std::runtime_error(
        fmt::format("{}: simulated again, the match differs by tick {}. It was recorded by Ironwake {} and "
                    "this is {}; only "
                    "the release that made a replay is sure to repeat it",
                    replay.file(), *divergence, replay.release(), version()));
  }
}

}  // namespace

void add_replay(CLI::App& program) {
  const auto options = std::make_shared<ReplayOptions>();
  CLI::App& command =
      add_command(program, "replay", "Check a replay, and say what it holds", "seed-1.iwreplay --verify");
  command.add_option("file", options->file, "The replay")->required()->type_name("FILE")->default_str("");
  command.add_flag("--verify", options->verify, "Simulate the match again, and compare");
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { examine(*options); });
}

}  // namespace ironwake::server
