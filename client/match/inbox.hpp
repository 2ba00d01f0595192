// The distress calls, contact reports and alerts that wait for the player, made from reports and the view.
#pragma once

#include <map>

#include "shared/view/messages.hpp"
#include "shared/view/view.hpp"

namespace ironwake::client {

struct ClientMatch;

enum class Topic : std::uint8_t {
  base,
  siege,
  wear,
  distress,
  arrival,
  contact,
  settlement,
  landing,
  full,
  drive
};

struct Bulletin {
  Topic topic = Topic::contact;
  std::size_t subject = 0;  ///< Which settlement or ship, for a topic that has several.
  std::string title;
  std::string detail;
  std::optional<Vec2> place;
  std::optional<SiteId> site;
  bool calls_for_ships = false;
  bool urgent = false;
  Tick posted = 0;
};

/// It holds one bulletin a subject, drops those that are stale, and does not repeat an alarm soon.
class PlayerInbox {
 public:
  static constexpr std::size_t capacity = 6;

  /// The battle must have begun, and have a seat.
  void receive(const Report& report, const ClientMatch& match);

  /// Call it with each snapshot, likewise.
  void watch(const ClientMatch& match);

  void dismiss(std::size_t at) { bulletins_.erase(bulletins_.begin() + static_cast<std::ptrdiff_t>(at)); }

  /// The urgent ones first, and then the newest.
  [[nodiscard]] const std::vector<Bulletin>& bulletins() const { return bulletins_; }

  /// How many urgent calls there have been. The base has an alarm of its own.
  [[nodiscard]] int calls() const { return calls_; }

 private:
  void post(Bulletin bulletin, Tick now);
  void watch_enemies(const ClientMatch& match);
  void watch_passengers(const ClientMatch& match);

  std::vector<Bulletin> bulletins_;
  std::map<std::pair<Topic, std::size_t>, Tick> quiet_until_;
  std::map<UnitId, Tick> last_seen_;
  std::array<bool, ships_per_seat> full_{};
  int calls_ = 0;
  int landed_ = 0;  ///< The people in the bulletin of landings, which adds up those that follow closely.
};

}  // namespace ironwake::client
