#include "server/host/shard.hpp"

#include <asio/post.hpp>
#include <spdlog/spdlog.h>

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// A link this silent is dropped. Its player keeps the seat, and can come back on another.
constexpr Duration link_patience = 5s;

/// After a longer stall than this, the lost ticks are let go instead of being played in a burst.
constexpr Duration most_catching_up = 2 * tick_period;

/// Each further group costs a wake-up, so groups are filled this far before the next is begun.
constexpr std::size_t rooms_a_group = 8;

}  // namespace

Shard::Shard(Venue& venue, Port& port, Farewell farewell)
    : venue_(&venue), port_(&port), farewell_(std::move(farewell)), thread_([this] { context_.run(); }) {}

Shard::~Shard() {
  asio::post(context_, [this] {
    for (auto& [id, hosted] : rooms_) hosted.room.close("The server has shut down.");
    for (const auto& [peer, guest] : guests_) port_->route(peer, nullptr);
    context_.stop();
  });
  thread_.join();
}

void Shard::admit(Admission admission) {
  asio::post(context_, [this, admitted = std::move(admission)] { seat(admitted); });
}

void Shard::close(RoomId room) {
  asio::post(context_, [this, room] { --group_sizes_[rooms_.extract(room).mapped().group]; });
}

void Shard::seat(const Admission& admission) {
  auto found = rooms_.find(admission.room);
  if (found == rooms_.end()) {
    const auto group = static_cast<std::size_t>(
        std::ranges::min_element(group_sizes_, {}, [](std::size_t size) { return size / rooms_a_group; }) -
        group_sizes_.begin());
    ++group_sizes_[group];
    found = rooms_.try_emplace(admission.room, *venue_, group).first;
  }
  if (!ticking_) schedule();

  Link& link = *admission.link;
  std::shared_ptr<Player> player;
  try {
    player = found->second.room.admit(admission.greeting, Clock::now());
  } catch (const std::exception& error) {
    spdlog::error("A match could not start: {}", error.what());
    found->second.room.close("The match could not start.");
  }
  if (!player) {
    link.dtls.send(refusal_packet("There is no seat for you in that match."));
    return farewell_(admission.greeting.token, admission.number);
  }
  unlink(*player);
  if (const auto old = guests_.find(link.path.peer); old != guests_.end()) unlink(*old->second.player);
  members_[player.get()] = {admission.number, link.path.peer};
  guests_[link.path.peer] = {admission.link, player};
  player->line.transmit = [&link](std::string_view packet) { link.dtls.send(packet); };
  connected_ += player->seat ? 1 : 0;
  port_->route(link.path.peer, &inbox_);
}

void Shard::unlink(const Player& player) {
  const std::optional<asio::ip::udp::endpoint> peer = std::exchange(members_[&player].peer, std::nullopt);
  if (!peer) return;
  port_->route(*peer, nullptr);
  connected_ -= player.seat ? 1 : 0;
  guests_.extract(*peer).mapped().player->line.transmit = nullptr;
}

void Shard::take_packets() {
  port_->drain();
  port_->collect(inbox_, taken_);
  for (const Inbox::Item& item : taken_.items()) {
    const auto found = guests_.find(item.path.peer);
    if (found == guests_.end()) continue;
    Guest& guest = found->second;
    guest.link->dtls.receive(taken_.bytes(item), [&guest, &item](std::string_view packet) {
      guest.link->heard = item.arrived;
      guest.player->line.receive(packet, item.arrived);
    });
  }
}

void Shard::play(Room& room) {
  try {
    room.tick(Clock::now());
  } catch (const std::exception& error) {
    spdlog::error("A match failed, and has been ended: {}", error.what());
    room.close("The match failed on the server.");
  }
  for (const std::shared_ptr<Player>& player : room.take_departed()) {
    unlink(*player);
    farewell_(player->token, members_.extract(player.get()).mapped().admission);
  }
}

void Shard::drop_silent_links(Time now) {
  if (now - swept_ < 1s) return;
  swept_ = now;
  for (auto next = guests_.begin(); next != guests_.end();) {
    const Guest& guest = (next++)->second;
    if (now - guest.link->heard > link_patience) unlink(*guest.player);
  }
}

void Shard::schedule() {
  ticking_ = !rooms_.empty();
  if (!ticking_) return;
  do {
    group_ = (group_ + 1) % groups;
    due_ += tick_period / groups;
  } while (group_sizes_[group_] == 0);
  if (const Time now = Clock::now(); now - due_ > most_catching_up) due_ = now;
  timer_.expires_at(due_);
  timer_.async_wait([this](std::error_code) {
    take_packets();
    for (auto& [id, hosted] : rooms_) {
      if (hosted.group == group_) play(hosted.room);
    }
    drop_silent_links(due_);
    schedule();
  });
}

}  // namespace ironwake
