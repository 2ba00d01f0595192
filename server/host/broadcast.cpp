#include "server/host/broadcast.hpp"

#include "proto/packets.pb.h"
#include "shared/net/protocol.hpp"

namespace ironwake {
namespace {

constexpr std::size_t header_bytes = 40;

}  // namespace

std::span<const std::string> Broadcast::parts(Tick baseline) {
  for (std::size_t at = 0; at < in_use_; ++at) {
    if (encoded_[at].baseline == baseline) return encoded_[at].parts;
  }
  if (in_use_ == encoded_.size()) encoded_.emplace_back();
  Encoded& encoded = encoded_[in_use_++];
  encoded.baseline = baseline;

  thread_local wire::ServerPacket packet;
  thread_local std::vector<std::uint64_t> cells;
  std::size_t count = 0;
  for (std::size_t ship = 0, shot = 0; ship < tracks_->ships.rows() || shot < tracks_->shots.rows();
       ++count) {
    std::size_t room_bytes = max_packet_bytes - header_bytes;
    packet.Clear();
    cells.clear();
    if (count == 0) tracks_->sites.write(0, baseline, tick_, room_bytes, cells);
    packet.mutable_sites()->Add(cells.begin(), cells.end());
    cells.clear();
    ship = tracks_->ships.write(ship, baseline, tick_, room_bytes, cells);
    packet.mutable_ships()->Add(cells.begin(), cells.end());
    cells.clear();
    shot = tracks_->shots.write(shot, baseline, tick_, room_bytes, cells);
    packet.mutable_shots()->Add(cells.begin(), cells.end());
    if (count == encoded.parts.size()) encoded.parts.emplace_back();
    packet.SerializeToString(&encoded.parts[count]);
  }
  encoded.parts.resize(count);
  return encoded.parts;
}

}  // namespace ironwake
