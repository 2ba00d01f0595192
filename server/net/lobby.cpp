#include "server/net/lobby.hpp"

#include <asio/post.hpp>

namespace ironwake::server {
namespace {

/// For this long, strangers are sent to a room that was opened with a code only when there is no other.
constexpr Duration wait_for_friends = std::chrono::minutes(2);

/// A watcher changes view by leaving and calling again, so a room that they leave empty stays this long.
constexpr Duration wait_for_watcher = std::chrono::seconds(3);

/// An IPv4 address is written as one, even when it reached an IPv6 socket.
asio::ip::address unmapped(const asio::ip::address& address) {
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address;
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
}

}  // namespace

asio::ip::address address_group(const asio::ip::address& address) {
  if (unmapped(address).is_v4() || address.is_loopback()) return unmapped(address);
  asio::ip::address_v6::bytes_type bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + bytes.size() / 2, bytes.end(), 0);
  return asio::ip::address_v6(bytes);
}

Lobby::Lobby(asio::io_context& context, const ServerSettings& settings, ServerAssets& assets,
             UdpSocket& socket, ServerMetrics& metrics, ServerHooks hooks)
    : context_(&context),
      settings_(&settings),
      socket_(&socket),
      metrics_(&metrics),
      hooks_(std::move(hooks)) {
  const auto on_leave = [this, &context](const std::string& token, std::uint64_t admission) {
    asio::post(context, [this, token, admission] { remove_member(token, admission); });
  };
  while (std::ssize(shards_) < settings.threads)
    shards_.push_back(std::make_unique<Shard>(assets, socket, metrics, shards_.size(), on_leave));
  socket.set_idle(true);
  publish();
}

void Lobby::publish() {
  Occupancy occupancy{.matches = static_cast<int>(rooms_.size()),
                      .places = settings_->max_matches * static_cast<int>(settings_->capacity()),
                      .joins = joins_,
                      .draining = draining_};
  for (const auto& [id, room] : rooms_) {
    occupancy.seated += static_cast<int>(room.commanders);
    occupancy.watchers += static_cast<int>(room.watchers);
  }
  metrics_->set_occupancy(occupancy);
  if (hooks_.on_occupancy) hooks_.on_occupancy();
}

void Lobby::drain() {
  draining_ = true;
  publish();
  for (const std::unique_ptr<Shard>& shard : shards_) shard->for_each_room(&Room::retire);
}

void Lobby::offer_stray(const Datagrams::Item& item, std::string_view datagram) const {
  if (!per_address_.contains(address_group(item.path.peer.address()))) return;
  for (const std::unique_ptr<Shard>& shard : shards_) shard->offer_stray(item, datagram);
}

std::optional<Rejection> Lobby::ban_for(const asio::ip::address& address) const {
  Phrase why = hooks_.ban_check ? hooks_.ban_check(unmapped(address).to_string()) : Phrase{};
  if (!why) return std::nullopt;
  return Rejection{RejectReason::banned, std::move(why)};
}

bool Lobby::has_space(const OpenRoom& room, bool watching) const {
  return watching ? std::cmp_less(room.watchers, settings_->max_watchers)
                  : room.commanders < settings_->capacity();
}

/// The room of the player's friends or, with no code, the one that they left.
std::optional<RoomId> Lobby::awaited_in(const JoinRequest& request) const {
  const std::string& code = request.joining.room_code;
  for (const auto& [id, room] : rooms_) {
    if (!code.empty()
            ? room.codes.contains(code)
            : has_space(room, request.joining.watch) && std::ranges::count(room.leavers, request.token) > 0) {
      return id;
    }
  }
  return std::nullopt;
}

std::optional<RoomId> Lobby::choose_room(const JoinOptions& joining, Time now) {
  const bool leads_friends = !joining.room_code.empty();
  // Strangers fill one room before the next opens. Friends need space, so they open a room if they can.
  const auto appeal = [&](const OpenRoom& room) {
    const auto crowd = static_cast<std::int64_t>(room.commanders);
    return std::pair(!leads_friends && (joining.watch || now >= room.held_until),
                     leads_friends ? -crowd : crowd);
  };
  std::optional<RoomId> best;
  std::vector<std::size_t> load(shards_.size());
  for (const auto& [id, room] : rooms_) {
    ++load[room.shard];
    if (has_space(room, joining.watch) && (!best || appeal(room) > appeal(rooms_[*best]))) best = id;
  }
  const int most_rooms = settings_->embedded ? 1 : settings_->max_matches;
  if ((best && appeal(rooms_[*best]).first) || std::ssize(rooms_) >= most_rooms) return best;
  // Watchers alone keep no more than one match going.
  if (joining.watch && !rooms_.empty()) return std::nullopt;
  const auto id = static_cast<RoomId>(++rooms_opened_);
  rooms_[id].shard = static_cast<std::size_t>(std::ranges::min_element(load) - load.begin());
  if (leads_friends) rooms_[id].held_until = now + wait_for_friends;
  socket_->set_idle(false);
  return id;
}

