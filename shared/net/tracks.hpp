// A View as tables of tracks. A track is rewritten only when the truth strays from its dead reckoning.
#pragma once

#include "shared/net/reckoning.hpp"
#include "shared/net/table.hpp"
#include "shared/view/messages.hpp"
#include "shared/view/view.hpp"

namespace ironwake {

/// How far a decoded ship can be from the true one.
inline constexpr float ship_tolerance_m = 0.5F;
inline constexpr float ship_tolerance_rad = radians(2);

/// The server record()s and sends the tables' changes; a client applies them and recall()s.
class Tracks {
 public:
  explicit Tracks(const Briefing& match);

  /// Call for every tick from the first on.
  void record(const View& view);

  /// Sets `view` to what the tables say of `tick`.
  void recall(Tick tick, View& view);

  void warm() const;

  Table ships;
  Table shots;
  Table sites;

 private:
  void record_ship(const Contact& contact, Tick now);
  void record_shot(std::size_t row, const Shot& flying, Tick now);
  void record_site(std::size_t row, const Site& known, Tick now);
  [[nodiscard]] Site recall_site(std::size_t row) const;
  const Reckoning& reckon_ship(std::size_t row, Tick tick);
  const Reckoning& reckon_shot(std::size_t row, Tick tick);

  std::shared_ptr<const Rules> rules_;
  std::vector<Reckoning> ship_reckonings_;
  std::vector<Reckoning> shot_reckonings_;
  std::vector<float> last_speeds_mps_;
};

}  // namespace ironwake
