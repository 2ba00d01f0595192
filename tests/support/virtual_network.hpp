// Real Sessions joined to a real Room by links that lose, delay and repeat packets, on a virtual clock.
#pragma once

#include <list>
#include <map>

#include "server/in_process/memory_link.hpp"
#include "tests/support/link_faults.hpp"

namespace ironwake::server {

class VirtualNetwork {
 public:
  /// Its address group may be changed until its Hello has arrived. "home" is the room's own machine.
  struct Client : MemoryLink {
    Client(const JoinOptions& joining, LinkFaults link)
        : MemoryLink{.address_group = "home"}, session(joining), quality(link) {}

    ClientSession session;
    LinkFaults quality;          ///< May be changed at any time.
    std::size_t bytes_down = 0;  ///< As UDP payload, with what DTLS adds.
    std::size_t largest_datagram = 0;

    /// Sees each packet that the session sends, and may change it.
    std::function<void(std::string&)> on_speaking = [](std::string&) {};
  };

  explicit VirtualNetwork(const ServerSettings& settings, std::uint64_t seed = 1);

  /// Returns at once. The session has its MatchInfo after a few round trips of run_for().
  Client& join(const JoinOptions& joining, LinkFaults quality = {});

  /// Ticks the room, carries packets and calls the sessions' handlers.
  void run_for(Duration span);

  /// Sends the server a packet as if from that client.
  void send_up(Client& client, std::string_view packet);

  [[nodiscard]] Time now() const { return now_; }

  /// The truth. Someone must have joined.
  [[nodiscard]] const Match& match() const { return *room_.match(); }

 private:
  struct Packet {
    Client* client = nullptr;
    bool down = false;
    std::string bytes;
  };

  void post(const Packet& packet);
  void arrive(const Packet& packet);
  void speak(Client& client);

  ServerAssets assets_;
  Room room_;
  Random random_;
  Time now_ = Time{} + std::chrono::hours(1);
  Time next_tick_ = now_;
  std::list<Client> clients_;
  std::multimap<Time, Packet> in_flight_;
};

}  // namespace ironwake::server
