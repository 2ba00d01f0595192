#include "server/host/shard.hpp"

#include <asio/post.hpp>
#include <spdlog/spdlog.h>

#include "server/host/errand.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// A link this silent is dropped. Its player keeps the seat, and can come back on another.
constexpr Duration link_patience = 5s;

/// After a longer stall than this, the lost ticks are let go instead of being played in a burst.
constexpr Duration most_catching_up = 2 * tick_period;

/// Each further group costs a wake-up, so groups are filled this far before the next is begun.
constexpr std::size_t rooms_a_group = 8;

/// The sequence number in a DTLS record's header.
std::uint64_t record_number(std::string_view datagram) {
  std::uint64_t number = 0;
  for (const char byte : datagram.substr(5, 6)) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace

Shard::Shard(Venue& venue, Port& port, Vitals& vitals, std::size_t number, Farewell farewell)
    : venue_(&venue),
      port_(&port),
      farewell_(std::move(farewell)),
      vitals_(&vitals),
      next_tick_(&vitals.next_ticks.at(number)),
      thread_([this] { context_.run(); }) {}

Shard::~Shard() {
  asio::post(context_, [this] {
    for (auto& [id, hosted] : rooms_) hosted.room.close(shutdown_words);
    for (const auto& [peer, guest] : guests_) port_->route(peer, nullptr);
    context_.stop();
  });
  thread_.join();
}

void Shard::admit(Admission admission) {
  // A thread that hung while it had no match is found out by its first.
  Time idle = Time::max();
  next_tick_->compare_exchange_strong(idle, Clock::now());
  asio::post(context_, [this, admitted = std::move(admission)] { seat(admitted); });
}

void Shard::close(RoomId room) {
  asio::post(context_, [this, room] { --group_sizes_[rooms_.extract(room).mapped().group]; });
}

void Shard::for_each_room(std::function<void(Room&)> act) {
  asio::post(context_, [this, each = std::move(act)] {
    for (auto& [id, hosted] : rooms_) each(hosted.room);
  });
}

std::future<Census> Shard::census() {
  return run_on(context_, [this] {
    Census census;
    for (const auto& [id, hosted] : rooms_) {
      if (hosted.room.match() == nullptr) continue;
      census.matches.emplace_back(hosted.room.entry()).id = index(id);
      for (const std::shared_ptr<Player>& player : hosted.room.players()) {
        const Membership& member = members_[player.get()];
        census.players.push_back({member.identity.id, index(id), player->name,
                                  std::string(player->seat ? name(*player->side()) : "watching"),
                                  member.identity.address, member.peer.has_value()});
      }
    }
    return census;
  });
}

std::future<std::size_t> Shard::remove(std::function<std::string(const Identity&)> why) {
  return run_on(context_, [this, words_for = std::move(why)] {
    std::size_t removed = 0;
    for (const auto& [id, hosted] : rooms_) {
      for (const std::shared_ptr<Player>& player : hosted.room.players()) {
        const std::string words = words_for(members_[player.get()].identity);
        if (words.empty() || player->line.closed()) continue;
        player->line.refuse(words);
        ++removed;
      }
    }
    return removed;
  });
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
    vitals_->match_failures.add();
    found->second.room.close("The match could not start.");
  }
  if (!player) {
    link.dtls.send(refusal_packet("There is no seat for you in that match."));
    return farewell_(admission.greeting.token, admission.number);
  }
  unlink(*player);
  if (const auto old = guests_.find(link.path.peer); old != guests_.end()) unlink(*old->second.player);
  members_[player.get()] = {admission.number, link.path.peer, admission.identity};
  guests_[link.path.peer] = {admission.link, player};
  player->line.transmit = [&link](std::string_view packet) { link.dtls.send(packet); };
  vitals_->connected += player->seat ? 1 : 0;
  port_->route(link.path.peer, &inbox_);
}

void Shard::unlink(const Player& player) {
  const std::optional<asio::ip::udp::endpoint> peer = std::exchange(members_[&player].peer, std::nullopt);
  if (!peer) return;
  port_->route(*peer, nullptr);
  vitals_->connected -= player.seat ? 1 : 0;
  guests_.extract(*peer).mapped().player->line.transmit = nullptr;
}

void Shard::take_packets() {
  port_->drain();
  port_->collect(inbox_, taken_);
  for (const Inbox::Item& item : taken_.items()) {
    const auto found = guests_.find(item.path.peer);
    if (found == guests_.end()) continue;
    Guest& guest = found->second;
    const std::string_view datagram = taken_.bytes(item);
    const auto take = [&](std::string_view packet) {
      guest.link->heard = item.arrived;
      if (const std::uint64_t lost = guest.link->gaps.note(record_number(datagram)))
        vitals_->lost_packets.add(lost);
      guest.player->line.receive(packet, item.arrived);
    };
    guest.link->dtls.receive(datagram, std::cref(take));
  }
}

void Shard::play(Room& room) {
  try {
    room.tick(Clock::now());
  } catch (const std::exception& error) {
    spdlog::error("A match failed, and has been ended: {}", error.what());
    vitals_->match_failures.add();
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
  const bool was_ticking = std::exchange(ticking_, !rooms_.empty());
  if (!ticking_) return next_tick_->store(Time::max());
  do {
    group_ = (group_ + 1) % groups;
    due_ += tick_period / groups;
  } while (group_sizes_[group_] == 0);
  const Time now = Clock::now();
  const Time meant = was_ticking ? due_ : std::max(due_, now);
  if (now - due_ > most_catching_up) due_ = now;
  next_tick_->store(due_, std::memory_order_relaxed);
  timer_.expires_at(due_);
  timer_.async_wait([this, meant](std::error_code) {
    const Time begun = Clock::now();
    take_packets();
    for (auto& [id, hosted] : rooms_) {
      if (hosted.group == group_) play(hosted.room);
    }
    drop_silent_links(due_);
    vitals_->tick_lateness.add(begun - meant);
    vitals_->tick_work.add(Clock::now() - begun);
    schedule();
  });
}

}  // namespace ironwake
