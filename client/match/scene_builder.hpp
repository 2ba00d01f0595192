// Turns the views on a SnapshotBuffer into the smoothly moving ships, shots and effects of a Scene.
#pragma once

#include "client/match/prediction.hpp"
#include "client/match/scene.hpp"
#include "client/match/snapshot_buffer.hpp"

namespace ironwake::client {

/// An enemy that slipped into the fog.
struct LostContact {
  Contact last_seen;
  float age_s = 0;
};

/// Whether a ship is on the sea: not sinking, and not leaving or awaited.
inline bool is_present(const SceneShip& ship) { return ship.sinking == 0 && ship.warp < 0.5F; }

class SceneBuilder {
 public:
  /// How long the mark of a lost contact takes to fade.
  static constexpr float lost_mark_s = 20;

  explicit SceneBuilder(const MatchInfo& match_info);

  /// Steps through the views that `snapshots` has reached, and refills the scene's ships, shots, sites,
  /// effects and lookouts. The ship of `helm`, if any, is shown where that predicts it.
  void compose(SnapshotBuffer& snapshots, const Prediction* helm, float elapsed_s, Scene& scene);

  [[nodiscard]] const std::vector<LostContact>& lost_contacts() const { return lost_; }
  void forget(UnitId ship);

 private:
  struct ShotTrack {
    std::uint32_t key = 0;
    Tick first_seen = 0;
  };

  void note_ships(const View& view, std::vector<Effect>& effects);
  void note_shots(const View& view, std::vector<Effect>& effects);
  [[nodiscard]] std::optional<Effect> firing_of(const Shot& shot, const View& view) const;
  void place_ships(const SnapshotBuffer& snapshots, const Prediction* helm, float elapsed_s, Scene& scene);
  void animate(SceneShip& ship, const Contact& contact, std::optional<Angle> aim, float elapsed_s) const;
  void place_sites(const View& view, Scene& scene) const;
  void place_shots(const SnapshotBuffer& snapshots, Scene& scene) const;

  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<const Map> map_;
  int team_size_;
  std::optional<Team> team_;
  View noted_;
  std::vector<std::optional<SceneShip>> shown_;  ///< By UnitId.
  std::vector<ShotTrack> shots_;                 ///< By ShotId.
  std::uint32_t shots_seen_ = 0;
  std::vector<LostContact> lost_;
};

}  // namespace ironwake::client
