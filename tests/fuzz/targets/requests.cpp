// What a client sends after decryption, from its greeting to its effect on a match.
#include "shared/net/requests.hpp"

#include "proto/packets.pb.h"
#include "server/host/room.hpp"
#include "server/match/inspector.hpp"
#include "shared/net/protocol.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace ironwake {
namespace {

/// A piece that starts with this is a Request, which is put in a packet for it.
constexpr char request_mark = 'R';

bool run(std::string_view input) {
  static Venue venue({.team_size = 1, .map_cells = 256, .seed = 1, .embedded = true});
  const std::vector<std::string_view> pieces = pieces_of(input);
  std::optional<Greeting> greeting;
  try {
    greeting = read_greeting(pieces.front());
  } catch (const ProtocolError&) {
    return false;
  }
  if (!greeting) return false;
  greeting->is_local = greeting->instance % 2 == 0;

  Room room(venue, 1);
  Time now = Time{} + std::chrono::hours(1);
  const std::shared_ptr<Player> player = room.admit(*greeting, now);
  if (!player) return false;
  player->line.transmit = [](std::string_view packet) {
    insist(packet.size() <= max_packet_bytes, "a packet fits");
  };
  Inspector inspector;
  wire::ClientPacket carrier;
  wire::Chunk& chunk = *carrier.mutable_reliable()->add_chunks();
  for (const std::string_view piece : std::span(pieces).subspan(1)) {
    if (piece.starts_with(request_mark)) {
      chunk.set_data(std::string(piece.substr(1)));
      player->line.receive(carrier.SerializeAsString(), now);
      chunk.set_sequence(chunk.sequence() + 1);
    } else {
      player->line.receive(piece, now);
    }
    room.tick(now += tick_period);
    inspector.inspect(room.match()->world());
  }
  insist(inspector.violations == 0, "no request breaks the world");
  return !player->line.closed();
}

std::vector<std::string> seeds() {
  std::vector<Request> requests{Ping{PingKind::defend, {500, 600}},
                                Chat{"Ahoy", true},
                                ChooseSide{Team::red},
                                Pause{},
                                Rematch{},
                                Awake{},
                                ShareView{"Commander", true},
                                Study{ship_of(SeatId{1}, 0)},
                                EditTree{"gunnery", "do stop"}};
  for (std::size_t verb = 0; verb <= index(Verb::choose_class); ++verb) {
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
    Session session({"Ada",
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

constinit const FuzzTarget request_target{"requests", run, seeds};

}  // namespace ironwake
