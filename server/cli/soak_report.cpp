#include "server/cli/soak_report.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace ironwake::server {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Ironwake soak</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 1100px; padding: 0 1em; background: #0e1c2b; color: #e4edf5 }
main { columns: 440px; column-gap: 1em }
section { background: #16293d; border-radius: 8px; padding: .8em 1.1em; margin-bottom: 1em; break-inside: avoid }
h2 { font-size: 1.1em; margin: 0 0 .4em }
p { margin: .3em 0 } small { color: #9db2c6; display: block; margin-bottom: .5em } code { overflow-wrap: anywhere }
table { width: 100%; border-spacing: 0 2px } td { white-space: nowrap; padding-right: .8em }
td:nth-child(2) { width: 100% } td:last-child { text-align: right; padding: 0 }
td div { height: 13px; border-radius: 2px }
</style>
<h1>Ironwake soak</h1>
)";

constexpr PerTeam<std::string_view> team_colours{"#4aa3ff", "#ff8a3d"};

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool markup = std::string_view("<>&\"").find(letter) != std::string_view::npos;
    safe += markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return safe;
}

std::string section(std::string_view title, std::string_view note, std::string_view body) {
  return fmt::format("<section><h2>{}</h2><small>{}</small>{}</section>\n", title, note, body);
}

struct Bar {
  std::string label;
  double size = 0;
  std::string figure;
  std::string_view colour = "#5fd0b5";
};

/// `full` is the size that fills the width; 0 is the largest bar's.
std::string bars(const std::vector<Bar>& rows, double full = 0) {
  for (const Bar& bar : rows) full = std::max(full, bar.size);
  std::string table;
  for (const Bar& bar : rows) {
    table += fmt::format(R"(<tr><td>{}<td><div style="width:{:.1f}%;background:{}"></div><td>{})",
                         escaped(bar.label), full > 0 ? 100 * bar.size / full : 0, bar.colour, bar.figure);
  }
  return "<table>" + table + "</table>";
}

std::string win_rates(const Contest& contest, const Standings& standings) {
  std::vector<Bar> rows;
  const auto add = [&](std::string label, std::size_t count, std::string_view colour) {
    const Share share = standings.share(count);
    rows.push_back(
        {std::move(label), share.seen,
         fmt::format("{:.0f}% ({:.0f} to {:.0f})", 100 * share.seen, 100 * share.low, 100 * share.high),
         colour});
  };
  for (const Team team : teams) {
    add(fmt::format("{}, {}", name(team), level_names[index(contest.contestants[index(team)].level)]),
        standings.wins[index(team)], team_colours[index(team)]);
  }
  add("draw", standings.lengths.size() - standings.wins[0] - standings.wins[1], "#9db2c6");
  return section("Win rates",
                 contest.swap ? "Each contestant played both sides. With 95% confidence intervals."
                              : "With 95% confidence intervals.",
                 bars(rows, 1));
}

std::string match_lengths(const Standings& standings) {
  const auto [shortest, longest] = std::ranges::minmax(standings.lengths);
  std::vector<Bar> rows;
  for (Tick minute = shortest / ticks(60); minute <= longest / ticks(60); ++minute) {
    const auto count =
        std::ranges::count(standings.lengths, minute, [](Tick length) { return length / ticks(60); });
    rows.push_back({fmt::format("{} min", minute), static_cast<double>(count), fmt::to_string(count)});
  }
  return section("Match lengths", "Matches, by the whole minutes that they lasted.", bars(rows));
}

std::string damage_by_weapon(const Rules& rules, const Standings& standings) {
  std::vector<Bar> rows;
  for (std::size_t weapon = 0; weapon < standings.stats.damage.size(); ++weapon) {
    const double each = standings.stats.damage[weapon] / static_cast<double>(standings.lengths.size());
    if (rules.weapons[weapon].damage > 0)
      rows.push_back({rules.weapons[weapon].name, each, fmt::format("{:.0f}", each)});
  }
  std::ranges::stable_sort(rows, std::greater(), &Bar::size);
  return section("Damage by weapon", "Hull points in a match, to ships and bases.", bars(rows));
}

std::string heat_map(const Contest& contest, const Grid<int>& sinkings) {
  const double most = std::ranges::max(sinkings.cells());
  std::string picture = fmt::format(
      R"(<svg viewBox="0 0 {0} {0}" role="img" aria-label="Where ships sank" shape-rendering="crispEdges"><rect width="{0}" height="{0}" fill="#0a2f4a"/>)",
      CommonChart::side);
  const auto paint = [&](Cell cell, std::string_view colour, double opacity) {
    picture += fmt::format(R"(<rect x="{}" y="{}" width="1" height="1" fill="{}" opacity="{:.2f}"/>)", cell.x,
                           cell.y, colour, opacity);
  };
  sinkings.each_cell([&](Cell cell) {
    if (contest.nav_map &&
        contest.nav_map->map().is_land(CommonChart(contest.nav_map->map()).middle_of(cell)))
      paint(cell, "#41583f", 1);
    if (sinkings[cell] > 0) paint(cell, "#ffe25a", std::sqrt(sinkings[cell] / most));
  });
  for (const Team team : teams) {
    const Vec2 base = CommonChart::bases[index(team)];
    picture += fmt::format(
        R"(<circle cx="{}" cy="{}" r="1.2" fill="{}" stroke="#fff" stroke-width=".25" shape-rendering="auto"/>)",
        base.x, base.y, team_colours[index(team)]);
  }
  return section(
      "Where ships sank",
      fmt::format("Each map is turned to put blue's base on the left. The brightest square has {} sinkings.",
                  most),
      picture + "</svg>");
}

std::string tick_times(const SoakStats& stats) {
  const auto& counts = stats.ticks_by_time;
  const auto all = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  std::vector<Bar> rows;
  const auto add = [&](std::string label, double count) {
    if (count > 0) rows.push_back({std::move(label), count, fmt::format("{:.1f}%", 100 * count / all)});
  };
  double left = all;
  for (std::size_t bucket = 0; left > all / 100; left -= static_cast<double>(counts[bucket++]))
    add(fmt::format("to {:.1f} µs", SoakStats::bucket_top_us(bucket)), static_cast<double>(counts[bucket]));
  add(fmt::format("to {:.0f} µs", stats.tick_us(1)), left);
  return section("Tick times",
                 "Bots, simulation and fog, by the clock: a busy machine lengthens the slowest.", bars(rows));
}

std::string paragraphs(std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += "<p>" + escaped(line) + "</p>";
  return text;
}

}  // namespace

std::string soak_report(const Contest& contest, const Standings& standings, const SoakAccount& account) {
  std::string page(head);
  page += section("Summary", "<code>" + escaped(account.command) + "</code>", paragraphs(account.summary));
  if (!account.findings.empty()) page += section("Findings", "The first few.", paragraphs(account.findings));
  return page + "<main>" + win_rates(contest, standings) + match_lengths(standings) +
         damage_by_weapon(*contest.rules, standings) + heat_map(contest, standings.stats.sinkings) +
         tick_times(standings.stats) + "</main></html>\n";
}

}  // namespace ironwake::server
