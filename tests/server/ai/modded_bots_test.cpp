// Bots make use of arms, and can win against bases, that only a mod has.
#include <regex>

#include <gtest/gtest.h>

#include "server/match/soak.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

TEST(ModdedBots, SinkABaseThatHasNoGunsOrOnlyShortOnes) {
  for (const char* arms : {"", R"({ weapon = "em_beam" })", R"({ weapon = "autocannon" })"}) {
    MatchSetup setup = bot_match(1, 2);
    const std::regex stock_arms(R"(\{ weapon = "fortress_gun"[^]*?"harbour_sonar" \},)");
    setup.rules = std::make_shared<const Rules>(
        parse_rules(std::regex_replace(setup.rules->source, stock_arms, arms), "rules.toml"));
    setup.fleets.assign(4, FleetChoice{});
    for (auto& fleet : setup.fleets) fleet->fill(find_class(*setup.rules, "cruiser").value());
    EXPECT_EQ(soak(setup).outcome.ending, Ending::base) << arms;
  }
}

TEST(ModdedBots, LayTheirSecondSmokeOnceTheFirstHasCleared) {
  MatchSetup setup = bot_match(1, 1);
  setup.rules = rules_with(R"({ weapon = "smoke" },)", R"({ weapon = "smoke" }, { weapon = "smoke" },)");
  TreeSources sources;
  sources.edits["skirmisher"] = "do smoke";
  setup.tree_sets.fill(std::make_shared<const TreeSet>(load_tree_set(*setup.rules, sources)));
  setup.fleets = {setup.rules->match.fleet};
  Match match(setup);
  const auto smokes_used_by = [&](float time_s) {
    while (match.world().tick < ticks(time_s)) match.tick();
    const auto& batteries = match.world()[ship_of(SeatId{0}, 0)].status.batteries;
    return std::ranges::count_if(batteries, [](const BatteryStatus& one) { return one.ready > ticks(20); });
  };
  EXPECT_EQ(smokes_used_by(10), 1);
  EXPECT_EQ(smokes_used_by(18), 2);
}

}  // namespace
}  // namespace ironwake::server
