#include "server/ops/standing.hpp"

#include <gtest/gtest.h>

namespace ironwake {
namespace {

using State = Standing::State;

class AgonesStanding : public testing::Test {
 protected:
  void SetUp() override {
    hear("Scheduled", "", 0);
    ASSERT_EQ(duty().state, State::ready);
    hear("Ready", "", 0);
  }

  void hear(const char* state, const char* stamp, int count) {
    standing.observe({state, stamp, PlayerCounter{count, 8}}, now);
  }
  Standing::Duty duty() { return standing.take_duty(occupancy, now); }

  void join() {
    ++occupancy.joins;
    ++occupancy.seated;
    occupancy.matches = 1;
  }

  Standing standing;
  Occupancy occupancy{.places = 8};
  Time now;
};

TEST_F(AgonesStanding, HoldsAPartysPlacesUntilTheyComeOrAreGivenUp) {
  hear("Allocated", "first", 3);
  join();
  now += Standing::place_held / 2;
  const Standing::Duty waiting = duty();
  EXPECT_FALSE(waiting.state || waiting.counter);
  now += Standing::place_held / 2;
  EXPECT_EQ(duty().counter, (PlayerCounter{1, 8}));
}

TEST_F(AgonesStanding, ReturnsToThePoolWhenNobodyComes) {
  hear("Allocated", "first", 1);
  EXPECT_FALSE(duty().state);
  now += Standing::place_held;
  const Standing::Duty lapsed = duty();
  EXPECT_EQ(lapsed.state, State::ready);
  EXPECT_EQ(lapsed.counter, (PlayerCounter{0, 8}));
}

TEST_F(AgonesStanding, HoldsNoPlaceForItsOwnAllocation) {
  join();
  EXPECT_EQ(duty().state, State::allocated);
  hear("Allocated", "own", 1);
  occupancy = {.places = 8, .joins = 1};
  EXPECT_EQ(duty().state, State::ready);
}

TEST_F(AgonesStanding, MendsAnAllocationThatItsOwnCallsUndid) {
  hear("Allocated", "first", 1);
  hear("Ready", "first", 0);
  const Standing::Duty mending = duty();
  EXPECT_EQ(mending.state, State::allocated);
  EXPECT_EQ(mending.counter, (PlayerCounter{1, 8}));
}

TEST_F(AgonesStanding, OffersNothingWhileDraining) {
  join();
  occupancy.draining = true;
  EXPECT_EQ(duty().counter, (PlayerCounter{1, 1}));
  occupancy.seated = occupancy.matches = 0;
  EXPECT_FALSE(duty().state);
}

TEST_F(AgonesStanding, RepeatsOnlyWhatFailed) {
  join();
  standing.failed(duty());
  const Standing::Duty again = duty();
  EXPECT_TRUE(again.state == State::allocated && again.counter);
  const Standing::Duty after = duty();
  EXPECT_FALSE(after.state || after.counter);
}

}  // namespace
}  // namespace ironwake
