#include "shared/net/query.hpp"

#include <list>
#include <optional>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <fmt/format.h>

#include "proto/packets.pb.h"
#include "shared/core/names.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/secrets.hpp"

namespace ironwake {
namespace {

using asio::ip::udp;

/// A server never answers with more than it was sent.
constexpr std::size_t padding_bytes = 400;
constexpr int tries = 8;
constexpr auto try_period = std::chrono::milliseconds(400);

/// One of the host's addresses.
struct Probe {
  udp::socket socket;
  std::error_code error;
  std::array<char, max_datagram_bytes> reply{};
};

void await(Probe& probe, std::uint64_t nonce, std::optional<ServerStatus>& status) {
  probe.socket.async_receive(
      asio::buffer(probe.reply), [&probe, nonce, &status](std::error_code error, std::size_t size) {
        probe.error = error;
        if (error) return;
        const std::string reply(probe.reply.data(), size);
        wire::Status in;
        if (!reply.starts_with(status_mark) || !in.ParseFromString(reply.substr(status_mark.size())) ||
            in.nonce() != nonce) {
          return await(probe, nonce, status);
        }
        status = {plain_text(in.name(), max_chat_letters),
                  plain_text(in.version(), max_name_letters),
                  in.protocol(),
                  in.players(),
                  in.matches(),
                  in.team_size()};
      });
}

}  // namespace

ServerStatus query_server(const Address& server) {
  asio::io_context context(1);
  std::error_code error;
  const auto found = udp::resolver(context).resolve(server.host, std::to_string(server.port),
                                                    udp::resolver::numeric_service, error);
  if (error) throw std::runtime_error(fmt::format(R"(the address "{}" cannot be found)", server.host));

  wire::Query query;
  query.set_nonce(secret_number());
  query.set_padding(std::string(padding_bytes, '\0'));
  const std::string datagram = std::string(query_mark) + query.SerializeAsString();

  std::optional<ServerStatus> status;
  std::list<Probe> probes;
  for (const auto& entry : found) {
    Probe& probe = probes.emplace_back(Probe{udp::socket(context)});
    probe.socket.connect(entry.endpoint(), probe.error);
    if (!probe.error) await(probe, query.nonce(), status);
  }
  for (int attempt = 0; attempt < tries; ++attempt) {
    for (Probe& probe : probes) {
      if (!probe.error) probe.socket.send(asio::buffer(datagram), 0, probe.error);
    }
    const auto deadline = std::chrono::steady_clock::now() + try_period;
    while (!status && context.run_one_until(deadline) > 0) {
    }
    if (status) return *status;
    if (std::ranges::all_of(probes, [](const Probe& probe) { return bool(probe.error); })) {
      throw std::runtime_error(
          fmt::format("no server is running at {} ({})", to_string(server), probes.back().error.message()));
    }
  }
  throw std::runtime_error(
      fmt::format("no answer from {}; check the address, and that UDP port {} is open there",
                  to_string(server), server.port));
}

}  // namespace ironwake
