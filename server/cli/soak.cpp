#include <atomic>
#include <fstream>
#include <numeric>

#include <fmt/format.h>

#include "server/cli/clock_time.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/interrupt.hpp"
#include "server/cli/json.hpp"
#include "server/cli/progress.hpp"
#include "server/cli/soak_report.hpp"
#include "server/nav/base_sites.hpp"
#include "server/ops/mod.hpp"
#include "server/record/soak_failures.hpp"
#include "shared/core/clock.hpp"
#include "shared/files/files.hpp"
#include "shared/files/output.hpp"

namespace ironwake::server {
namespace {

constexpr std::size_t most_matches = 100'000'000;

constexpr const char* match_group = "What is played";
constexpr const char* shell_safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,";

struct SoakOptions {
  Contest contest;
  std::optional<std::uint64_t> seed = 1;
  std::filesystem::path map_file;
  std::filesystem::path data_dir;
  std::filesystem::path record_dir;
  PerTeam<std::filesystem::path> trees;
  PerTeam<std::vector<std::string>> fleets;
  std::filesystem::path report;
  double duration_s = 0;
  std::string command;
  bool json = false;
  bool commentary = false;
};

void commentate(const Match& match) {
  const World& world = match.world();
  for (const Notice& notice : world.notices) {
    const auto* sunk = std::get_if<Sinking>(&notice);
    if (sunk == nullptr) continue;
    const auto base_percent = [&](Team team) {
      const Contact* base = find_base(match.view(team), team);
      return base != nullptr ? 100 * base->hull / full_hull(*world.rules, base_class, world.team_size) : 0;
    };
    fmt::print(stderr, "{}  {}  {:10} sank {:10} {:11} with {:15}  bases: blue {:3.0f}%, red {:3.0f}%\n",
               clock_time(world.tick), quadrant_name(world.map(), world[sunk->ship].position()).data(),
               name(sunk->by.team), name(sunk->owner.team), (*world.rules)[sunk->ship_class].name,
               (*world.rules)[sunk->weapon].name, base_percent(Team::blue), base_percent(Team::red));
  }
}

std::string for_shell(const std::string& word) {
  if (!word.empty() && word.find_first_not_of(shell_safe) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

/// This command, with only the options that decide how a match of a given seed goes.
std::string command_line(const CLI::App& command) {
  std::string line = for_shell(program_invocation_name) + " soak";
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() == 0 || option->get_group() != match_group) continue;
    line += " " + option->get_name();
    if (option->get_expected_max() > 0)
      line += " " + for_shell(fmt::format("{}", fmt::join(option->results(), ",")));
  }
  return line;
}

void print_match(const ArenaMatch& played, const SoakOptions& options) {
  const SoakResult& result = played.result;
  const Outcome& outcome = result.outcome;
  const std::string_view winner = outcome.winner ? name(*outcome.winner) : "draw";
  const std::string_view reason = outcome.ending == Ending::base ? "base" : "time";
  const std::string hash = fmt::format("{:016x}", result.hash);
  if (options.json) {
    Json line{{"seed", played.seed},
              {"ticks", outcome.ticks},
              {"winner", winner},
              {"reason", reason},
              {"hash", hash},
              {"violations", result.checker.violations},
              {"stuck", result.checker.stuck},
              {"sunk", result.sunk},
              {"events", result.events}};
    if (options.contest.swap) line["swapped"] = played.swapped;
    print_json(line);
  } else {
    const std::string victor =
        played.swapped && outcome.winner
            ? fmt::format("{}'s contestant, as {},", name(opponent(*outcome.winner)), winner)
            : std::string(winner);
    fmt::print("seed {}{}: {:4} by {} at {}, {} ships sunk, hash {}\n", played.seed,
               played.swapped ? ", swapped" : "", victor, reason, clock_time(outcome.ticks), result.sunk,
               hash);
  }
  flush_output();
}

std::vector<std::string> sum_up(const Standings& standings, const Contest& contest, Duration taken) {
  std::vector<std::string> lines;
  for (const Team team : teams) {
    const Share share = standings.share(standings.wins[index(team)]);
    lines.push_back(fmt::format("{}{} won {} of {}: {:.0f}% (95% confidence: {:.0f} to {:.0f}%)", name(team),
                                contest.swap ? "'s contestant" : "", standings.wins[index(team)],
                                standings.lengths.size(), 100 * share.seen, 100 * share.low,
                                100 * share.high));
  }
  const double played_s =
      std::reduce(standings.lengths.begin(), standings.lengths.end(), 0.0) / ticks_per_second;
  lines.push_back(
      fmt::format("{:.0f}% ended with a base sunk, and the median took {}. {} violations, {} stuck.",
                  100 * standings.share(standings.ended_by_base).seen, clock_time(standings.median_ticks()),
                  standings.violations, standings.stuck));
  lines.push_back(
      fmt::format("{:.0f} times real time. Half of the ticks took under {:.0f} µs, and 99% under {:.0f}.",
                  played_s / to_seconds(taken), standings.stats.tick_us(0.5), standings.stats.tick_us(0.99)));
  return lines;
}

void warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "warning: {}\n", warning);
}

