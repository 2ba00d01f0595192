// Datagrams before decryption: at a real server's port, and at both ends of an established link.
#include <deque>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "proto/packets.pb.h"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/secrets.hpp"
#include "shared/udp/dtls.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

using asio::ip::udp;

std::string query(std::uint64_t nonce) {
  wire::Query out;
  out.set_nonce(nonce);
  out.set_padding(std::string(200, '\0'));
  return std::string(query_mark) + out.SerializeAsString();
}

/// Two ends that have shaken hands, and have each had a packet.
struct Linked {
  Linked() {
    ends[0].transmit = [this](std::string_view datagram) { in_flight.emplace_back(1, datagram); };
    ends[1].transmit = [this](std::string_view datagram) { in_flight.emplace_back(0, datagram); };
    ends[0].call();
    carry();
    insist(talks(), "a handshake works");
  }

  int carry() {
    int packets = 0;
    for (; !in_flight.empty(); in_flight.pop_front()) {
      const auto [to, datagram] = in_flight.front();
      if (transcript.size() < 12) transcript.push_back(datagram);
      if (to == 1 && !proven) {
        proven = ends[1].listen(datagram, "peer", {});
      } else {
        ends[to].receive(datagram, [&](std::string_view) { ++packets; });
      }
    }
    return packets;
  }

  bool talks() {
    for (DtlsLink& end : ends) end.send("ahoy");
    return carry() == 2;
  }

  DtlsContext client = DtlsContext::for_client();
  DtlsContext server = DtlsContext::for_server({});
  std::array<DtlsLink, 2> ends{DtlsLink(client), DtlsLink(server)};
  std::deque<std::pair<std::size_t, std::string>> in_flight;
  std::vector<std::string> transcript;
  bool proven = false;
};

Linked& linked() {
  static Linked pair;
  return pair;
}

/// How many bytes a server sends back for one datagram from an unproven address.
std::size_t bytes_drawn(std::string_view datagram) {
  static const Server server(on_loopback());
  static asio::io_context context;
  static udp::socket socket(context, udp::endpoint(asio::ip::address_v4::loopback(), 0));
  const std::uint64_t nonce = secret_number();
  const udp::endpoint port(asio::ip::address_v4::loopback(), server.port());
  socket.send_to(asio::buffer(datagram), port);
  socket.send_to(asio::buffer(query(nonce)), port);  // Its answer shows that the first has been dealt with.
  for (std::size_t drawn = 0;;) {
    std::string reply(2 * max_datagram_bytes, '\0');
    std::error_code interrupted;  // By libFuzzer's alarm.
    reply.resize(socket.receive(asio::buffer(reply), 0, interrupted));
    wire::Status status;
    if (reply.starts_with(status_mark) && status.ParseFromString(reply.substr(status_mark.size())) &&
        status.nonce() == nonce)
      return drawn;
    drawn += reply.size();
  }
}

bool run_datagrams(std::string_view input) {
  input = input.substr(0, 2 * max_datagram_bytes);
  for (DtlsLink& end : linked().ends)
    end.receive(input, [](std::string_view) { insist(false, "a forged datagram delivers nothing"); });
  insist(linked().talks(), "a forged datagram breaks no link");
  const std::size_t drawn = bytes_drawn(input);
  insist(drawn <= input.size(), "an unproven address is sent no more than it sent");
  return drawn > 0 || std::ranges::count(linked().transcript, input) > 0;
}

std::vector<std::string> datagram_seeds() {
  std::vector<std::string> all = linked().transcript;
  all.push_back(query(1));
  return all;
}

}  // namespace

constinit const FuzzTarget datagram_target{"datagrams", run_datagrams, datagram_seeds};

}  // namespace ironwake::server
