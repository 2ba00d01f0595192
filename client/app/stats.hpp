// What --stats reports: frame rates, and where the player's match stands.
#pragma once

#include <filesystem>

#include "client/app/match_source.hpp"
#include "client/app/rate_meter.hpp"

namespace ironwake::client {

/// Since the last match was joined, or else since the start.
struct FrameStats {
  void count_world(Time now, float scale, LayerSet drawn, const MatchContext& shown);

  /// Fills in the rates of drawing.
  void tell(ui::NetStats& net_stats, Time now) const;

  RateMeter ui;
  RateMeter world;
  PerLayer<RateMeter> layers;
  PerLayer<int> layer_frames{};
  float render_scale = 1;
  double render_scale_sum = 0;
  int world_frames = 0;
  int extrapolated_frames = 0;
  double ships_on_screen_sum = 0;
  double shots_on_screen_sum = 0;
  std::vector<double> seeks_ms;            ///< In a replay, from each click to its picture.
  std::optional<double> playable_after_s;  ///< From asking for the match, or from the start for the first.
};

/// `match_context` may be null. Throws std::system_error.
void write_stats(const std::filesystem::path& path, const FrameStats& stats,
                 const MatchContext* match_context);

}  // namespace ironwake::client