std::optional<Rejection> Lobby::add_member(const JoinRequest& request, const asio::ip::address& address,
                                           Time now) {
  const bool watching = request.joining.watch;
  const std::string code = watching ? "" : request.joining.room_code;
  if (draining_) return Rejection{RejectReason::draining, {PhraseId::draining}};
  if (watching && settings_->max_watchers == 0)
    return Rejection{RejectReason::watching, {PhraseId::no_watching}};
  if (const auto count = per_address_.find(address);
      !address.is_loopback() && count != per_address_.end() && count->second >= settings_->max_per_address) {
    return Rejection{RejectReason::address_limit, {PhraseId::address_limit}};
  }
  const RejectReason no_room = watching ? RejectReason::watching : RejectReason::full;
  std::optional<RoomId> room = awaited_in(request);
  if (room && !has_space(rooms_[*room], watching)) return Rejection{no_room, {PhraseId::room_full}};
  if (!room && watching && !request.joining.room_code.empty())
    return Rejection{no_room, {PhraseId::no_such_room}};
  if (!room) room = choose_room(request.joining, now);
  if (!room) return Rejection{no_room, {watching ? PhraseId::watchers_full : PhraseId::server_full}};

  ++per_address_[address];
  ++(watching ? rooms_[*room].watchers : rooms_[*room].commanders);
  rooms_[*room].codes.insert(code);
  members_[request.token] = {++members_added_, *room, watching, code, address};
  joins_ += watching ? 0 : 1;
  publish();
  return std::nullopt;
}

std::optional<Rejection> Lobby::admit(JoinRequest request, const std::shared_ptr<DtlsPeer>& peer) {
  const asio::ip::address address = address_group(peer->path.peer.address());
  request.address_group = address.to_string();
  request.is_local = address.is_loopback();
  if (request.resumes && (!knows(request.token) || members_[request.token].instance != request.instance))
    return Rejection{RejectReason::lapsed, {PhraseId::session_lapsed}};
  if (!knows(request.token)) {
    if (std::optional<Rejection> rejection = add_member(request, address, peer->heard)) return rejection;
  }
  Member& member = members_[request.token];
  request.joining.watch = member.watching;
  member.admission = ++admissions_;
  member.instance = request.instance;
  ++per_address_[address];
  release_address(std::exchange(member.address, address));
  const Ticket ticket{member.id, member.admission, unmapped(peer->path.peer.address()).to_string()};
  shards_[rooms_[member.room].shard]->admit({member.room, ticket, std::move(request), peer});
  return std::nullopt;
}

void Lobby::remove_member(const std::string& token, std::uint64_t admission) {
  const auto found = members_.find(token);
  // The player may have come back while the shard was giving up on them.
  if (found == members_.end() || found->second.admission != admission) return;
  const Member member = members_.extract(found).mapped();
  release_address(member.address);
  OpenRoom& room = rooms_[member.room];
  --(member.watching ? room.watchers : room.commanders);
  room.codes.erase(room.codes.find(member.code));
  room.leavers.push_front(token);
  if (room.leavers.size() > remembered_leavers) room.leavers.pop_back();
  if (!member.watching) return close_if_empty(member.room);
  publish();
  room.lingers.emplace(*context_, wait_for_watcher)
      .async_wait([this, id = member.room](std::error_code cancelled) {
        if (!cancelled) close_if_empty(id);
      });
}

void Lobby::release_address(const asio::ip::address& address) {
  if (--per_address_[address] == 0) per_address_.erase(address);
}

void Lobby::close_if_empty(RoomId id) {
  const auto found = rooms_.find(id);
  if (found != rooms_.end() && found->second.watchers + found->second.commanders == 0) {
    shards_[found->second.shard]->close(id);
    rooms_.erase(found);
    socket_->set_idle(rooms_.empty());
  }
  publish();
}

}  // namespace ironwake::server
