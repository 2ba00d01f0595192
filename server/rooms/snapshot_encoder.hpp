// One View's snapshot of one tick, encoded once for each baseline that its players are at.
#pragma once

#include <string>

#include "shared/protocol/snapshot_tables.hpp"

namespace ironwake::server {

class SnapshotEncoder {
 public:
  /// `tables` must stay as they are while it lives.
  SnapshotEncoder(const SnapshotTables& tables, Tick tick) : tables_(&tables), tick_(tick) {}

  [[nodiscard]] Tick tick() const { return tick_; }

  /// What has changed since `baseline`, as one or more encoded ServerPackets with room left for a header.
  std::span<const std::string> parts(Tick baseline);

 private:
  struct Encoded {
    Tick baseline = no_baseline;
    std::vector<std::string> parts;
  };

  const SnapshotTables* tables_;
  Tick tick_;
  std::vector<Encoded> encoded_;
};

}  // namespace ironwake::server
