#include "server/ops/agones_state.hpp"

#include <gtest/gtest.h>

namespace ironwake::server {
namespace {

using State = AgonesState::State;

class AgonesStateTest : public testing::Test {
 protected:
  void SetUp() override {
    hear("Scheduled", "", 0);
    ASSERT_EQ(duty().state, State::ready);
    hear("Ready", "", 0);
  }

  void hear(const char* state, const char* stamp, int count) {
    standing.observe({state, stamp, PlayerCounter{count, 8}}, now);
  }
  AgonesState::Duty duty() { return standing.take_duty(occupancy, now); }

  void join() {
    ++occupancy.joins;
    ++occupancy.seated;
    occupancy.matches = 1;
  }

  AgonesState standing;
  Occupancy occupancy{.places = 8};
  Time now;
};

TEST_F(AgonesStateTest, HoldsAPartysPlacesUntilTheyComeOrAreGivenUp) {
  hear("Allocated", "first", 3);
  join();
  now += AgonesState::place_held / 2;
  const AgonesState::Duty waiting = duty();
  EXPECT_FALSE(waiting.state || waiting.counter);
  now += AgonesState::place_held / 2;
  EXPECT_EQ(duty().counter, (PlayerCounter{1, 8}));
}

TEST_F(AgonesStateTest, ReturnsToThePoolWhenNobodyComes) {
  hear("Allocated", "first", 1);
  EXPECT_FALSE(duty().state);
  now += AgonesState::place_held;
  const AgonesState::Duty lapsed = duty();
  EXPECT_EQ(lapsed.state, State::ready);
  EXPECT_EQ(lapsed.counter, (PlayerCounter{0, 8}));
}

TEST_F(AgonesStateTest, HoldsNoPlaceForItsOwnAllocation) {
  join();
  EXPECT_EQ(duty().state, State::allocated);
  hear("Allocated", "own", 1);
  occupancy = {.places = 8, .joins = 1};
  EXPECT_EQ(duty().state, State::ready);
}

TEST_F(AgonesStateTest, MendsAnAllocationThatItsOwnCallsUndid) {
  hear("Allocated", "first", 1);
  hear("Ready", "first", 0);
  const AgonesState::Duty mending = duty();
  EXPECT_EQ(mending.state, State::allocated);
  EXPECT_EQ(mending.counter, (PlayerCounter{1, 8}));
}

TEST_F(AgonesStateTest, OffersNothingWhileDraining) {
  join();
  occupancy.draining = true;
  EXPECT_EQ(duty().counter, (PlayerCounter{1, 1}));
  occupancy.seated = occupancy.matches = 0;
  EXPECT_FALSE(duty().state);
}

TEST_F(AgonesStateTest, RepeatsOnlyWhatFailed) {
  join();
  standing.failed(duty());
  const AgonesState::Duty again = duty();
  EXPECT_TRUE(again.state == State::allocated && again.counter);
  const AgonesState::Duty after = duty();
  EXPECT_FALSE(after.state || after.counter);
}

}  // namespace
}  // namespace ironwake::server
