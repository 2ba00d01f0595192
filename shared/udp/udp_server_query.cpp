// Status queries over UDP, to one server or to all on a local network.
#include <list>
#include <set>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/steady_timer.hpp>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "proto/packets.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/secrets.hpp"
#include "shared/udp/udp_network.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

/// A server never answers with more than it was sent.
constexpr std::size_t padding_bytes = 600;
constexpr Duration try_period = 400ms;
constexpr std::size_t tries_to_ask = 8;
constexpr std::size_t tries_to_search = 3;
constexpr std::size_t most_listings = 256;
constexpr std::uint16_t lan_ports = 8;

/// One question, repeated until it is answered. A search goes on whatever answers.
class Probe : public std::enable_shared_from_this<Probe> {
 public:
  Probe(asio::io_context& context, std::vector<Listing>& listings)
      : listings_(&listings), resolver_(context), timer_(context) {}

  void ask(const Address& server) {
    asked_ = server;
    resolver_.async_resolve(
        name_to_resolve(server), std::to_string(server.port), udp::resolver::numeric_service,
        [self = shared_from_this()](std::error_code error, const udp::resolver::results_type& found) {
          if (self->ended) return;
          if (error)
            return self->fail(fmt::format(R"(the address "{}" cannot be found)", self->asked_->host));
          for (const auto& entry : found) {
            Outlet& outlet = self->outlets_.emplace_back(udp::socket(self->timer_.get_executor()));
            outlet.targets = {entry.endpoint()};
            outlet.socket.connect(entry.endpoint(), outlet.error);  // So that a closed port is reported.
          }
          self->start();
        });
  }

  void search(std::span<const Address> broadcasts) {
    Outlet& outlet = outlets_.emplace_back(udp::socket(timer_.get_executor()));
    for (const Address& broadcast : broadcasts)
      outlet.targets.emplace_back(asio::ip::make_address_v4(broadcast.host), broadcast.port);
    outlet.socket.open(udp::v4(), outlet.error);
    if (!outlet.error) outlet.socket.set_option(udp::socket::broadcast(true), outlet.error);
    start();
  }

  void end() noexcept {
    ended = true;
    for (Outlet& outlet : outlets_) outlet.socket.close(outlet.error);
  }

  bool ended = false;

 private:
  struct Outlet {
    explicit Outlet(udp::socket opened) : socket(std::move(opened)) {}
    udp::socket socket;
    std::vector<udp::endpoint> targets;
    std::error_code error;
    udp::endpoint sender;
    std::array<char, max_datagram_bytes> reply{};
  };

  void start() {
    for (Outlet& outlet : outlets_) {
      if (outlet.error) continue;
      outlet.socket.non_blocking(true);
      await(outlet);
    }
    repeat();
  }

  void repeat() {
    if (!asked_ && sent_.size() == tries_to_search) return forget_the_silent();
    if (sent_.size() == tries_to_ask) {
      return fail(fmt::format("no answer from {}; check the address, and that UDP port {} is open there",
                              to_string(*asked_), asked_->port));
    }
    wire::Query query;
    query.set_nonce(first_nonce_ + sent_.size());
    query.set_padding(std::string(padding_bytes, '\0'));
    const std::string datagram = std::string(query_mark) + query.SerializeAsString();
    sent_.push_back(Clock::now());
    for (Outlet& outlet : outlets_) {
      std::error_code ignored;
      for (const udp::endpoint& target : outlet.targets) {
        if (!outlet.error)
          outlet.socket.send_to(asio::buffer(datagram), target, 0, asked_ ? outlet.error : ignored);
      }
    }
    if (fail_if_unreachable()) return;
    timer_.expires_after(try_period);
    timer_.async_wait([self = shared_from_this()](std::error_code) {
      if (!self->ended) self->repeat();
    });
  }

  void await(Outlet& outlet) {
    outlet.socket.async_receive_from(
        asio::buffer(outlet.reply), outlet.sender,
        [self = shared_from_this(), &outlet](std::error_code error, std::size_t size) {
          if (self->ended) return;
          outlet.error = error;
          if (!error) self->read({outlet.reply.data(), size}, outlet.sender);
          if (!self->ended && !self->fail_if_unreachable() && !error) self->await(outlet);
        });
  }

