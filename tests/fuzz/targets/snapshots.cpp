// What a server sends after decryption, through a session and into the game's scene.
#include "client/match/client_match.hpp"
#include "proto/packets.pb.h"
#include "server/rooms/room.hpp"
#include "shared/protocol/protocol.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace ironwake::server {
namespace {

using namespace client;
/// A piece that starts with this is a ServerMessage, which is put in a packet for it.
constexpr char message_mark = 'D';

/// What a real room sends to a player who joins in mid-battle.
struct SnapshotSample {
  SnapshotSample() {
    ServerAssets assets({.team_size = 2, .map_cells = 256, .seed = 1, .head_start = ticks(45)});
    Room room(assets, 1);
    Time now = Time{} + std::chrono::hours(1);
    const std::shared_ptr<Player> player =
        room.admit(read_join_request(session.next_packet(now)).value(), now);
    player->session.transmit = [&](std::string_view packet) {
      const auto in = parse<wire::ServerPacket>(packet);
      for (const wire::Chunk& chunk : in.reliable().chunks()) {
        if (!session.match_info()) next_chunk = std::max(next_chunk, chunk.sequence() + 1);
      }
      (session.match_info() ? snapshots : opening).emplace_back(packet);
      session.receive(packet, now);
    };
    session.send(Order{.verb = Verb::helm, .ships = {1}});
    session.send(Order{.verb = Verb::move, .ships = {6}, .point = {1000, 1000}});
    while (snapshots.size() < 8) {
      room.tick(now += tick_period);
      player->session.receive(session.next_packet(now), now);
    }
  }

  ClientSession session{{"Ada"}};  ///< Keeps the map unpacked.
  std::vector<std::string> opening;
  std::vector<std::string> snapshots;
  std::uint32_t next_chunk = 0;
};

const SnapshotSample& snapshot_sample() {
  static const SnapshotSample made;
  return made;
}

bool run_snapshots(std::string_view input) {
  ClientSession session({"Ada"});
  Time now = Time{} + std::chrono::hours(1);
  for (const std::string& packet : snapshot_sample().opening) session.receive(packet, now);
  std::optional<ClientMatch> kept;
  const auto match = [&]() -> ClientMatch& {
    return kept && kept->match_info == session.match_info() ? *kept : kept.emplace(session.match_info());
  };
  session.on_snapshot = [&](const Snapshot& snapshot, Time arrived) { match().receive(snapshot, arrived); };
  session.on_notice = [&](const Notice& notice) {
    std::visit(Overloaded{[](const Chat&) {}, [&](const auto& news) { match().receive(news); }}, notice);
  };

  wire::ServerPacket carrier;
  wire::Chunk& chunk = *carrier.mutable_reliable()->add_chunks();
  chunk.set_sequence(snapshot_sample().next_chunk);
  for (const std::string_view piece : pieces_of(input)) {
    if (piece.starts_with(message_mark)) {
      chunk.set_data(std::string(piece.substr(1)));
      session.receive(carrier.SerializeAsString(), now);
      chunk.set_sequence(chunk.sequence() + 1);
    } else {
      session.receive(piece, now);
    }
    match().roster = session.roster();
    match().outcome = session.outcome();
    if (match().begun()) match().advance(now += tick_period);
    insist(session.next_packet(now).size() <= max_packet_bytes, "a packet fits");
  }
  return session.refusal().empty() && match().begun();
}

std::vector<std::string> snapshot_seeds() {
  const UnitId own = ship_of(SeatId{0}, 0);
  std::vector<std::string> dispatches{encode(Insight{
      own, "warship", 0.5F, {{"gunnery", 2}}, true, {{own, "advance", {{9, 9}}}}, {{own, {9, 9}, 3}}})};
  for (const Announcement& told : std::initializer_list<Announcement>{
           snapshot_sample().session.roster(),
           Outcome{Team::red, Ending::base, 900, std::vector<Score>(4), 25},
           std::vector<Objective>{{"Sail", false, 1, 2, Vec2{9, 9}}}, Sinking{own, ClassId{1}, {Team::red}},
           Chat{.phrase = {PhraseId::left, {"Bo"}}}, Recap{own, {{{Team::red}, WeaponId{1}, 50}}},
           Ping{PingKind::attack, {9, 9}}, Chat{"Ahoy", true, SeatId{1}, "Bo"}, Report{News::distress},
           Report{News::landed, Team::blue, {}, own, 20, 5},
           Dialogue{{{"Mate", Portrait::officer, "Land!"}}}}) {
    dispatches.push_back(encode(told));
  }
  std::vector<std::string> all;
  for (const std::string& message : dispatches) {
    std::string& input = all.emplace_back(snapshot_sample().snapshots.front());
    input.append(piece_break).append(message_mark + message);
    for (const std::string& packet : std::span(snapshot_sample().snapshots).subspan(1, all.size() % 7))
      input.append(piece_break).append(packet);
  }
  return all;
}

}  // namespace

constinit const FuzzTarget snapshot_target{"snapshots", run_snapshots, snapshot_seeds};

}  // namespace ironwake::server
