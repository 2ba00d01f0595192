#include "server/host/lobby.hpp"

#include <asio/post.hpp>
#include <spdlog/spdlog.h>

namespace ironwake {
namespace {

constexpr std::size_t most_watchers = 8;

spdlog::level::level_enum routine(const ServerSettings& settings) {
  return settings.embedded ? spdlog::level::debug : spdlog::level::info;
}

}  // namespace

asio::ip::address household(const asio::ip::address& address) {
  if (address.is_v4() || address.is_loopback()) return address;
  if (address.to_v6().is_v4_mapped()) return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
  asio::ip::address_v6::bytes_type bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + bytes.size() / 2, bytes.end(), 0);
  return asio::ip::address_v6(bytes);
}

Lobby::Lobby(asio::io_context& context, Venue& venue, Port& port) : settings_(&venue.settings), port_(&port) {
  for (int thread = 0; thread < settings_->threads; ++thread) {
    shards_.push_back(std::make_unique<Shard>(
        venue, port, [this, &context](const std::string& token, std::uint64_t admission) {
          asio::post(context, [this, token, admission] { part_with(token, admission); });
        }));
  }
  port.set_watching(true);
}

int Lobby::connected() const {
  int count = 0;
  for (const std::unique_ptr<Shard>& shard : shards_) count += shard->connected();
  return count;
}

std::optional<RoomId> Lobby::choose_room(bool watching) {
  std::optional<RoomId> fullest;
  std::vector<std::size_t> load(shards_.size());
  for (const auto& [id, room] : rooms_) {
    ++load[room.shard];
    if (watching ? room.watchers == most_watchers : room.commanders == settings_->capacity()) continue;
    if (!fullest || room.commanders > rooms_[*fullest].commanders) fullest = id;
  }
  const int most_rooms = settings_->embedded ? 1 : settings_->max_matches;
  if (fullest || std::ssize(rooms_) >= most_rooms) return fullest;
  const auto id = static_cast<RoomId>(++rooms_opened_);
  rooms_[id].shard = static_cast<std::size_t>(std::ranges::min_element(load) - load.begin());
  port_->set_watching(false);
  return id;
}

std::string_view Lobby::admit(Greeting greeting, const std::shared_ptr<Link>& link) {
  auto member = members_.find(greeting.token);
  if (member == members_.end()) {
    const asio::ip::address address = household(link->path.peer.address());
    const bool watching = greeting.joining.watch;
    if (watching && !(settings_->embedded && address.is_loopback()))
      return "This server does not allow watching.";
    if (const auto count = per_address_.find(address); !address.is_loopback() &&
                                                       count != per_address_.end() &&
                                                       count->second >= settings_->max_per_address) {
      return "Too many players are here from your address.";
    }
    const std::optional<RoomId> room = choose_room(watching);
    if (!room) return "The server is full.";
    ++per_address_[address];
    ++(watching ? rooms_[*room].watchers : rooms_[*room].commanders);
    member =
        members_.emplace(greeting.token, Member{*room, 0, watching, greeting.joining.name, address}).first;
    spdlog::log(routine(*settings_), "{:?} joined match {} from {}", greeting.joining.name, index(*room),
                address.to_string());
  }
  greeting.joining.watch = member->second.watching;
  member->second.admission = ++admissions_;
  shards_[rooms_[member->second.room].shard]->admit(
      {member->second.room, admissions_, std::move(greeting), link});
  return {};
}

void Lobby::part_with(const std::string& token, std::uint64_t admission) {
  const auto found = members_.find(token);
  // The player may have come back while the shard was giving up on them.
  if (found == members_.end() || found->second.admission != admission) return;
  const Member member = members_.extract(found).mapped();
  spdlog::log(routine(*settings_), "{:?} left match {}", member.name, index(member.room));
  if (--per_address_[member.address] == 0) per_address_.erase(member.address);
  OpenRoom& room = rooms_[member.room];
  --(member.watching ? room.watchers : room.commanders);
  if (room.watchers + room.commanders > 0) return;
  shards_[room.shard]->close(member.room);
  rooms_.erase(member.room);
  port_->set_watching(rooms_.empty());
}

}  // namespace ironwake
