// A thread that plays rooms. A room and its players' links belong to one shard, so they need no locks.
#pragma once

#include <deque>
#include <future>
#include <map>
#include <thread>

#include <asio/executor_work_guard.hpp>
#include <asio/steady_timer.hpp>
#include <spdlog/common.h>

#include "server/host/heartbeat.hpp"
#include "server/host/room.hpp"
#include "server/host/switchboard.hpp"
#include "shared/net/secrets.hpp"

namespace ironwake {

enum class RoomId : std::uint32_t {};

/// For comings, goings and results, which the server inside the game keeps quiet about.
spdlog::level::level_enum routine_level(const ServerSettings& settings);

/// A player whom the door has let in.
struct Admission {
  RoomId room{};
  Ticket ticket;
  Greeting greeting;
  std::shared_ptr<Link> link;
};

/// Its methods hand work to its thread, and any thread may call them.
class Shard {
 public:
  /// Is called on the shard's thread when an admitted player has gone for good.
  using Farewell = std::function<void(const std::string& token, std::uint64_t admission)>;

  Shard(Venue& venue, Port& port, Vitals& vitals, std::size_t number, Farewell farewell);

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
    switchboard_.offer_stray(item, datagram);
  }

  void for_each_room(std::function<void(Room&)> act);
  std::future<Census> census();

  /// Refuses each player for whom `why` has words. The result is how many.
  std::future<std::size_t> remove(std::function<std::string(const Ticket&)> why);

 private:
  /// Rooms tick in this many groups, spread over the tick period, once there are enough of them.
  static constexpr std::size_t groups = 4;

  struct Hosted {
    Hosted(Venue& venue, std::size_t its_group) : room(venue, secret_number()), group(its_group) {}
    Room room;
    std::size_t group = 0;
  };

  void seat(const Admission& admission);
  void see_off_leavers(RoomId id, Room& room);
  void shut(RoomId id, Room& room, std::string_view why);
  void play(RoomId id, Room& room);
  void play_group(Time meant);
  void turn_to_next_group();
  void begin_tick();
  void schedule();

  Venue* venue_;
  Port* port_;
  Farewell farewell_;
  Vitals* vitals_;
  std::atomic<Time>* next_tick_;

  std::map<RoomId, Hosted> rooms_;
  Switchboard switchboard_;
  std::deque<PlayerEntry> recent_;  ///< Those who have left, newest first.

  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  asio::steady_timer timer_{context_};
  std::array<std::vector<std::pair<RoomId, Room*>>, groups> members_;
  std::size_t group_ = 0;
  Time due_;
  Duration tick_work_{};  ///< Of the groups that have had this tick.
  bool ticking_ = false;
  Heartbeat heartbeat_;
  std::thread thread_;
};

}  // namespace ironwake
