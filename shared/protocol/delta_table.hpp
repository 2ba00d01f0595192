// A table of small integers that remembers when each cell last changed, so that "everything since tick N"
// can be sent with no history kept at either end.
//
// On the wire, each changed row is: the count of rows skipped since the last, a mask of its changed columns,
// and their values. In a stamped table, column 0's value is followed by its age in ticks, unless the baseline
// is the tick before, when that can only be 0.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/core/ids.hpp"

namespace ironwake {

/// The baseline of a player who has nothing yet.
inline constexpr Tick no_baseline = -1;

/// Signed numbers are stored as 0, -1, 1, -2..., so that small ones stay small.
constexpr std::uint64_t fold(std::int64_t value) {
  return static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value);
}
constexpr std::int64_t unfold(std::uint64_t cell) {
  const auto half = static_cast<std::int64_t>(cell / 2);
  return cell % 2 == 0 ? half : -half - 1;
}

class DeltaTable {
 public:
  /// `limits` has one more than the largest value of each column. A received value must be below it.
  /// Only column 0 may need more than 32 bits.
  DeltaTable(std::vector<std::uint64_t> limits, std::size_t max_rows, bool stamped);

  [[nodiscard]] std::size_t rows() const { return rows_; }

  /// Adds rows of zeros, up to the table's maximum.
  void grow(std::size_t rows);

  [[nodiscard]] std::uint64_t get(std::size_t row, std::size_t column) const {
    return cells_[at(row, column)].value | (column == 0 ? std::uint64_t{cells_[head(row)].value} << 32U : 0);
  }

  /// When column 0 was written.
  [[nodiscard]] Tick stamp(std::size_t row) const { return cells_[at(row, 0)].changed; }

  /// Notes a change only if the value is new, or is a stamp.
  void set(std::size_t row, std::size_t column, std::uint64_t value, Tick now) {
    if (get(row, column) == value && !(stamped_ && column == 0)) return;
    cells_[at(row, column)] = {static_cast<std::uint32_t>(value), now};
    if (column == 0) cells_[head(row)].value = static_cast<std::uint32_t>(value >> 32U);
    cells_[head(row)].changed = now;
    changed_ = std::max(changed_, now);
  }

  /// Appends the rows from `first` on that changed after `baseline`, for as long as they fit in `room_bytes`,
  /// which it reduces. Returns the first row that did not fit, or rows().
  std::size_t write(std::size_t first, Tick baseline, Tick now, std::size_t& room_bytes,
                    std::vector<std::uint64_t>& out) const;

  /// Applies what write() gave. Throws ProtocolError.
  void read(std::span<const std::uint64_t> in, Tick baseline, Tick now);

 private:
  struct Entry {
    std::uint32_t value = 0;
    Tick changed = no_baseline;
  };

  /// A row begins with an entry of its own, which has its latest change and the high half of column 0.
  [[nodiscard]] std::size_t head(std::size_t row) const { return row * width_; }
  [[nodiscard]] std::size_t at(std::size_t row, std::size_t column) const { return head(row) + 1 + column; }

  std::vector<std::uint64_t> limits_;
  std::size_t width_;
  std::size_t rows_ = 0;
  std::size_t max_rows_;
  bool stamped_;
  Tick changed_ = no_baseline;
  std::vector<Entry> cells_;
};

}  // namespace ironwake
