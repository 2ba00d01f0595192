// What all of a server's rooms share.
#pragma once

#include "server/ai/bot.hpp"
#include "server/host/atlas.hpp"
#include "server/record/archive.hpp"
#include "shared/view/mission.hpp"

namespace ironwake {

struct Venue {
  /// Loads the data and the first map. Throws InputError.
  explicit Venue(ServerSettings chosen);

  ServerSettings settings;
  std::shared_ptr<const Rules> rules;
  std::string packed_rules;
  std::shared_ptr<const Doctrine> doctrine;
  Script script;
  std::shared_ptr<const Mission> mission;  ///< Null in Assault.
  Atlas atlas;
  std::optional<Archive> archive;
};

}  // namespace ironwake
