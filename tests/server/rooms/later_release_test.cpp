// What a later release may add to the protocol is skipped, and play goes on.
#include <gmock/gmock.h>

#include "proto/packets.pb.h"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

class LaterRelease : public testing::Test {
 protected:
  LaterRelease() { network.run_for(1s); }

  VirtualNetwork network{{.team_size = 1, .map_cells = 256, .seed = 1}};
  VirtualNetwork::Client& client = network.join({"A"});
};

TEST_F(LaterRelease, SendsMessagesThatAreSkipped) {
  std::vector<Notice> heard;
  client.session.on_notice = [&](const Notice& notice) { heard.push_back(notice); };
  const std::string message_number_100("\xA2\x06\x01x", 4);
  for (const std::string& message :
       {message_number_100, encode(Report{static_cast<News>(200)}),
        encode(Chat{.phrase = {static_cast<PhraseId>(9999)}}),
        encode(Chat{.phrase = {PhraseId::left, {"{0} %s", "an argument more"}}})})
    client.player->session.send_message(message);
  network.run_for(1s);
  EXPECT_EQ(client.session.refusal(), "");
  ASSERT_EQ(heard.size(), 1U);
  EXPECT_EQ(std::get<Chat>(heard[0]).text, "{0} %s left.");
}

TEST_F(LaterRelease, SendsAnOrderThatIsDropped) {
  client.session.send(Order{.verb = static_cast<Verb>(200), .ships = whole_fleet});
  client.session.send(Order{.verb = Verb::hold_fire, .ships = whole_fleet});
  network.run_for(1s);
  EXPECT_EQ(client.session.refusal(), "");
  EXPECT_TRUE(network.match().world()[ship_of(SeatId{0}, 0)].status.holding_fire);
}

TEST_F(LaterRelease, RefusesForAReasonThatHasNoWordsHere) {
  client.player->session.refuse({static_cast<PhraseId>(9999)});
  network.run_for(1s);
  EXPECT_THAT(client.session.refusal(), testing::HasSubstr("The server ended the session"));
}

TEST_F(LaterRelease, AddsAColumnThatIsSkipped) {
  DeltaTable later({10, 10, 1000}, 2, false);
  later.grow(2);
  for (std::size_t cell = 0; cell < 6; ++cell)
    later.set(cell / 3, cell % 3, cell % 3 == 2 ? 999 : cell + 1, 1);
  std::vector<std::uint64_t> cells;
  std::size_t room_bytes = 100;
  later.write(0, no_baseline, 1, room_bytes, cells);
  DeltaTable ours({10, 10}, 2, false);
  ours.read(cells, no_baseline, 1);
  EXPECT_EQ((std::array{ours.get(0, 0), ours.get(0, 1), ours.get(1, 0), ours.get(1, 1)}),
            (std::array<std::uint64_t, 4>{1, 2, 4, 5}));
}

TEST(Phrase, TravelsWithoutItsWords) {
  const Phrase full{PhraseId::side_full, {"red"}};
  for (const std::string& bytes : {encode(Chat{.phrase = full}), refusal_packet(full)})
    EXPECT_THAT(bytes, testing::Not(testing::HasSubstr("seat")));
  EXPECT_EQ(in_words(full), "The red fleet has no free seat.");
  EXPECT_EQ(in_words({PhraseId::banned_until, {"noon", ""}}), "You are banned from this server until noon.");
  EXPECT_EQ(in_words({PhraseId::kicked, {"Spam"}}), "You were removed from this server: Spam");
}

}  // namespace
}  // namespace ironwake::server
