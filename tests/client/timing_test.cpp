// Playback, prediction and rates, each on a virtual clock.
#include <gmock/gmock.h>

#include "client/app/rate_meter.hpp"
#include "tests/client/client_fixture.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::client {
namespace {

using namespace server;
using namespace std::chrono_literals;

constexpr Duration frame = from_seconds(frame_s);
constexpr Time dawn = Time{} + 1h;

/// A player of a real match, whose frames are drawn 60 times a second.
struct Voyage {
  explicit Voyage(LinkFaults link)
      : network({.team_size = 1, .map_cells = 512, .seed = 3}), client(network.join({"Ada"}, link)) {
    while (!client.session.match_info()) network.run_for(frame);
    match.emplace(client.session.match_info());
    orders.emplace(*match);
    client.session.on_snapshot = [this](const Snapshot& snapshot, Time arrived) {
      match->receive(snapshot, arrived);
      if (match->helm) corrections_m.push_back(match->helm->correction_m());
      if (snapshot.helm && snapshot.helm->slack) slack = *snapshot.helm->slack;
    };
    for (int count = 0; count < 180; ++count) draw_frame();
  }

  void draw_frame(Controls controls = {}) {
    network.run_for(frame);
    match->round_trip = client.session.round_trip();
    if (match->helm) {
      Order helm = match->helm->helm();
      helm.controls = controls;
      match->helm->advance(helm, frame_s, match->steering);
    }
    for (const Request& request : match->requests) client.session.send(request);
    for (const Steering& input : match->steering) client.session.steer(input.tick, input.helm);
    match->requests.clear();
    match->steering.clear();
    match->advance(network.now());
  }

  /// Whether the first ship has nothing near enough to run into.
  [[nodiscard]] bool in_open_water() const {
    const Contact& own = match->own(0);
    return std::ranges::none_of(match->latest.view.units, [&](const Contact& other) {
      return other.id != own.id && other.afloat() && within(other.position(), own.position(), 100);
    });
  }

