// Turns what happens in a match into announcements.
#pragma once

#include "server/match/match.hpp"

namespace ironwake::server {

std::string bot_name(std::size_t seat);

/// Every seat, as if a bot had it.
Roster roster_of_bots(const World& world);

class MatchEvents {
 public:
  /// Call after every tick. Who may hear a notice is for the caller to judge.
  std::span<const Announcement> announce(const Match& match);

 private:
  std::vector<Announcement> latest_;
  std::vector<Objective> objectives_;
  bool told_outcome_ = false;
};

}  // namespace ironwake::server