/// The contest's trees, with those in `folder` in their place. Refuses a folder that would change nothing,
/// since the contestants' results would pass for a comparison.
TreeSet own_tree_set(const Contest& contest, const std::filesystem::path& folder) {
  const std::vector<std::string> own = list_data(folder, "", ".tree");
  if (own.empty()) throw InputError(folder.string() + ": this is not a folder with .tree files in it");
  TreeSources sources{folder, contest.tree_set->sources};
  for (const std::string& name : own) sources.edits.erase(name);
  const std::vector<std::string> unused = unused_trees(*contest.rules, sources);
  if (unused.size() == own.size()) throw InputError(unused[0]);
  warn(unused);
  return load_tree_set(*contest.rules, sources);
}

void enter(Contest& contest, Team team, const SoakOptions& options) {
  Contestant& contestant = contest.contestants[index(team)];
  const Rules& rules = *contest.rules;
  const std::vector<std::string>& fleet = options.fleets[index(team)];
  if (const std::filesystem::path& trees = options.trees[index(team)]; !trees.empty())
    contestant.tree_set = std::make_shared<const TreeSet>(own_tree_set(contest, trees));
  if (fleet.size() != 1 && fleet.size() != ships_per_seat && !fleet.empty())
    throw InputError("a fleet is one class of ship, or three");
  if (!fleet.empty()) contestant.fleet.emplace();
  for (std::size_t slot = 0; slot < ships_per_seat && !fleet.empty(); ++slot) {
    const std::string& id = fleet[slot % fleet.size()];
    if (!find_class(rules, id)) throw InputError(unknown_word("ship", id, sailable_ids(rules)));
    (*contestant.fleet)[slot] = *find_class(rules, id);
  }
}

void write_report(const std::filesystem::path& file, const std::string& page, std::ios::openmode mode) {
  std::ofstream stream(file, mode);
  stream << page;
  stream.close();
  if (!stream)
    throw InputError(
        fmt::format("{}: cannot be written: {}", file.string(), std::generic_category().message(errno)));
}

/// Better to learn now than after a night's run that the report cannot be written. It leaves no empty file.
void try_report(const std::filesystem::path& file) {
  std::error_code unknown;
  const bool existed = exists(symlink_status(file, unknown));
  write_report(file, "", std::ios::app);
  if (!existed) remove(file);
}

/// The first error on any thread. It stops the soak, and is thrown once the finished matches are summed up.
class FirstError {
 public:
  void guard(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      if (!happened_.exchange(true)) error_ = std::current_exception();
    }
  }

  [[nodiscard]] bool happened() const { return happened_; }

  /// Only after the other threads have ended.
  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::atomic<bool> happened_ = false;
  std::exception_ptr error_;
};

Contest load_contest(const SoakOptions& options) {
  Contest contest = options.contest;
  contest.seed = *options.seed;
  try_mod(options.data_dir);
  warn(idle_files(options.data_dir));
  contest.rules = std::make_shared<const Rules>(load_rules(options.data_dir));
  contest.tree_set =
      std::make_shared<const TreeSet>(load_tree_set(*contest.rules, TreeSources::in_data(options.data_dir)));
  for (const Team team : teams) enter(contest, team, options);
  if (!options.map_file.empty()) contest.nav_map = std::make_shared<const NavMap>(load_map(options.map_file));
  return contest;
}

