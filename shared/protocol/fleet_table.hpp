// The status of a seat's own ships as a table, so that only its changes are sent.
#pragma once

#include "shared/protocol/delta_table.hpp"
#include "shared/view/messages.hpp"
#include "shared/view/view.hpp"

namespace ironwake {

class FleetTable {
 public:
  explicit FleetTable(const MatchInfo& match);

  /// A row is a slot.
  void record(std::size_t row, const ShipStatus& status, Tick now);
  void recall(Fleet& fleet) const;

  DeltaTable table;
};

}  // namespace ironwake
