#include "shared/protocol/delta_table.hpp"

#include <algorithm>
#include <bit>

#include "shared/protocol/protocol.hpp"

namespace ironwake {
namespace {

std::size_t varint_bytes(std::uint64_t value) {
  return (static_cast<std::size_t>(std::bit_width(value | 1U)) + 6) / 7;
}

}  // namespace

DeltaTable::DeltaTable(std::vector<std::uint64_t> limits, std::size_t max_rows, bool stamped)
    : limits_(std::move(limits)), width_(1 + limits_.size()), max_rows_(max_rows), stamped_(stamped) {}

void DeltaTable::grow(std::size_t rows) {
  rows_ = std::clamp(rows, rows_, max_rows_);
  cells_.resize(head(rows_));
}

std::size_t DeltaTable::write(std::size_t first, Tick baseline, Tick now, std::size_t& room_bytes,
                              std::vector<std::uint64_t>& out) const {
  if (changed_ <= baseline) return rows();
  std::size_t next = 0;
  for (std::size_t row = first; row < rows(); ++row) {
    if (cells_[head(row)].changed <= baseline) continue;
    const std::size_t start = out.size();
    out.push_back(row - next);
    out.push_back(0);
    for (std::size_t column = 0; column < limits_.size(); ++column) {
      if (cells_[at(row, column)].changed <= baseline) continue;
      out[start + 1] |= std::uint64_t{1} << column;
      out.push_back(get(row, column));
      if (stamped_ && column == 0 && now - baseline > 1)
        out.push_back(static_cast<std::uint64_t>(now - stamp(row)));
    }
    std::size_t bytes = 0;
    for (std::size_t written = start; written < out.size(); ++written) bytes += varint_bytes(out[written]);
    if (bytes > room_bytes) {
      out.resize(start);
      return row;
    }
    room_bytes -= bytes;
    next = row + 1;
  }
  return rows();
}

void DeltaTable::read(std::span<const std::uint64_t> in, Tick baseline, Tick now) {
  constexpr std::uint64_t any = ~std::uint64_t{0};
  const auto take = [&](std::uint64_t limit) {
    if (in.empty()) throw ProtocolError("a snapshot is cut short");
    const auto value = checked<std::uint64_t>(in.front(), limit);
    in = in.subspan(1);
    return value;
  };
  for (std::size_t row = 0; !in.empty(); ++row) {
    row += take(max_rows_ - row);
    grow(row + 1);
    for (std::uint64_t mask = take(any); mask != 0; mask &= mask - 1) {
      const auto column = static_cast<std::size_t>(std::countr_zero(mask));
      if (column >= limits_.size()) {
        take(any);  // A later release's column.
        continue;
      }
      const std::uint64_t value = take(limits_[column]);
      const bool aged = stamped_ && column == 0 && now - baseline > 1;
      set(row, column, value,
          aged ? now - static_cast<Tick>(take(static_cast<std::uint64_t>(now - baseline))) : now);
    }
  }
}

}  // namespace ironwake
