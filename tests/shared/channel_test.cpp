#include <gtest/gtest.h>

#include "proto/packets.pb.h"
#include "shared/core/random.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/reliable_channel.hpp"

namespace ironwake::server {
namespace {

/// Two ends joined by a link that loses 40% of packets, repeats some and shuffles them.
struct Pair {
  void tick() {
    now += tick_period;
    for (std::size_t end = 0; end < ends.size(); ++end) {
      wire::Reliable packet;
      ends[end].write(packet, max_packet_bytes, now);
      ASSERT_LE(packet.ByteSizeLong(), max_packet_bytes);
      for (int copy = random.chance(0.1F) ? 2 : 1; copy > 0; --copy) {
        if (!random.chance(0.4F))
          in_flight.emplace(now + from_seconds(random.between(0.05F, 0.3F)), std::pair(1 - end, packet));
      }
    }
    for (; !in_flight.empty() && in_flight.begin()->first <= now; in_flight.erase(in_flight.begin())) {
      const auto& [end, packet] = in_flight.begin()->second;
      ends[end].read(packet, now);
    }
  }

  std::array<ReliableChannel, 2> ends{ReliableChannel(20000), ReliableChannel(20000)};
  std::multimap<Time, std::pair<std::size_t, wire::Reliable>> in_flight;
  Random random{1};
  Time now;
};

TEST(ReliableChannel, LosesAndRepeatsNothingInAnHourAtFortyPercentLoss) {
  Pair link;
  std::array<std::deque<std::string>, 2> expected;
  int sent = 0;
  for (Tick tick = 0; tick < ticks(3630); ++tick) {
    for (std::size_t end = 0; end < 2; ++end) {
      if (tick < ticks(3600) && link.random.chance(0.4F)) {
        const std::size_t padding =
            link.random.chance(0.01F) ? link.random.below(6) * 1000 : link.random.below(30);
        link.ends[end].send(
            expected[1 - end].emplace_back(std::to_string(++sent) + std::string(padding, '.')));
      }
      for (; const auto message = link.ends[end].take(); expected[end].pop_front())
        ASSERT_EQ(*message, expected[end].at(0));
    }
    link.tick();
  }
  EXPECT_TRUE(expected[0].empty() && expected[1].empty());
  EXPECT_EQ(link.ends[0].backlog_bytes(), 0U);
}

TEST(ReliableChannel, HoldsTheSenderBackUntilTheReaderTakes) {
  Pair link;
  std::uint32_t last = 0;
  for (int number = 0; number < 500; ++number) last = link.ends[0].send(std::to_string(number));
  for (int tick = 0; tick < 500; ++tick) link.tick();
  EXPECT_FALSE(link.ends[0].has_delivered(last));
  int taken = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    if (const auto message = link.ends[1].take()) {
      ASSERT_EQ(*message, std::to_string(taken++));
    }
    link.tick();
  }
  EXPECT_EQ(taken, 500);
  EXPECT_TRUE(link.ends[0].has_delivered(last));
}

TEST(ReliableChannel, RepeatsAChunkOnlyOnceItsAnswerIsOverdue) {
  ReliableChannel channel(100);
  channel.send("Ahoy");
  const auto chunks_at = [&](int ms) {
    wire::Reliable packet;
    channel.write(packet, max_packet_bytes, Time{} + std::chrono::milliseconds(ms));
    return packet.chunks_size();
  };
  EXPECT_EQ(chunks_at(0), 1);
  EXPECT_EQ(chunks_at(100), 0);
  EXPECT_EQ(chunks_at(1000), 1);
}

TEST(ReliableChannel, RefusesAMessageOverItsLimit) {
  Pair link;
  link.ends[0].send(std::string(20001, 'x'));
  for (int tick = 0; tick < 500; ++tick) link.tick();
  EXPECT_THROW(link.ends[1].take(), ProtocolError);
}

TEST(Compression, RefusesToExpandPastItsLimit) {
  const std::string packed = compress(std::string(1000, 'x'), Effort::quick);
  EXPECT_EQ(expand(packed, 1000), std::string(1000, 'x'));
  EXPECT_THROW(expand(packed, 999), ProtocolError);
}

}  // namespace
}  // namespace ironwake::server
