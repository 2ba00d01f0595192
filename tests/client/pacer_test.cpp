// Frame pacing, on a model of a machine and its display.
#include "client/app/pacer.hpp"

#include <deque>

#include <gtest/gtest.h>

#include "client/app/rate_meter.hpp"

namespace ironwake::client {
namespace {

using namespace std::chrono_literals;

/// Where a driver makes the game wait for a free buffer. Only a wait in the swap is known to be one.
enum class WaitIn : std::uint8_t { swap, world, interface };

struct Machine {
  /// Forgets the rates measured so far. `world_cost` is at full scale, and two thirds of it go by the area.
  void run(Duration span, Duration world_cost, const Pace& pace = {}) {
    ui = world = {};
    least_scale = 1;
    for (const Time end = now + span; now < end;) {
      now = std::max(now, pacer.next_frame());
      const FramePlan plan = pacer.begin_frame(now, pace, told);
      render_scale = plan.render_scale;
      least_scale = std::min(least_scale, render_scale);
      ui.count(now);
      if (plan.world) world.count(now);
      if (wait_in == WaitIn::world) wait_for_buffer();
      if (plan.world) now += from_seconds(to_seconds(world_cost) * (1 + 2 * render_scale * render_scale) / 3);
      now += std::exchange(obstacle, {});
      if (wait_in == WaitIn::interface) wait_for_buffer();
      now += ui_cost;
      queue_picture();
      const Time drawn = now;
      if (wait_in == WaitIn::swap) wait_for_buffer();
      pacer.end_frame(now, now - drawn);
    }
  }

  void queue_picture() {
    if (refresh_hz == 0) return;
    const Duration period = from_seconds(1 / refresh_hz);
    const Time after = flips.empty() ? now : std::max(now, flips.back());
    flips.emplace_back((after.time_since_epoch() / period + 1) * period);
  }

  void wait_for_buffer() {
    for (; flips.size() >= buffers; flips.pop_front()) now = std::max(now, flips.front());
  }

  double refresh_hz = 0;  ///< The true rate; 0 with no vsync.
  DisplayTiming told{.software = true};
  WaitIn wait_in = WaitIn::swap;
  std::size_t buffers = 1;
  Duration ui_cost = 3ms;
  Duration obstacle{};  ///< Added to the next frame.