  void read(const std::string& reply, const udp::endpoint& sender) {
    wire::Status in;
    if (!reply.starts_with(status_mark) || !in.ParseFromString(reply.substr(status_mark.size())) ||
        in.nonce() - first_nonce_ >= sent_.size()) {
      return;
    }
    const Duration round_trip = Clock::now() - sent_[in.nonce() - first_nonce_] - 1us * in.held_us();
    const ServerStatus status{plain_text(in.name(), max_chat_letters),
                              plain_text(in.version(), max_name_letters),
                              in.protocol(),
                              in.players(),
                              in.matches(),
                              in.team_size(),
                              plain_text(in.mission(), max_chat_letters),
                              in.has_password(),
                              in.can_be_watched(),
                              in.instance(),
                              std::max(round_trip, Duration::zero()),
                              plain_text(in.mode(), max_name_letters)};
    if (asked_) return conclude(status, {});

    const auto same = std::ranges::find_if(*listings_, [&](const Listing& listing) {
      return listing.on_lan && listing.status->instance == status.instance;
    });
    if (same != listings_->end()) {
      same->status = status;
    } else if (listings_->size() < most_listings) {
      listings_->push_back({{sender.address().to_string(), sender.port()}, true, status});
    } else {
      return;
    }
    answered_.insert(status.instance);
  }

  bool fail_if_unreachable() {
    if (!asked_ || !std::ranges::all_of(outlets_, [](const Outlet& outlet) { return bool(outlet.error); }))
      return false;
    fail(fmt::format("no server is running at {} ({})", to_string(*asked_), outlets_.back().error.message()));
    return true;
  }

  void fail(const std::string& why) { conclude(std::nullopt, why); }

  void conclude(const std::optional<ServerStatus>& status, const std::string& failure) {
    for (Listing& listing : *listings_) {
      if (!listing.on_lan && listing.address == asked_) listing = {*asked_, false, status, failure};
    }
    timer_.cancel();
    end();
  }

  void forget_the_silent() {
    std::erase_if(*listings_, [&](const Listing& listing) {
      return listing.on_lan && !answered_.contains(listing.status->instance);
    });
    end();
  }

  std::vector<Listing>* listings_;
  std::optional<Address> asked_;  ///< None in a search.
  udp::resolver resolver_;
  asio::steady_timer timer_;
  std::list<Outlet> outlets_;
  std::uint64_t first_nonce_ = secret_number();
  std::vector<Time> sent_;
  std::set<std::uint64_t> answered_;
};

class UdpServerQuery final : public ServerQuery {
 public:
  explicit UdpServerQuery(asio::io_context& context) : context_(&context) {}

  ~UdpServerQuery() override {
    for (const std::shared_ptr<Probe>& probe : probes_) probe->end();
  }
  UdpServerQuery(const UdpServerQuery&) = delete;
  UdpServerQuery& operator=(const UdpServerQuery&) = delete;

  void ask(const Address& server) override {
    if (std::ranges::none_of(listings_,
                             [&](const Listing& known) { return !known.on_lan && known.address == server; }))
      listings_.push_back({server});
    add_probe().ask(server);
  }

  void search(std::span<const Address> broadcasts) override { add_probe().search(broadcasts); }

  [[nodiscard]] const std::vector<Listing>& listings() const override { return listings_; }

 private:
  Probe& add_probe() {
    std::erase_if(probes_, [](const auto& probe) { return probe->ended; });
    return *probes_.emplace_back(std::make_shared<Probe>(*context_, listings_));
  }

  asio::io_context* context_;
  std::vector<Listing> listings_;
  std::vector<std::shared_ptr<Probe>> probes_;
};

}  // namespace

std::unique_ptr<ServerQuery> UdpNetwork::make_query() { return std::make_unique<UdpServerQuery>(*context_); }

std::vector<Address> UdpNetwork::lan_broadcasts() const {
  std::vector<Address> broadcasts;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return broadcasts;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> list(first, freeifaddrs);
  const auto bits = [](const sockaddr* address) {
    return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
  };
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET ||
        (entry->ifa_flags & IFF_UP) == 0 || (entry->ifa_flags & (IFF_BROADCAST | IFF_LOOPBACK)) == 0) {
      continue;
    }
    const asio::ip::address_v4 everyone(bits(entry->ifa_addr) | ~bits(entry->ifa_netmask));
    for (std::uint16_t port = default_port; port < default_port + lan_ports; ++port)
      broadcasts.push_back({everyone.to_string(), port});
  }
  return broadcasts;
}

ServerStatus query_server(const Address& server) {
  UdpNetwork network;
  UdpServerQuery query(network.context());
  query.ask(server);
  network.context().run();
  const Listing& listing = query.listings().front();
  if (!listing.status) throw std::runtime_error(listing.failure);
  return *listing.status;
}

}  // namespace ironwake
