// Decides what a battle sounds like from where the camera is. It needs no audio device.
#pragma once

#include "client/audio/synth.hpp"
#include "client/match/client_match.hpp"

namespace ironwake::client {

struct Note {
  Cue cue = Cue::click;
  float gain = 1;
  float pan = 0;  ///< From -1 on the left to 1 on the right.
  float pitch = 1;
};

class Soundtrack {
 public:
  /// The sounds that begin with the battle's newest scene, and the level of each loop.
  std::vector<Note> listen(const ClientMatch& match);

 private:
  void add_alerts(const ClientMatch& match, std::vector<Note>& notes);

  void add_warps(const ClientMatch& match, std::vector<Note>& notes);

  /// Whether a repeating sound is due, which puts off the next.
  static bool is_due(double& next_s, double now_s, double period_s);

  Note engine_{Cue::engine, 0};
  double next_sonar_s_ = 0;
  double next_torpedo_alarm_s_ = 0;
  double next_base_alarm_s_ = 0;
  std::vector<std::pair<UnitId, Cue>> warping_;  ///< The sound that each ship's drive made in the last scene.
  int calls_heard_ = 0;
  bool ended_ = false;
};

/// A sound at a place, as it is heard from a viewpoint.
Note heard(Cue cue, float gain, Vec2 place, const Viewpoint& viewpoint);

}  // namespace ironwake::client
