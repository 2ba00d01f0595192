#include "server/rooms/map_cache.hpp"

#include "shared/map/generate.hpp"
#include "shared/protocol/secrets.hpp"
#include "shared/protocol/server_messages.hpp"

namespace ironwake::server {
namespace {

/// About as long as a match, so that a busy server has only three or four maps in memory.
constexpr Duration sharing_period = std::chrono::minutes(10);

std::shared_ptr<const LoadedMap> generate_loaded_map(std::uint64_t seed, int cells, int team_size) {
  return std::make_shared<const LoadedMap>(generate_nav_map(seed, cells, team_size));
}

}  // namespace

LoadedMap::LoadedMap(std::shared_ptr<const NavMap> loaded)
    : nav_map(std::move(loaded)), packed(pack(nav_map->map())) {}

MapCache::MapCache(const ServerSettings& settings, Executor maker)
    : maker_(std::move(maker)),
      seed_(settings.seed ? *settings.seed : secret_number()),
      cells_(settings.map_cells != 0 ? settings.map_cells : default_map_cells(settings.team_size)),
      team_size_(settings.team_size),
      current_(generate_loaded_map(seed_, cells_, team_size_)) {}

std::future<std::shared_ptr<const LoadedMap>> MapCache::order_next() {
  const auto make = std::bind_front(generate_loaded_map, ++seed_, cells_, team_size_);
  if (!maker_) return std::async(std::launch::deferred, make);
  const auto task = std::make_shared<std::packaged_task<std::shared_ptr<const LoadedMap>()>>(make);
  std::future<std::shared_ptr<const LoadedMap>> made = task->get_future();
  maker_([task] { (*task)(); });
  return made;
}

std::shared_ptr<const LoadedMap> MapCache::draw(const LoadedMap* last, Time now) {
  const std::lock_guard lock(mutex_);
  const bool worn = last == current_.get() || (first_drawn_ && now - *first_drawn_ > sharing_period);
  if (worn && next_.valid() && next_.wait_for(Duration::zero()) != std::future_status::timeout) {
    current_ = next_.get();
    first_drawn_.reset();
  }
  if (!first_drawn_) first_drawn_ = now;
  if (!next_.valid()) next_ = order_next();
  return last == current_.get() ? nullptr : current_;
}

}  // namespace ironwake::server
