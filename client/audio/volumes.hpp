// How loud the player wants each kind of sound, from 0 to 1.
#pragma once

namespace ironwake::client {

struct Volumes {
  float master = 0.8F;
  float battle = 1;
  float sea = 1;
  float alerts = 1;

  friend bool operator==(const Volumes&, const Volumes&) = default;
};

}  // namespace ironwake::client
