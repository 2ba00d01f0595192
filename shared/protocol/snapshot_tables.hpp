// A View as delta tables. A thing's motion is rewritten only when the truth strays from its dead reckoning.
#pragma once

#include "shared/protocol/dead_reckoning.hpp"
#include "shared/protocol/delta_table.hpp"
#include "shared/view/messages.hpp"
#include "shared/view/view.hpp"

namespace ironwake {

/// How far a decoded ship can be from the true one.
inline constexpr float ship_tolerance_m = 0.5F;
inline constexpr float ship_tolerance_rad = radians(2);

/// The server record()s and sends the tables' changes; a client applies them and recall()s.
class SnapshotTables {
 public:
  explicit SnapshotTables(const MatchInfo& match);

  /// Call for every tick from the first on.
  void record(const View& view);

  /// Sets `view` to what the tables say of `tick`.
  void recall(Tick tick, View& view);

  DeltaTable units;
  DeltaTable shots;
  DeltaTable sites;

 private:
  void record_unit(const Contact& contact, Tick now);
  void record_shot(std::size_t row, const Shot& flying, Tick now);
  void recall_units(Tick tick, View& view);
  void recall_shots(Tick tick, View& view);
  const DeadReckoning& reckon_unit(std::size_t row, Tick tick);
  const DeadReckoning& reckon_shot(std::size_t row, Tick tick);

  std::shared_ptr<const Rules> rules_;
  UnitLayout layout_;
  std::vector<DeadReckoning> unit_reckonings_;
  std::vector<DeadReckoning> shot_reckonings_;
  std::vector<float> last_speeds_mps_;
};

}  // namespace ironwake
