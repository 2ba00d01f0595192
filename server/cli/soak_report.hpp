// A soak's results as one HTML page that needs nothing else.
#pragma once

#include "server/match/arena.hpp"

namespace ironwake::server {

struct SoakAccount {
  std::string command;
  std::vector<std::string> summary;
  std::vector<std::string> findings;
};

std::string soak_report(const Contest& contest, const Standings& standings, const SoakAccount& account);

}  // namespace ironwake::server
