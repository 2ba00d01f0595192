// Keeps the fuzz targets working between real runs of libFuzzer.
#include <gtest/gtest.h>

#include "shared/core/random.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace ironwake::server {
namespace {

class Fuzz : public testing::TestWithParam<std::size_t> {};

TEST_P(Fuzz, AcceptsItsSeedsAndSurvivesDamageToThem) {
  const FuzzTarget& target = fuzz_targets()[GetParam()];
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds)
    EXPECT_TRUE(target.run(seed)) << testing::PrintToString(seed.substr(0, 60));
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 200; ++round) {
    std::string input = seeds[random.below(seeds.size())];
    if (random.chance(0.3F)) input.resize(1 + random.below(input.size()));
    for (std::size_t left = 1 + random.below(4); left > 0; --left)
      input[random.below(input.size())] = static_cast<char>(random.next());
    refused += target.run(input) ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::Range(std::size_t{0}, fuzz_targets().size()),
                         [](const auto& which) { return std::string(fuzz_targets()[which.param].name); });

}  // namespace
}  // namespace ironwake::server
