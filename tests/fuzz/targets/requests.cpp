// What a client sends after decryption, from its Hello to its effect on a match.
#include "proto/packets.pb.h"
#include "server/match/invariant_checker.hpp"
#include "server/rooms/room.hpp"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/protocol.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace ironwake::server {
namespace {

/// A piece that starts with this is a Request, which is put in a packet for it.
constexpr char request_mark = 'R';

bool run_requests(std::string_view input) {
  static ServerAssets assets({.team_size = 1, .map_cells = 256, .seed = 1, .embedded = true});
  const std::vector<std::string_view> pieces = pieces_of(input);
  std::optional<JoinRequest> request;
  try {
    request = read_join_request(pieces.front());
  } catch (const BadHello&) {
    return false;
  }
  if (!request) return false;
  request->is_local = request->instance % 2 == 0;

  Room room(assets, 1);
  Time now = Time{} + std::chrono::hours(1);
  const std::shared_ptr<Player> player = room.admit(*request, now);
  if (!player) return false;
  player->session.transmit = [](std::string_view packet) {
    insist(packet.size() <= max_packet_bytes, "a packet fits");
  };
  InvariantChecker checker;
  wire::ClientPacket carrier;
  wire::Chunk& chunk = *carrier.mutable_reliable()->add_chunks();
  for (const std::string_view piece : std::span(pieces).subspan(1)) {
    if (piece.starts_with(request_mark)) {
      chunk.set_data(std::string(piece.substr(1)));
      player->session.receive(carrier.SerializeAsString(), now);
      chunk.set_sequence(chunk.sequence() + 1);
    } else {
      player->session.receive(piece, now);
    }
    room.tick(now += tick_period);
    checker.inspect(room.match()->world());
  }
  insist(checker.violations == 0, "no request breaks the world");
  return !player->session.closed();
}

std::vector<std::string> request_seeds() {
  std::vector<Request> requests{Ping{PingKind::defend, {500, 600}},
                                Chat{"Ahoy", true},
                                ChooseSide{Team::red},
                                Pause{},
                                Rematch{},
                                Awake{},
                                ShareView{"Commander", true},
                                Study{ship_of(SeatId{1}, 0)},
                                EditTree{"gunnery", "do stop"}};
  for (std::size_t verb = 0; verb < verb_count; ++verb) {
    requests.emplace_back(Order{static_cast<Verb>(verb),
                                whole_fleet,
                                verb % 2 == 1,
                                {900, 700},
                                base_of(Team::red),
                                1,
                                ClassId{2},
                                {1, -0.5F},
                                {3},
                                SiteId{0},
                                5});
  }
  std::vector<std::string> all;
  for (const Request& request : requests) {
    ClientSession session(
        {"Ada",
         Team::blue,
         {"cruiser"},
         std::holds_alternative<Study>(request) || std::holds_alternative<EditTree>(request),
         "gulls"});
    auto packet = parse<wire::ClientPacket>(session.next_packet({}));
    packet.mutable_hello()->set_instance(2);
    std::string input = packet.SerializeAsString();
    packet.clear_hello();
    packet.set_frame(2);
    packet.mutable_reliable()->set_received(8);
    packet.add_helm()->set_frame(5);
    encode(Order{.verb = Verb::helm, .ships = {1}, .controls = {1, 1}},
           *packet.mutable_helm(0)->mutable_order());
    for (const std::string& piece :
         {request_mark + encode(request), packet.SerializeAsString(), packet.SerializeAsString()})
      input.append(piece_break).append(piece);
    all.push_back(input);
  }
  return all;
}

}  // namespace

constinit const FuzzTarget request_target{"requests", run_requests, request_seeds};

}  // namespace ironwake::server
