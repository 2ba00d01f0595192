#include "server/rooms/snapshot_encoder.hpp"

#include "proto/packets.pb.h"
#include "shared/protocol/protocol.hpp"

namespace ironwake::server {
namespace {

constexpr std::size_t header_bytes = 40;

}  // namespace

std::span<const std::string> SnapshotEncoder::parts(Tick baseline) {
  if (const auto known = std::ranges::find(encoded_, baseline, &Encoded::baseline); known != encoded_.end())
    return known->parts;
  std::vector<std::string>& parts = encoded_.emplace_back(Encoded{baseline}).parts;

  thread_local wire::ServerPacket packet;
  thread_local std::vector<std::uint64_t> cells;
  for (std::size_t unit = 0, shot = 0; unit < tables_->units.rows() || shot < tables_->shots.rows();) {
    std::size_t room_bytes = max_packet_bytes - header_bytes;
    packet.Clear();
    cells.clear();
    if (parts.empty()) tables_->sites.write(0, baseline, tick_, room_bytes, cells);
    packet.mutable_sites()->Add(cells.begin(), cells.end());
    cells.clear();
    unit = tables_->units.write(unit, baseline, tick_, room_bytes, cells);
    packet.mutable_units()->Add(cells.begin(), cells.end());
    cells.clear();
    shot = tables_->shots.write(shot, baseline, tick_, room_bytes, cells);
    packet.mutable_shots()->Add(cells.begin(), cells.end());
    parts.push_back(packet.SerializeAsString());
  }
  return parts;
}

}  // namespace ironwake::server
