// The lines of dialogue that the player has yet to read.
#pragma once

#include <deque>

#include "shared/view/messages.hpp"

namespace ironwake::client {

class Conversation {
 public:
  /// Adds the lines that are not already waiting.
  void hear(const Dialogue& dialogue);

  /// With `by_itself`, a line gives way once there has been time to read it.
  void advance(float elapsed_s, bool by_itself);

  /// Moves on, unless the line came so lately that the click was meant for the battle.
  void skip();

  /// Null when nobody is speaking.
  [[nodiscard]] const Speech* line() const { return lines_.empty() ? nullptr : &lines_.front(); }
  [[nodiscard]] bool has_more() const { return lines_.size() > 1; }

  /// The share of the line's reading time that has passed. There must be a line.
  [[nodiscard]] float share_read() const;

 private:
  void next();

  std::deque<Speech> lines_;
  float shown_s_ = 0;
};

}  // namespace ironwake::client
