#include "server/match/soak.hpp"

#include <atomic>
#include <future>
#include <mutex>

#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/cli/json.hpp"
#include "server/nav/base_sites.hpp"
#include "shared/core/clock.hpp"
#include "shared/rules/data.hpp"
#include "shared/sea/generate.hpp"

namespace ironwake {
namespace {

struct SoakOptions {
  std::size_t matches = 1;
  std::optional<std::uint64_t> seed;
  MatchSetup setup;
  std::filesystem::path map_file;
  int map_cells = 0;
  std::filesystem::path data_dir;
  std::size_t threads = 1;
  bool json = false;
  bool commentary = false;
};

std::string clock_time(Tick tick) {
  return fmt::format("{:2}:{:02}", tick / ticks(60), tick / ticks_per_second % 60);
}

void commentate(const Match& match) {
  const World& world = match.world();
  for (const Notice& notice : world.notices) {
    const auto* sunk = std::get_if<Sinking>(&notice);
    if (sunk == nullptr) continue;
    const auto base_percent = [&](Team team) {
      return 100 * world[base_of(team)].contact.hull / full_hull(*world.rules, base_class, world.team_size);
    };
    fmt::print(stderr, "{}  {}  {:4} {:11} sank {:4} {:11} with {:15}  bases: blue {:3.0f}%, red {:3.0f}%\n",
               clock_time(world.tick), quadrant_name(world.sea(), world[sunk->ship].position()).data(),
               name(team_of(sunk->by)), world[sunk->by].design->name, name(team_of(sunk->ship)),
               (*world.rules)[sunk->ship_class].name, (*world.rules)[sunk->weapon].name,
               base_percent(Team::blue), base_percent(Team::red));
  }
}

/// Prints results in the order of their seeds, whichever thread finishes first, and sums them up.
class Results {
 public:
  explicit Results(const SoakOptions& options) : options_(options) {}

  void add(std::size_t number, SoakResult result) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(number, std::move(result));
    while (const auto next = waiting_.extract(printed_)) print(*options_.seed + printed_++, next.mapped());
  }

  void sum_up(Duration taken) const {
    fmt::print(stderr,
               "{} played: blue won {}, red won {}. {} violations, {} stuck. {:.0f} times real time.\n",
               printed_, wins_[0], wins_[1], violations_, stuck_,
               static_cast<double>(ticks_) / ticks_per_second / to_seconds(taken));
    if (violations_ > 0) throw std::runtime_error(fmt::format("the soak found {} violations", violations_));
  }

 private:
  void print(std::uint64_t seed, const SoakResult& result) {
    const Outcome& outcome = result.outcome;
    const Inspector& found = result.inspector;
    if (outcome.winner) ++wins_[index(*outcome.winner)];
    ticks_ += outcome.ticks;
    violations_ += found.violations;
    stuck_ += found.stuck;

    const std::string_view winner = outcome.winner ? name(*outcome.winner) : "draw";
    const std::string_view reason = outcome.ending == Ending::base ? "base" : "time";
    const std::string hash = fmt::format("{:016x}", result.hash);
    if (options_.json) {
      print_json({{"seed", seed},
                  {"ticks", outcome.ticks},
                  {"winner", winner},
                  {"reason", reason},
                  {"hash", hash},
                  {"violations", found.violations},
                  {"stuck", found.stuck},
                  {"sunk", result.sunk},
                  {"events", result.events}});
    } else {
      fmt::print("seed {}: {:4} by {} at {}, {} ships sunk, hash {}\n", seed, winner, reason,
                 clock_time(outcome.ticks), result.sunk, hash);
    }
    std::fflush(stdout);
    for (const std::string& finding : found.findings) fmt::print(stderr, "seed {}: {}\n", seed, finding);
  }

  const SoakOptions& options_;
  std::mutex mutex_;
  std::map<std::size_t, SoakResult> waiting_;
  std::size_t printed_ = 0;
  PerTeam<int> wins_{};
  std::int64_t ticks_ = 0;
  std::int64_t violations_ = 0;
  std::int64_t stuck_ = 0;
};

void soak_all(SoakOptions options) {
  const Time began = Clock::now();
  MatchSetup& common = options.setup;
  common.rules = std::make_shared<const Rules>(load_rules(options.data_dir));
  common.doctrines.fill(
      std::make_shared<const Doctrine>(load_doctrine(*common.rules, TreeShelf::in_data(options.data_dir))));
  if (!options.map_file.empty()) common.waters = std::make_shared<const Waters>(load_sea(options.map_file));
  const int cells = options.map_cells != 0 ? options.map_cells : default_map_cells(common.team_size);

  Results results(options);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t number = next++; number < options.matches; number = next++) {
      MatchSetup setup = common;
      setup.seed = scramble(*options.seed + number);
      if (!setup.waters)
        setup.waters = std::make_shared<const Waters>(generate_sea(*options.seed + number, cells));
      results.add(number, options.commentary ? soak(setup, commentate) : soak(setup));
    }
  };
  std::vector<std::future<void>> workers(options.threads);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  results.sum_up(Clock::now() - began);
}

}  // namespace

void add_soak(CLI::App& program) {
  const auto options = std::make_shared<SoakOptions>(SoakOptions{.seed = 1});
  CLI::App& command =
      add_command(program, "soak", "Play bots against bots at full speed, checking every tick",
                  "--matches 20 --seed 100 --blue hard --threads 2");
  command.add_option("--matches", options->matches, "How many")->check(CLI::Range(1, 100000000));
  add_seed(command, options->seed, "The seed of the first match; each further one adds 1")->default_str("1");
  add_team_size(command, options->setup.team_size);
  add_level(command, "--blue", options->setup.levels[index(Team::blue)], "How well blue plays");
  add_level(command, "--red", options->setup.levels[index(Team::red)], "How well red plays");
  add_map(command, options->map_file, options->map_cells);
  add_data(command, options->data_dir);
  command.add_option("--threads", options->threads, "Matches to play at once")->check(CLI::Range(1, 256));
  command.add_flag("--commentary", options->commentary, "Tell of each sinking, on standard error");
  command.add_flag("--json", options->json, "Print a JSON object for each match");
  command.callback([options] { soak_all(*options); });
}

}  // namespace ironwake
