#include "server/host/atlas.hpp"

#include "shared/net/dispatches.hpp"
#include "shared/net/secrets.hpp"
#include "shared/sea/generate.hpp"

namespace ironwake {
namespace {

/// About as long as a match, so that a busy server has only three or four maps in memory.
constexpr Duration sharing_period = std::chrono::minutes(10);

std::shared_ptr<const Chart> generate_chart(std::uint64_t seed, int cells, int team_size) {
  return std::make_shared<const Chart>(generate_waters(seed, cells, team_size));
}

}  // namespace

Chart::Chart(std::shared_ptr<const Waters> charted)
    : waters(std::move(charted)), packed(pack(waters->sea())) {}

Atlas::Atlas(const ServerSettings& settings)
    : seed_(settings.seed ? *settings.seed : secret_number()),
      cells_(settings.map_cells != 0 ? settings.map_cells : default_map_cells(settings.team_size)),
      team_size_(settings.team_size),
      current_(generate_chart(seed_, cells_, team_size_)) {}

std::shared_ptr<const Chart> Atlas::draw(const Chart* last, Time now) {
  const std::lock_guard lock(mutex_);
  const bool worn = last == current_.get() || (first_drawn_ && now - *first_drawn_ > sharing_period);
  if (worn && next_.valid() && next_.wait_for(Duration::zero()) == std::future_status::ready) {
    current_ = next_.get();
    first_drawn_.reset();
  }
  if (!first_drawn_) first_drawn_ = now;
  if (!next_.valid()) next_ = std::async(std::launch::async, generate_chart, ++seed_, cells_, team_size_);
  return last == current_.get() ? nullptr : current_;
}

}  // namespace ironwake
