#include "server/rooms/server_assets.hpp"

#include <numeric>
#include <utility>

#include "shared/files/files.hpp"
#include "shared/protocol/server_messages.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::server {

ServerAssets::ServerAssets(ServerSettings chosen, Executors executors)
    : settings(std::move(chosen)),
      rules(std::make_shared<const Rules>(load_rules(settings.data_dir))),
      packed_rules(pack(*rules)),
      tree_set(
          std::make_shared<const TreeSet>(load_tree_set(*rules, TreeSources::in_data(settings.data_dir)))),
      script(load_script(data_part(settings.data_dir, "dialogue"))),
      map_maker_(std::move(executors.maps)),
      rotation_(std::make_shared<Rotation>(settings, *rules, script, map_maker_)) {
  if (!settings.replay_dir.empty() && settings.replay_cap_mb > 0)
    archive.emplace(settings.replay_dir, static_cast<std::uintmax_t>(settings.replay_cap_mb) << 20U,
                    std::move(executors.replays));
}

std::shared_ptr<Rotation> ServerAssets::rotation() const {
  const std::lock_guard lock(mutex_);
  return rotation_;
}

Tick ServerAssets::first_chunk_ticks() {
  constexpr Tick stride_ticks = 47;
  static_assert(std::gcd(stride_ticks, chunk_ticks) == 1);
  const std::lock_guard lock(mutex_);
  return chunk_ticks - std::exchange(stagger_ticks_, (stagger_ticks_ + stride_ticks) % chunk_ticks);
}

void ServerAssets::reload(const ServerSettings& newest) {
  if (newest.is_co_op() != settings.is_co_op())
    throw InputError("changing the modes to or from co-op moves players' seats, and so needs a restart");
  auto next = std::make_shared<Rotation>(newest, *rules, script, map_maker_);
  const std::lock_guard lock(mutex_);
  rotation_.swap(next);
}

}  // namespace ironwake::server
