// What all of a server's rooms share.
#pragma once

#include "server/ai/bot.hpp"
#include "server/record/replay_archive.hpp"
#include "server/rooms/rotation.hpp"

namespace ironwake::server {

/// They are apart, so that a stuck disk holds up no map.
struct Executors {
  Executor maps;
  Executor replays;
};

class ServerAssets {
 public:
  /// Loads the data and the maps. Throws InputError.
  explicit ServerAssets(ServerSettings chosen, Executors executors = {});

  /// Any thread may call it. Its settings are the newest.
  [[nodiscard]] std::shared_ptr<Rotation> rotation() const;

  /// Throws InputError, and then changes nothing.
  void reload(const ServerSettings& newest);

  /// How long a new match's first chunk is. It varies, so that matches that begin together do not have all
  /// their chunks packed in one tick. Any thread may call it.
  Tick first_chunk_ticks();

  ServerSettings settings;  ///< As they were at the start.
  std::shared_ptr<const Rules> rules;
  std::string packed_rules;
  std::shared_ptr<const TreeSet> tree_set;
  Script script;
  std::optional<ReplayArchive> archive;

 private:
  Executor map_maker_;
  mutable std::mutex mutex_;
  std::shared_ptr<Rotation> rotation_;
  Tick stagger_ticks_ = 0;
};

}  // namespace ironwake::server