  VirtualNetwork network;
  VirtualNetwork::Client& client;
  std::optional<ClientMatch> match;
  std::optional<OrderController> orders;
  std::vector<float> corrections_m;
  Tick slack = 0;
};

TEST(Prediction, TheHelmAnswersOnTheNextFrameAtAnyPing) {
  constexpr std::array round_trips{60ms, 150ms, 400ms};
  for (std::size_t trial = 0; trial < 3 * round_trips.size(); ++trial) {
    Voyage voyage({.round_trip = round_trips[trial / 3]});
    voyage.orders->perform(Action::helm, false);
    for (std::size_t count = 0; count < 60 + trial % 3; ++count) voyage.draw_frame();
    const Motion before = voyage.match->shown(std::size_t{0})->motion;
    voyage.draw_frame({1, 1});
    const Motion after = voyage.match->shown(std::size_t{0})->motion;
    EXPECT_GT(after.speed_mps, before.speed_mps);
    EXPECT_GT((after.heading - before.heading).radians(), 0);
    EXPECT_EQ(voyage.match->own(0).motion.speed_mps, 0) << "the server cannot have heard yet";
  }
}

TEST(Prediction, NearlyEveryCorrectionInOpenWaterIsUnderHalfAMetre) {
  Voyage voyage({.round_trip = 150ms, .jitter = 20ms, .loss = 0.05F});
  voyage.orders->perform(Action::helm, false);
  Random random(1);
  Controls controls{1, 0};
  std::vector<float> corrections_m;
  Tick slack_sum = 0;
  for (int count = 0; count < 60 * 90 && voyage.match->helm; ++count) {
    if (count > 600 && random.chance(0.04F)) {
      controls = {random.chance(0.8F) ? 1.0F : 0.25F, static_cast<float>(random.below(3)) - 1};
      // As the game does at a key press. Otherwise a bot would take the ship after a minute.
      voyage.match->requests.emplace_back(Awake{});
    }
    voyage.corrections_m.clear();
    voyage.draw_frame(controls);
    if (!voyage.in_open_water()) continue;
    corrections_m.insert(corrections_m.end(), voyage.corrections_m.begin(), voyage.corrections_m.end());
    slack_sum += voyage.slack * static_cast<Tick>(voyage.corrections_m.size());
  }
  ASSERT_GT(corrections_m.size(), 1000);
  std::ranges::sort(corrections_m);
  const float p99_m = corrections_m[corrections_m.size() * 99 / 100];
  RecordProperty("p99_m", std::to_string(p99_m));
  EXPECT_LT(p99_m, 0.5F);
  EXPECT_NEAR(slack_sum / static_cast<double>(corrections_m.size()), 1.5, 0.5);
}

TEST(SnapshotBuffer, SeldomExtrapolatesOnABadLink) {
  Voyage voyage({.round_trip = 100ms, .jitter = 20ms, .loss = 0.05F});
  constexpr int frames = 60 * 50;
  int extrapolated = 0;
  for (int count = 0; count < frames; ++count) {
    voyage.draw_frame();
    extrapolated += voyage.match->snapshots.upcoming() == nullptr ? 1 : 0;
  }
  RecordProperty("extrapolated_frames", extrapolated);
  EXPECT_LT(extrapolated, frames / 100);
}

TEST(SnapshotBuffer, ShortensItsDelayWhenTheLinkCalms) {
  Voyage voyage({.round_trip = 100ms, .jitter = 120ms});
  EXPECT_GT(voyage.match->snapshots.delay_s(), 0.12F);
  voyage.client.quality.jitter = 0ms;
  for (int count = 0; count < 60 * 8; ++count) voyage.draw_frame();
  EXPECT_LT(voyage.match->snapshots.delay_s(), 0.06F);
}

TEST(SnapshotBuffer, WaitsOutAnOutageAndThenCatchesUp) {
  Voyage voyage({});
  const SnapshotBuffer& snapshots = voyage.match->snapshots;
  voyage.client.quality.loss = 1;
  for (int count = 0; count < 180; ++count) voyage.draw_frame();
  EXPECT_LE(snapshots.tick(), voyage.match->latest.view.tick + SnapshotBuffer::most_extrapolation);
  voyage.client.quality.loss = 0;
  for (int count = 0; count < 30; ++count) voyage.draw_frame();
  EXPECT_NEAR(snapshots.tick(), voyage.match->latest.view.tick, 4);
}

TEST(SnapshotBuffer, FollowsAServerWhoseClockDrifts) {
  for (const double server_rate : {0.995, 1.005}) {
    SnapshotBuffer snapshots;
    View view;
    const auto arrival = [&](Tick tick) { return dawn + from_seconds(seconds(tick) / server_rate); };
    for (Time now = dawn; now < dawn + 5min; now += frame) {
      for (; arrival(view.tick) <= now; ++view.tick) snapshots.receive(view, arrival(view.tick));
      const double before = snapshots.tick();
      snapshots.advance(now, frame_s);
      while (snapshots.next_view()) {
      }
      if (now < dawn + 3s) continue;
      ASSERT_NE(snapshots.upcoming(), nullptr);
      ASSERT_LT(view.tick - snapshots.tick(), 4);
      ASSERT_NEAR(snapshots.tick() - before, frame_s * ticks_per_second, 0.02);
    }
  }
}

TEST(RateMeter, FallsToNothingWhenTheCountingStops) {
  RateMeter meter;
  Time now = dawn;
  for (int count = 0; count < 70; ++count) meter.count(now += 40ms);
  EXPECT_NEAR(meter.recent_hz(now), 25, 0.5);
  EXPECT_EQ(meter.recent_hz(now + 2s), 0);
}

TEST(Prediction, WaitsWhenTheServerFallsSilentAndGivesUpAHelmThatIsNeverEchoed) {
  ClientFixture test;
  const Order helm{.verb = Verb::helm, .controls = {1, 0}};
  Prediction prediction(*test.match.match_info, test.own(0).id, helm, test.snapshot.view, {});
  std::vector<Steering> sent;
  prediction.advance(helm, 10, sent);
  EXPECT_THAT(sent.size(), testing::AllOf(testing::Gt(ticks(1)), testing::Lt(ticks(2))));

  for (Tick tick = 0; tick < ticks(4); ++tick) {
    EXPECT_EQ(prediction.refused(), tick > ticks(3));
    ++test.snapshot.view.tick;
    prediction.correct(test.snapshot);
  }
}

TEST(SnapshotBuffer, KeepsOnlyTheLastFewSecondsWhileNothingIsDrawn) {
  SnapshotBuffer snapshots;
  View view;
  for (; view.tick < ticks(60); ++view.tick) snapshots.receive(view, dawn + view.tick * tick_period);
  EXPECT_GT(snapshots.current().tick, ticks(55));
}

TEST(SnapshotBuffer, IsAsPromptAfterAPauseAsBefore) {
  ClientFixture test;
  test.play(ticks(3));
  const float delay_s = test.match.snapshots.delay_s();
  test.match.roster.paused = true;
  test.match.advance(test.now += 20s);
  test.match.roster.paused = false;
  test.play(ticks(1));
  EXPECT_NEAR(test.match.snapshots.delay_s(), delay_s, 0.01);
  EXPECT_NE(test.match.snapshots.upcoming(), nullptr);
}

}  // namespace
}  // namespace ironwake::client
