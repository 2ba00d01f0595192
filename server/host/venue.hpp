// What all of a server's rooms share.
#pragma once

#include "server/ai/bot.hpp"
#include "server/host/atlas.hpp"

namespace ironwake {

struct Venue {
  /// Loads the rules, the trees and the first map. Throws InputError.
  explicit Venue(ServerSettings chosen);

  ServerSettings settings;
  std::shared_ptr<const Rules> rules;
  std::string packed_rules;
  std::shared_ptr<const Doctrine> doctrine;
  Atlas atlas;
};

}  // namespace ironwake