  Pacer pacer;
  Time now = Time{} + 1h;
  std::deque<Time> flips;
  RateMeter ui;
  RateMeter world;
  float render_scale = 0;
  float least_scale = 1;
};

/// Every display rate, with every place for the wait and every depth of the driver's queue.
std::vector<Machine> graphics_cards() {
  std::vector<Machine> all;
  for (const double hz : {50.0, 59.95, 60.0, 75.0, 144.0}) {
    for (const WaitIn wait_in : {WaitIn::swap, WaitIn::world, WaitIn::interface}) {
      for (std::size_t buffers = 1; buffers <= 3; ++buffers)
        all.push_back({hz, {hz, true}, wait_in, buffers, 500us});
    }
  }
  return all;
}

void expect_rate_at_full_scale(Machine& machine, const Pace& pace, double hz, double world_share) {
  SCOPED_TRACE(testing::Message() << machine.refresh_hz << " Hz, wait " << static_cast<int>(machine.wait_in)
                                  << ", " << machine.buffers << " buffers");
  for (const Duration obstacle : {0ms, 50ms, 100ms, 1000ms}) {
    machine.obstacle = obstacle;
    machine.run(2s, 1500us, pace);
    EXPECT_EQ(machine.least_scale, 1);
    machine.run(30s, 1500us, pace);
    EXPECT_NEAR(machine.ui.mean_hz(), hz, 0.3);
    EXPECT_GE(machine.world.mean_hz(), machine.ui.mean_hz() * world_share);
    EXPECT_EQ(machine.least_scale, 1);
  }
}

TEST(Pacer, AGraphicsCardGetsTheDisplaysRateAtFullScaleWhereverTheWaitFallsAndAfterAnyHitch) {
  for (Machine& machine : graphics_cards()) expect_rate_at_full_scale(machine, {}, machine.refresh_hz, 1);
}

TEST(Pacer, AChosenRateCapsTheDisplays) {
  for (Machine& machine : graphics_cards())
    expect_rate_at_full_scale(machine, {.ui_hz = 60}, std::min(60.0, machine.refresh_hz), 1);
}

TEST(Pacer, ADisplayThatIsSlowerThanItSaysDoesNotLowerTheScale) {
  for (Machine& machine : graphics_cards()) {
    machine.told.refresh_hz = 165;
    expect_rate_at_full_scale(machine, {}, machine.refresh_hz, machine.wait_in == WaitIn::swap ? 1 : 0.98);
  }
}

TEST(Pacer, SlowingTheWorldLeavesTheInterfaceAlone) {
  for (const int world_hz : {60, 25, 10}) {
    Machine machine;
    machine.run(10s, 5ms, {.world_hz = world_hz});
    EXPECT_NEAR(machine.ui.mean_hz(), 60, 0.2);
    EXPECT_NEAR(machine.world.mean_hz(), world_hz, 0.2);
    EXPECT_LT(machine.ui.p99_ms(), 17);
  }
}

TEST(Pacer, InSoftwareTheWorldGetsAllTheTimeThatTheInterfaceLeaves) {
  for (const Duration cost : {14ms, 16ms, 19ms}) {
    Machine machine;
    machine.run(20s, cost);
    EXPECT_GT(machine.ui.mean_hz(), 59);
    EXPECT_NEAR(machine.world.mean_hz(), (1 - 60 * 0.003) / to_seconds(cost), 1);
    EXPECT_EQ(machine.least_scale, 1);
  }
}

TEST(Pacer, GivesUpAQuarterOfTheScaleForFortyFramesAndMoreOnlyForTwentyFive) {
  for (const auto& [cost, world_hz, scale] :
       {std::tuple{26ms, 40, 0.75F}, {40ms, 25, 0.75F}, {50ms, 25, 0.625F}, {70ms, 20, 0.5F}}) {
    Machine machine;
    machine.run(10s, cost);
    machine.run(30s, cost);
    EXPECT_GT(machine.ui.mean_hz(), 59);
    EXPECT_GE(machine.world.mean_hz(), world_hz);
    EXPECT_EQ(machine.least_scale, scale);
  }
}

TEST(Pacer, AChosenWorldRateIsKeptByLoweringTheScale) {
  Machine machine;
  machine.run(60s, 20ms, {.world_hz = 60});
  machine.run(60s, 20ms, {.world_hz = 60});
  EXPECT_GT(machine.world.mean_hz(), 58);
  EXPECT_EQ(machine.least_scale, 0.625F);
}

TEST(Pacer, LosesNoFramesOfTheInterfaceWhenTheWorldGrowsCostly) {
  Machine machine;
  machine.run(2s, 5ms);
  machine.run(1s, 25ms);
  EXPECT_GT(machine.ui.mean_hz(), 58);
}

TEST(Pacer, ClimbsBackWhenThereIsRoom) {
  Machine machine;
  machine.run(4500ms, 200ms);
  ASSERT_LT(machine.render_scale, 0.5F);
  machine.run(7s, 5ms);
  machine.run(5s, 5ms);
  EXPECT_NEAR(machine.world.mean_hz(), 60, 0.2);
  EXPECT_EQ(machine.least_scale, 1);
}

TEST(Pacer, DoesNotRaceAfterAStall) {
  Machine machine;
  machine.run(1s, 1ms);
  machine.now += 10s;
  machine.run(1s, 1ms);
  EXPECT_LT(machine.ui.mean_hz(), 65);
}

}  // namespace
}  // namespace ironwake::client
