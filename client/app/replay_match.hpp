// A replay as the source of the battle on the screen.
#pragma once

#include "client/app/match_source.hpp"
#include "client/replay/playback.hpp"

namespace ironwake::client {

class ReplayMatch : public MatchSource {
 public:
  /// Throws InputError.
  explicit ReplayMatch(const std::filesystem::path& file);

  void advance(Time now) override;
  void report(bool touched, Time now) override;
  [[nodiscard]] std::string failure() override { return damage_; }
  [[nodiscard]] bool seeking() const override { return playback_.seeking(); }

 private:
  Playback playback_;
  std::optional<Time> advanced_;
  std::string damage_;
};

}  // namespace ironwake::client
