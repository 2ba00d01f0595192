#include "server/net/shard.hpp"

#include <asio/post.hpp>
#include <asio/use_future.hpp>
#include <spdlog/spdlog.h>

namespace ironwake::server {
namespace {

/// After a longer stall than this, the lost ticks are let go instead of being played in a burst.
constexpr Duration most_catching_up = 2 * tick_period;

/// Each further group costs a wake-up, so groups are filled this far before the next is begun.
constexpr std::size_t rooms_a_group = 8;

std::string manner_of_leaving(const ServerSession& session) {
  if (session.refusal()) return fmt::format("told {:?}", in_words(session.refusal()));
  return session.closed() ? "quit" : "timed out";
}

PlayerEntry entry_for(const Player& player, RoomId room) {
  return {player.ticket.player,  index(room),
          player.name,           std::string(player.seat ? name(*player.side()) : "watching"),
          player.ticket.address, player.session.transmit != nullptr};
}

}  // namespace

spdlog::level::level_enum routine_level(const ServerSettings& settings) {
  return settings.embedded ? spdlog::level::debug : spdlog::level::info;
}

Shard::Shard(ServerAssets& assets, UdpSocket& socket, ServerMetrics& metrics, std::size_t number,
             LeaveHandler on_leave)
    : assets_(&assets),
      socket_(&socket),
      on_leave_(std::move(on_leave)),
      metrics_(&metrics),
      next_tick_(&metrics.next_ticks.at(number)),
      router_(socket, metrics),
      heartbeat_(context_, metrics.next_beats.at(number)),
      thread_([this] { context_.run(); }) {}

void Shard::stop() {
  if (!thread_.joinable()) return;
  asio::post(context_, [this] {
    for (auto& [id, hosted] : rooms_) close_room(id, hosted, {PhraseId::shut_down});
    router_.flush();
    rooms_.clear();
    context_.stop();
  });
  thread_.join();
}

void Shard::admit(Admission admission) {
  asio::post(context_, [this, admitted = std::move(admission)] { seat(admitted); });
}

void Shard::close(RoomId room) {
  asio::post(context_, [this, room] {
    const auto closed = rooms_.extract(room);
    close_room(room, closed.mapped(), {PhraseId::shut_down});
    std::erase_if(members_[closed.mapped().group], [room](const auto& one) { return one.first == room; });
  });
}

void Shard::for_each_room(std::function<void(Room&)> act) {
  asio::post(context_, [this, each = std::move(act)] {
    for (auto& [id, hosted] : rooms_) each(hosted.room);
  });
}

std::future<ServerListing> Shard::listing() {
  const auto count = [this] {
    ServerListing listing{.recent = {recent_.begin(), recent_.end()}};
    for (const auto& [id, hosted] : rooms_) {
      if (hosted.room.match() == nullptr) continue;
      listing.matches.emplace_back(hosted.room.entry()).id = index(id);
      for (const std::shared_ptr<Player>& player : hosted.room.players())
        listing.players.push_back(entry_for(*player, id));
    }
    return listing;
  };
  return asio::post(context_, asio::use_future(count));
}

std::future<std::size_t> Shard::remove(std::function<Phrase(const Ticket&)> why) {
  const auto sweep = [this, reason_for = std::move(why)] {
    std::size_t removed = 0;
    for (const auto& [id, hosted] : rooms_) {
      for (const std::shared_ptr<Player>& player : hosted.room.players()) {
        const Phrase reason = reason_for(player->ticket);
        if (!reason || player->session.closed()) continue;
        player->session.refuse(reason);
        ++removed;
      }
    }
    return removed;
  };
  return asio::post(context_, asio::use_future(sweep));
}

void Shard::seat(const Admission& admission) {
  auto found = rooms_.find(admission.room);
  if (found == rooms_.end()) {
    const auto group = static_cast<std::size_t>(
        std::ranges::min_element(members_, {},
                                 [](const auto& rooms) { return rooms.size() / rooms_a_group; }) -
        members_.begin());
    found = rooms_.try_emplace(admission.room, *assets_, group).first;
    members_[group].emplace_back(admission.room, &found->second);
  }
  if (!ticking_) schedule();

  std::shared_ptr<Player> player;
  Phrase refusal = {PhraseId::no_seat};
  try {
    player = found->second.room.admit(admission.request, Clock::now());
  } catch (const std::exception& error) {
    spdlog::error("A match could not start: {}", error.what());
    metrics_->match_failures.add();
    refusal = {PhraseId::match_could_not_start};
    close_room(admission.room, found->second, refusal);
  }
  if (!player) {
    admission.peer->dtls.send(refusal_packet(refusal));
    return on_leave_(admission.request.token, admission.ticket.admission);
  }
  const Ticket before = std::exchange(player->ticket, admission.ticket);
  if (before.address != player->ticket.address) {
    spdlog::log(routine_level(assets_->settings), "{:?} (id {}) {} match {} from {}", player->name,
                player->ticket.player, before.admission == 0 ? "joined" : "came back to",
                index(admission.room), player->ticket.address);
  }
  router_.connect(found->second.links, *player, admission.peer);
}

void Shard::disconnect_leavers(RoomId id, Hosted& hosted) {
  for (const std::shared_ptr<Player>& player : hosted.room.take_departed()) {
    router_.disconnect(hosted.links, *player);
    spdlog::log(routine_level(assets_->settings), "{:?} (id {}) left match {}: {}", player->name,
                player->ticket.player, index(id), manner_of_leaving(player->session));
    recent_.emplace_front(entry_for(*player, id)).left =
        std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    if (recent_.size() > max_recent_players) recent_.pop_back();
    on_leave_(player->token, player->ticket.admission);
  }
}

void Shard::close_room(RoomId id, Hosted& hosted, const Phrase& why) {
  hosted.room.close(why);
  disconnect_leavers(id, hosted);
}

void Shard::play(RoomId id, Hosted& hosted) {
  const Time now = Clock::now();
  Room& room = hosted.room;
  try {
    router_.listen(hosted.links, now);
    room.tick(now);
    if (const std::optional<Outcome> outcome = room.take_outcome()) {
      spdlog::log(routine_level(assets_->settings), "Match {} ended after {} s: {}", index(id),
                  outcome->ticks / ticks_per_second,
                  outcome->winner ? fmt::format("{} won", name(*outcome->winner)) : "a draw");
    }
  } catch (const std::exception& error) {
    spdlog::error("A match failed, and has been ended: {}", error.what());
    metrics_->match_failures.add();
    room.close({PhraseId::match_failed});
  }
  disconnect_leavers(id, hosted);
}

void Shard::play_group(Time meant) {
  const Time begun = Clock::now();
  socket_->drain();
  for (const auto& [id, hosted] : members_[group_]) play(id, *hosted);
  router_.flush();
  metrics_->tick_lateness.add(begun - meant);
  tick_work_ += Clock::now() - begun;
}

/// Moves on to the next group that has rooms. There must be one.
void Shard::turn_to_next_group() {
  do {
    group_ = (group_ + 1) % groups;
    due_ += tick_period / groups;
    if (group_ == 0) begin_tick();
  } while (members_[group_].empty());
}

void Shard::begin_tick() {
  if (tick_work_ > Duration::zero()) metrics_->tick_work.add(std::exchange(tick_work_, {}));
  router_.gather_strays();
}

void Shard::schedule() {
  const bool was_ticking = std::exchange(ticking_, !rooms_.empty());
  if (!ticking_) return next_tick_->store(Time::max());
  turn_to_next_group();
  const Time now = Clock::now();
  // Lateness counts from when the group was due, unless the thread had nothing to play then.
  const Time meant = was_ticking ? due_ : std::max(due_, now);
  if (now - due_ > most_catching_up) due_ = now;
  next_tick_->store(due_, std::memory_order_relaxed);
  timer_.expires_at(due_);
  timer_.async_wait([this, meant](std::error_code) {
    play_group(meant);
    schedule();
  });
}

}  // namespace ironwake::server