void soak_all(const SoakOptions& options) {
  const Time began = Clock::now();
  Contest contest = load_contest(options);
  FirstError error;
  contest.stopped = [&] { return interrupted() || error.happened(); };
  contest.watch = [&](std::uint64_t seed, bool swapped) -> MatchObserver {
    const MatchObserver record =
        options.record_dir.empty() ? MatchObserver{} : record_match(options.record_dir, seed, swapped);
    return [&, record](const Match& match) {
      error.guard([&] {
        if (options.commentary) commentate(match);
        if (record) record(match);
      });
    };
  };
  if (options.duration_s > 0) contest.deadline = began + from_seconds(options.duration_s);
  if (!options.report.empty()) try_report(options.report);

  catch_interrupts();
  const Progress progress(contest.matches, contest.deadline);
  SoakFailures failures{options.command, options.record_dir, !options.record_dir.empty()};
  std::size_t done = 0;
  const Standings standings = hold(contest, [&](const ArenaMatch& played) {
    ++done;
    error.guard([&] {
      progress.clear();
      print_match(played, options);
      for (const std::string& line : failures.follow_up(contest, played)) fmt::print(stderr, "{}\n", line);
      progress.show(done);
    });
  });

  SoakAccount account{.findings = failures.first_findings};
  if (done > 0) account.summary = sum_up(standings, contest, Clock::now() - began);
  if (contest.stopped())
    account.summary.push_back(fmt::format("The soak was stopped early. Matches finished: {}.", done));
  account.command = fmt::format("{} --seed {} --matches {}{}", options.command, contest.seed, done,
                                contest.swap ? " --swap" : "");
  error.guard([&] {
    progress.clear();
    fmt::print(stderr, "{}\n", fmt::join(account.summary, "\n"));
  });
  if (!options.report.empty() && done > 0)
    write_report(options.report, soak_report(contest, standings, account), std::ios::trunc);
  error.rethrow();
  if (standings.violations > 0)
    throw std::runtime_error(fmt::format("the soak found {} violations", standings.violations));
}

}  // namespace

void add_soak(CLI::App& program) {
  const auto options = std::make_shared<SoakOptions>();
  Contest& contest = options->contest;
  CLI::App& command =
      add_command(program, "soak", "Play bots against bots at full speed, checking every tick",
                  "--matches 200 --swap --blue-trees my-trees --threads 2");
  const CLI::Option* matches = command.add_option("--matches", contest.matches, "How many")
                                   ->check(CLI::Range(std::size_t{1}, most_matches));
  command.add_option("--duration", options->duration_s, "Go on starting matches for this long")
      ->check(CLI::Range(0.001, 1e8))
      ->type_name("SECONDS")
      ->default_str("");
  add_seed(command, options->seed, "The seed of the first match; each further one adds 1")->default_str("1");
  command.add_flag("--swap", contest.swap, "Play each seed twice, the second time with the sides swapped");
  command.add_option("--threads", contest.threads, "Matches to play at once")->check(CLI::Range(1, 256));
  command.add_option("--record", options->record_dir, "Save a replay of each match in this folder")
      ->type_name("DIR")
      ->default_str("");
  command.add_option("--report", options->report, "Write the results as an HTML page")
      ->type_name("FILE")
      ->default_str("");
  command.add_flag("--commentary", options->commentary, "Tell of each sinking, on standard error");
  command.add_flag("--json", options->json, "Print a JSON object for each match");

  command.option_defaults()->group(match_group);
  add_team_size(command, contest.team_size);
  for (const Team team : teams) {
    const std::string side(name(team));
    add_level(command, "--" + side, contest.contestants[index(team)].level, "How well " + side + " plays");
    command
        .add_option("--" + side + "-trees", options->trees[index(team)],
                    "A folder of .tree files that replace the built-in ones for " + side)
        ->type_name("DIR")
        ->default_str("");
    command
        .add_option("--" + side + "-fleet", options->fleets[index(team)],
                    "One class or three, with commas, for each of " + side + "'s bots")
        ->delimiter(',')
        ->type_name("SHIPS")
        ->default_str("");
  }
  add_map(command, options->map_file, contest.map_cells);
  add_data(command, options->data_dir);
  command.add_flag("--chaos", contest.chaos, "Have players join, give random orders and leave");
  command.callback([options, matches, &command] {
    options->command = command_line(command);
    if (options->duration_s > 0 && matches->count() == 0) options->contest.matches = most_matches;
    soak_all(*options);
  });
}

}  // namespace ironwake::server
