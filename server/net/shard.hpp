// A thread that plays rooms. A room and its players' links belong to one shard, so they need no locks.
#pragma once

#include <deque>
#include <future>
#include <map>
#include <thread>

#include <asio/executor_work_guard.hpp>
#include <asio/steady_timer.hpp>
#include <spdlog/common.h>

#include "server/net/heartbeat.hpp"
#include "server/net/packet_router.hpp"
#include "server/rooms/room.hpp"
#include "shared/protocol/secrets.hpp"

namespace ironwake::server {

enum class RoomId : std::uint32_t {};

/// For comings, goings and results, which the server inside the game keeps quiet about.
spdlog::level::level_enum routine_level(const ServerSettings& settings);

/// A player whom the acceptor has let in.
struct Admission {
  RoomId room{};
  Ticket ticket;
  JoinRequest request;
  std::shared_ptr<DtlsPeer> peer;
};

/// Its methods hand work to its thread, and any thread may call them.
class Shard {
 public:
  /// Is called on the shard's thread when an admitted player has gone for good.
  using LeaveHandler = std::function<void(const std::string& token, std::uint64_t admission)>;

  Shard(ServerAssets& assets, UdpSocket& socket, ServerMetrics& metrics, std::size_t number,
        LeaveHandler on_leave);

  ~Shard() { stop(); }
  Shard(const Shard&) = delete;
  Shard& operator=(const Shard&) = delete;

  /// Tells the players that the server is stopping, and ends the thread. Only its owner may call it.
  void stop();

  /// Opens the room if it is new.
  void admit(Admission admission);

  /// Closes a room that the lobby counts as empty.
  void close(RoomId room);

  void offer_stray(const Datagrams::Item& item, std::string_view datagram) {
    router_.offer_stray(item, datagram);
  }

  void for_each_room(std::function<void(Room&)> act);
  std::future<ServerListing> listing();

  /// Refuses each player for whom `why` has a reason. The result is how many.
  std::future<std::size_t> remove(std::function<Phrase(const Ticket&)> why);

 private:
  /// Rooms tick in this many groups, spread over the tick period, once there are enough of them.
  static constexpr std::size_t groups = 4;

  struct Hosted {
    Hosted(ServerAssets& assets, std::size_t its_group) : room(assets, secret_number()), group(its_group) {}
    Room room;
    PlayerLinks links;
    std::size_t group = 0;
  };

  void seat(const Admission& admission);
  void disconnect_leavers(RoomId id, Hosted& hosted);
  void close_room(RoomId id, Hosted& hosted, const Phrase& why);
  void play(RoomId id, Hosted& hosted);
  void play_group(Time meant);
  void turn_to_next_group();
  void begin_tick();
  void schedule();

  ServerAssets* assets_;
  UdpSocket* socket_;
  LeaveHandler on_leave_;
  ServerMetrics* metrics_;
  std::atomic<Time>* next_tick_;

  std::map<RoomId, Hosted> rooms_;
  PacketRouter router_;
  std::deque<PlayerEntry> recent_;  ///< Those who have left, newest first.

  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  asio::steady_timer timer_{context_};
  std::array<std::vector<std::pair<RoomId, Hosted*>>, groups> members_;
  std::size_t group_ = 0;
  Time due_;
  Duration tick_work_{};  ///< Of the groups that have had this tick.
  bool ticking_ = false;
  Heartbeat heartbeat_;
  std::thread thread_;
};

}  // namespace ironwake::server
