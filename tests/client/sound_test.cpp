// The sounds, their places, and the mix that reaches the speakers.
#include <cstring>
#include <thread>

#include <gtest/gtest.h>

#include "client/audio/soundtrack.hpp"
#include "client/audio/speakers.hpp"
#include "client/match/camera.hpp"
#include "client/platform/desktop/audio.hpp"
#include "shared/files/files.hpp"
#include "tests/client/client_fixture.hpp"
#include "tests/client/platform/test_platform.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

TEST(Sound, ComesFromItsSideOfTheScreenAndFadesWithDistance) {
  constexpr Vec2 middle{2000, 2000};
  const Viewpoint viewpoint = Camera(middle * 2, middle).viewpoint(1);
  const Note near_right = heard(Cue::gun, 1, middle + Vec2{200, 0}, viewpoint);
  const Note far_left = heard(Cue::gun, 1, middle - Vec2{900, 0}, viewpoint);
  EXPECT_GT(near_right.pan, 0.2F);
  EXPECT_LT(far_left.pan, -0.2F);
  EXPECT_GT(near_right.gain, 2 * far_left.gain);
}

TEST(Sound, EveryCueIsAudibleAndNoneButALoopEndsWithAClick) {
  for (std::size_t cue = 0; cue < cue_count; ++cue) {
    const std::vector<std::int16_t> samples = synthesise(static_cast<Cue>(cue));
    ASSERT_FALSE(samples.empty());
    EXPECT_GT(std::ranges::max(samples), 10000) << cue;
    EXPECT_TRUE(cue >= index(Cue::sea) || std::abs(samples.back()) < 50) << cue;
  }
}

/// The highest level on the left and on the right, as OpenAL's wave writer records what `perform` plays.
template <class Perform>
std::array<float, 2> recorded_peaks(Perform perform) {
  using Sample = std::array<float, 2>;
  constexpr std::uintmax_t half_a_second = 22050 * sizeof(Sample);
  const Scratch scratch;
  const std::filesystem::path wave = scratch / "mix.wav";
  write_file(scratch / "alsoft.conf",
             "channels=stereo\nsample-type=float32\nfrequency=44100\n[wave]\nfile=" + wave.string() + "\n");
  setenv("ALSOFT_CONF", (scratch / "alsoft.conf").c_str(), 1);
  setenv("ALSOFT_DRIVERS", "wave", 1);
  {
    Speakers speakers(open_desktop_audio());
    perform(speakers);
    for (const std::uintmax_t start = file_size(wave); file_size(wave) < start + half_a_second;)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  const std::string bytes = read_file(wave, 1U << 26U);
  Sample peaks{};
  for (std::size_t at = bytes.find("data") + 8; at + sizeof(Sample) <= bytes.size(); at += sizeof(Sample)) {
    Sample sample{};
    std::memcpy(sample.data(), &bytes[at], sizeof(Sample));
    for (const std::size_t side : {0U, 1U}) peaks[side] = std::max(peaks[side], std::abs(sample[side]));
  }
  return peaks;
}

TEST(Sound, AHundredBlastsToPortAreLoudOnTheLeftAndDoNotClip) {
  const auto [left, right] = recorded_peaks([](Speakers& speakers) {
    const Time now = Clock::now();
    for (int count = 0; count < 100; ++count) speakers.play({Cue::blast, 0.7F, -0.85F}, {.master = 1}, now);
  });
  EXPECT_LT(left, 1);
  EXPECT_GT(left, 0.4F);
  EXPECT_GT(left, 3 * right);
}

TEST(Sound, ABlastIsSofterWhileAnotherSoundsButAnAlertIsNot) {
  TestPlatform platform;
  Speakers speakers(platform.open_audio());
  const Time now = Clock::now();
  for (const Cue cue : {Cue::blast, Cue::blast, Cue::base_alarm})
    speakers.play({cue, 0.5F}, {.master = 1}, now);
  speakers.play({Cue::blast, 0.5F}, {.master = 1}, now + std::chrono::minutes(1));
  const auto& played = platform.played;
  ASSERT_EQ(played.size(), 4);
  EXPECT_NE(played[1].voice, played[0].voice);
  EXPECT_LT(played[1].settings.gain, played[0].settings.gain);
  EXPECT_EQ(played[2].settings.gain, 0.5F);
  EXPECT_EQ(played[3].settings.gain, played[0].settings.gain);
}

TEST(Soundtrack, PlaysTheResultOnce) {
  for (const auto& [winner, cue] : {std::pair(Team::blue, Cue::victory), {Team::red, Cue::defeat}}) {
    ClientFixture test;
    test.match.outcome = {winner};
    Soundtrack soundtrack;
    for (const int times : {1, 0})
      EXPECT_EQ(std::ranges::count(soundtrack.listen(test.match), cue, &Note::cue), times);
  }
}

TEST(Soundtrack, PingsNowAndThenForADivedEnemyButNotForAFriend) {
  for (const UnitId diver : {ClientFixture::enemy, ship_of(ClientFixture::seat, 0)}) {
    ClientFixture test;
    test.ship(diver).layer = Layer::submerged;
    test.play(ticks(2));
    Soundtrack soundtrack;
    std::ptrdiff_t pings = 0;
    for (Tick tick = 0; tick < ticks(5); ++tick) {
      test.play();
      pings += std::ranges::count(soundtrack.listen(test.match), Cue::sonar, &Note::cue);
    }
    EXPECT_EQ(pings, diver == ClientFixture::enemy ? 2 : 0);
  }
}

}  // namespace
}  // namespace ironwake::client
