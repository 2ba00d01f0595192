// What all of a server's rooms share.
#pragma once

#include "server/ai/bot.hpp"
#include "server/host/rotation.hpp"
#include "server/record/archive.hpp"

namespace ironwake {

class Venue {
 public:
  /// Loads the data and the maps. Throws InputError.
  explicit Venue(ServerSettings chosen);

  /// Any thread may call it. Its settings are the newest.
  [[nodiscard]] std::shared_ptr<Rotation> rotation() const;

  /// Throws InputError, and then changes nothing.
  void reload(const ServerSettings& newest);

  ServerSettings settings;  ///< As they were at the start.
  std::shared_ptr<const Rules> rules;
  std::string packed_rules;
  std::shared_ptr<const Doctrine> doctrine;
  Script script;
  std::optional<Archive> archive;

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<Rotation> rotation_;
};

}  // namespace ironwake
