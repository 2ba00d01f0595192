#include "server/net/udp_socket.hpp"

#include <cstring>
#include <utility>

#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <fmt/format.h>
#include <linux/sock_diag.h>

#include "shared/files/files.hpp"
#include "shared/protocol/protocol.hpp"

// Asio has no way to learn or choose the local address of a datagram, so those calls go to the system.

namespace ironwake::server {
namespace {

using asio::ip::udp;

constexpr int buffer_bytes = 4 * 1024 * 1024;
constexpr std::size_t batch_size = 64;

/// Where an IPv4 address lies within the IPv6 one that stands for it.
constexpr std::size_t v4_offset = 12;

// Past these, datagrams are dropped, so that a flood cannot make a tick late.
constexpr int most_batches_a_drain = 64;
constexpr std::size_t most_from_one_peer = 32;
constexpr std::size_t most_from_unknown_senders = 4096;

constexpr Duration timed_drain_span = std::chrono::seconds(10);

/// A flood of a million small datagrams a second takes up this much of a socket's buffer in a microsecond.
constexpr std::uint32_t flood_bytes_per_us = 800;

struct alignas(cmsghdr) Control {
  std::array<char,
             CMSG_SPACE(sizeof(in6_pktinfo)) + CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(timespec))>
      bytes;
};

template <class Value>
Value read_control(const cmsghdr& header) {
  Value value;
  std::memcpy(&value, CMSG_DATA(&header), sizeof value);
  return value;
}

template <class Value>
void write_control(msghdr& message, int level, int type, const Value& value) {
  message.msg_controllen = CMSG_SPACE(sizeof value);
  cmsghdr& header = *CMSG_FIRSTHDR(&message);
  header.cmsg_level = level;
  header.cmsg_type = type;
  header.cmsg_len = CMSG_LEN(sizeof value);
  std::memcpy(CMSG_DATA(&header), &value, sizeof value);
}

void set_source(msghdr& message, const Path& path) {
  if (path.peer.protocol() == udp::v6()) {
    in6_pktinfo info{};
    std::memcpy(&info.ipi6_addr, path.local.data(), sizeof info.ipi6_addr);
    write_control(message, IPPROTO_IPV6, IPV6_PKTINFO, info);
  } else {
    in_pktinfo info{};
    std::memcpy(&info.ipi_spec_dst, &path.local[v4_offset], sizeof info.ipi_spec_dst);
    write_control(message, IPPROTO_IP, IP_PKTINFO, info);
  }
}

/// `wall` is the system clock's reading at `now`.
Datagrams::Item item_of(msghdr& message, const udp::endpoint& peer, Time now, Duration wall) {
  Datagrams::Item item{{peer}, now};
  for (cmsghdr* header = CMSG_FIRSTHDR(&message); header != nullptr; header = CMSG_NXTHDR(&message, header)) {
    if (header->cmsg_level == SOL_SOCKET) {
      const auto stamp = read_control<timespec>(*header);
      const Duration waited =
          wall - std::chrono::seconds(stamp.tv_sec) - std::chrono::nanoseconds(stamp.tv_nsec);
      item.arrived -= std::clamp(waited, Duration::zero(), 2 * tick_period);
    } else if (header->cmsg_level == IPPROTO_IPV6) {
      const auto info = read_control<in6_pktinfo>(*header);
      std::memcpy(item.path.local.data(), &info.ipi6_addr, sizeof info.ipi6_addr);
    } else {
      const auto info = read_control<in_pktinfo>(*header);
      std::memcpy(&item.path.local[v4_offset], &info.ipi_spec_dst, sizeof info.ipi_spec_dst);
    }
  }
  return item;
}

udp::endpoint open_socket(udp::socket& socket, const std::string& address, std::uint16_t number) {
  std::error_code error;
  udp::endpoint local(udp::v6(), number);
  if (!address.empty())
    local.address(asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, error));
  if (error) throw InputError(fmt::format(R"(cannot listen on "{}": it is not an IP address)", address));
  socket.open(local.protocol(), error);
  if (error && address.empty()) {  // This machine has IPv6 switched off.
    local = {udp::v4(), number};
    socket.open(udp::v4(), error);
  }
  if (!error && local.address().is_v6()) socket.set_option(asio::ip::v6_only(false), error);
  if (!error) socket.bind(local, error);
  if (error == asio::error::address_in_use) {
    throw std::runtime_error(fmt::format(
        "UDP port {} is in use, perhaps by another server. Stop that, or choose another port", number));
  }
  if (error)
    throw std::runtime_error(
        fmt::format("cannot listen on {} port {}: {}", local.address().to_string(), number, error.message()));
  return socket.local_endpoint();
}

}  // namespace

