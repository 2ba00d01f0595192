// What carries one player's packets to and from a server. Each kind has a folder: shared/udp,
// server/in_process.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/core/clock.hpp"

namespace ironwake {

struct Traffic {
  std::uint64_t bytes_down = 0;  ///< UDP payload.
  std::uint64_t bytes_up = 0;
  int rejoins = 0;
};

/// Packets may be lost, repeated or reordered, but nobody else can read or forge them.
class Transport {
 public:
  /// Is called only inside poll() or Network::run_until(), and never after close(), which any of these may
  /// call.
  class Listener {
   public:
    /// A new link carries the packets from now on. The server has proved that it holds the key with this
    /// fingerprint.
    virtual void opened(const std::string& server_key, Time now) = 0;

    /// Returns whether to call speak(), once the other packets that are waiting have been received too.
    virtual bool receive(std::string_view packet, Time arrived) = 0;

    /// Has the next packet sent.
    virtual void speak(Time now) = 0;

    /// A transport whose link can go silent calls this once a tick, from when it is ready to seek().
    virtual void tick(Time now) = 0;

    /// There is no hope. `why` is in words for the player.
    virtual void fail(std::string why) = 0;

   protected:
    ~Listener() = default;
  };

  Transport() = default;
  virtual ~Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;

  virtual void start(Listener& listener) = 0;

  /// Gives the listener what has come by `now`, without waiting.
  virtual void poll(Time now) = 0;

  /// The packet is lost if no link is open.
  virtual void send(std::string_view packet) = 0;

  /// Works towards a new link. It is called at each Listener::tick() while the server is not heard.
  virtual void seek(Time /*now*/) {}

  virtual void close() = 0;

  Traffic traffic;
};

}  // namespace ironwake
