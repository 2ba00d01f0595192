#include "shared/protocol/fleet_table.hpp"

#include "shared/protocol/snapshot_schema.hpp"

namespace ironwake {

FleetTable::FleetTable(const MatchInfo& match)
    : table(limits_of(schema::fleet_columns, match), ships_per_seat, false) {
  table.grow(ships_per_seat);
}

void FleetTable::record(std::size_t row, const ShipStatus& status, Tick now) {
  pack_row<schema::fleet_columns>(status, now, table, row);
}

void FleetTable::recall(Fleet& fleet) const {
  for (std::size_t row = 0; row < fleet.size(); ++row)
    unpack_row<schema::fleet_columns>(table, row, fleet[row] = {});
}

}  // namespace ironwake