struct UdpSocket::Batch {
  std::array<mmsghdr, batch_size> messages{};
  std::array<iovec, batch_size> vectors{};
  std::array<udp::endpoint, batch_size> peers;
  std::array<Control, batch_size> controls{};
  std::array<std::array<char, max_datagram_bytes>, batch_size> datagrams{};
  std::array<Inbox*, batch_size> inboxes{};

  void prepare(std::size_t count) {
    for (std::size_t at = 0; at < count; ++at) {
      vectors[at] = {datagrams[at].data(), max_datagram_bytes};
      messages[at].msg_hdr = {peers[at].data(), static_cast<socklen_t>(peers[at].capacity()),
                              &vectors[at],     1,
                              &controls[at],    sizeof(Control)};
    }
  }
};

UdpSocket::UdpSocket(asio::io_context& context, const std::string& address, std::uint16_t number,
                     ServerMetrics& metrics)
    : metrics_(&metrics), watcher_(context), drain_timer_(context), batch_(std::make_unique<Batch>()) {
  const udp::endpoint local = open_socket(watcher_, address, number);
  protocol_ = local.protocol();
  number_ = local.port();
  watcher_.set_option(udp::socket::receive_buffer_size(buffer_bytes));
  watcher_.set_option(udp::socket::send_buffer_size(buffer_bytes));
  descriptor_ = watcher_.release();
  const int on = 1;
  if (protocol_ == udp::v6()) setsockopt(descriptor_, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
  // Only this one tells which address to answer a broadcast from. It follows the other, and so wins.
  setsockopt(descriptor_, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
  setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
  batch_->prepare(batch_size);
}

UdpSocket::~UdpSocket() {
  if (!watcher_.is_open()) close(descriptor_);
}

void UdpSocket::set_idle(bool idle) {
  // An open Asio socket wakes its thread for every packet, wanted or not, so it holds the descriptor only
  // now.
  if (idle == watcher_.is_open()) return;
  if (idle) {
    watcher_.assign(protocol_, descriptor_);
    await();
  } else {
    watcher_.release();
  }
}

void UdpSocket::check_for_overflow() {
  std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
  socklen_t size = sizeof memory;
  getsockopt(descriptor_, SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
  if (std::exchange(overflows_, memory[SK_MEMINFO_DROPS]) == memory[SK_MEMINFO_DROPS]) return;
  const std::chrono::microseconds until_half_full(memory[SK_MEMINFO_RCVBUF] / 2 / flood_bytes_per_us);
  asio::post(drain_timer_.get_executor(), [=, this] {
    timed_drain_ends_ = Clock::now() + timed_drain_span;
    drain_on_timer(until_half_full);
  });
}

/// By the clock, since a full server that woke for each packet would take twice the CPU.
void UdpSocket::drain_on_timer(Duration period) {
  if (Clock::now() > timed_drain_ends_) return;
  drain_timer_.expires_after(drain() ? period : Duration::zero());
  drain_timer_.async_wait([=, this](std::error_code replaced) {
    if (!replaced) drain_on_timer(period);
  });
}

void UdpSocket::await() {
  watcher_.async_wait(udp::socket::wait_read, [this](std::error_code error) {
    if (error || !watcher_.is_open()) return;
    drain();
    await();
  });
}

void UdpSocket::route(const udp::endpoint& peer, Inbox& inbox) {
  const std::lock_guard lock(routing_);
  routes_[peer] = &inbox;
}

void UdpSocket::unroute(const udp::endpoint& peer, const Inbox& inbox) {
  const std::lock_guard lock(routing_);
  if (const auto found = routes_.find(peer); found != routes_.end() && found->second == &inbox)
    routes_.erase(found);
}

/// In sweeps of their own, so that the waits for memory overlap.
void UdpSocket::find_inboxes(std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) {
    const auto found = routes_.find(batch_->peers[at]);
    batch_->inboxes[at] = found != routes_.end() ? found->second : &unknown_senders;
  }
}

void UdpSocket::sort(std::size_t count) {
  const Time now = Clock::now();
  const Duration wall = std::chrono::system_clock::now().time_since_epoch();
  const std::lock_guard lock(routing_);
  find_inboxes(count);
  std::uint64_t bytes = 0;
  for (std::size_t at = 0; at < count; ++at) {
    mmsghdr& message = batch_->messages[at];
    bytes += message.msg_len;
    if ((message.msg_hdr.msg_flags & MSG_TRUNC) != 0) continue;
    const bool is_unknown = batch_->inboxes[at] == &unknown_senders;
    const bool was_empty =
        batch_->inboxes[at]->add(item_of(message.msg_hdr, batch_->peers[at], now, wall),
                                 {batch_->datagrams[at].data(), message.msg_len},
                                 is_unknown ? most_from_unknown_senders : most_from_one_peer);
    if (is_unknown && was_empty) on_unknown_sender();
  }
  metrics_->received_packets.add(count);
  metrics_->received_bytes.add(bytes);
}

bool UdpSocket::drain() {
  const std::unique_lock lock(reading_, std::try_to_lock);
  if (!lock) return true;
  std::size_t count = batch_size;
  for (int batch = 0; batch < most_batches_a_drain && count == batch_size; ++batch) {
    count = static_cast<std::size_t>(
        std::max(0, recvmmsg(descriptor_, batch_->messages.data(), batch_size, MSG_DONTWAIT, nullptr)));
    sort(count);
    batch_->prepare(count);
    if (batch == 0 && count == batch_size) check_for_overflow();
  }
  return count < batch_size;
}

void UdpSocket::send(const Datagrams& datagrams) const {
  std::array<mmsghdr, batch_size> messages;
  std::array<iovec, batch_size> vectors;
  std::array<Control, batch_size> controls;
  for (std::span rest(datagrams.items()); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), batch_size);
    for (std::size_t at = 0; at < count; ++at) {
      const Path& path = rest[at].path;
      vectors[at] = {const_cast<char*>(datagrams.bytes(rest[at]).data()), rest[at].size};
      controls[at] = {};
      messages[at] = {{const_cast<sockaddr*>(path.peer.data()), static_cast<socklen_t>(path.peer.size()),
                       &vectors[at], 1, &controls[at]}};
      set_source(messages[at].msg_hdr, path);
    }
    // It stops at the first that fails, and tells of that only when it is the first of all.
    const auto sent = static_cast<std::size_t>(
        std::max(0, sendmmsg(descriptor_, messages.data(), static_cast<unsigned>(count), MSG_DONTWAIT)));
    std::uint64_t bytes = 0;
    for (const Datagrams::Item& item : rest.first(sent)) bytes += item.size;
    metrics_->sent_packets.add(sent);
    metrics_->sent_bytes.add(bytes);
    rest = rest.subspan(std::max<std::size_t>(sent, 1));
  }
}

void UdpSocket::send(const Path& path, std::string_view datagram) const {
  Datagrams one;
  one.add(path, datagram);
  send(one);
}

}  // namespace ironwake::server
