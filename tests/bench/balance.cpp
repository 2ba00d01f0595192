#include "tests/bench/balance.hpp"

#include <thread>

#include "server/match/arena.hpp"
#include "tests/bench/row.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

Contestant playing(std::string_view strategy, Level level = Level::normal) {
  const TreeSources shelf{std::filesystem::path(IRONWAKE_SOURCE) / "tests/bench/strategies" / strategy};
  return {level, std::make_shared<const TreeSet>(load_tree_set(*stock_rules(), shelf))};
}

Contestant all_of(std::string_view class_id, Level level = Level::normal) {
  const ClassId id = find_class(*stock_rules(), class_id).value();
  return {.level = level, .fleet = FleetChoice{id, id, id}};
}

void print_share(std::string_view what, const Standings& standings, std::size_t count, double target,
                 bool at_most = false) {
  const Share share = standings.share(count);
  print_row(
      fmt::format("{}: %", what), 100 * share.seen, target, at_most,
      fmt::format("{:.0f} to {:.0f}, of {}", 100 * share.low, 100 * share.high, standings.lengths.size()));
}

}  // namespace

void bench_balance(std::uint64_t seed) {
  fmt::print("Balance, in 4 v 4 matches unless it says otherwise, with 95% confidence intervals\n");
  std::size_t played = 0;
  std::int64_t stuck = 0;
  std::int64_t violations = 0;
  const auto meet = [&](std::size_t matches, const Contestant& a, const Contestant& b, int team_size = 4,
                        bool swap = true) {
    Standings standings =
        hold({.rules = stock_rules(),
              .tree_set = std::make_shared<const TreeSet>(load_tree_set(*stock_rules())),
              .team_size = team_size,
              .contestants = {a, b},
              .matches = matches,
              .seed = seed + played,
              .swap = swap,
              .threads = std::max(1U, std::thread::hardware_concurrency())},
             [](const ArenaMatch& one) {
               for (const std::string& finding : one.result.checker.findings)
                 fmt::print("  seed {}{}: {}\n", one.seed, one.swapped ? ", swapped" : "", finding);
             });
    played += matches;
    stuck += standings.stuck;
    violations += standings.violations;
    return standings;
  };
  const auto beats = [&](std::string_view what, std::size_t matches, const Contestant& a, const Contestant& b,
                         double target, bool at_most = false) {
    const Standings standings = meet(matches, a, b);
    print_share(what, standings, standings.wins[0], target, at_most);
  };

  const Standings equal = meet(400, {}, {}, 4, false);
  print_share("equal sides, blue wins", equal, equal.wins[0], 44);
  print_share("equal sides, red wins", equal, equal.wins[1], 44);
  print_share("ended with a base sunk", equal, equal.ended_by_base, 90);
  print_row("median length: s", seconds(equal.median_ticks()), 8 * 60, false);
  print_row("median length: s", seconds(equal.median_ticks()), 15 * 60, true);
  for (const auto& [team_size, matches] : {std::pair(1, 100U), std::pair(32, 16U)}) {
    const Standings sized = meet(matches, {}, {}, team_size, false);
    print_share(fmt::format("{0} v {0}, ended with a base sunk", team_size), sized, sized.ended_by_base, 75);
  }

  const Contestant hard{Level::hard};
  beats("hard beats normal", 200, hard, {}, 75);
  beats("normal beats easy", 200, {}, {Level::easy}, 75);
  // The cheap strategies aim as well as an ordinary ship under orders does.
  beats("hard beats everyone rushing", 60, hard, playing("rush"), 70);
  beats("hard beats everyone turtling", 30, hard, playing("turtle"), 70);
  for (const std::string_view id : sailable_ids(*stock_rules())) {
    beats(fmt::format("hard beats all {}s", id), 100, hard, all_of(id), 70);
    beats(fmt::format("all {}s beat a mixed fleet", id), 200, all_of(id), {}, 60, true);
  }
  beats("using settlements and warp beats ignoring them", 200, {}, playing("no-living-sea"), 60);
  beats("sailing beats warping everywhere", 100, {}, playing("warp-everywhere"), 70);
  beats("sailing beats warping whenever the drive is ready", 100, {}, playing("warp-when-ready"), 70);
  print_row(fmt::format("violations in those {} matches", played), static_cast<double>(violations), 0, true);
  print_row("ships stuck", static_cast<double>(stuck), 0, true);
}

}  // namespace ironwake::server
