#include "client/app/local_match.hpp"

#include <fmt/core.h>

#include "client/platform/storage.hpp"
#include "client/replay/replay_folder.hpp"
#include "server/ai/vocabulary.hpp"
#include "shared/core/number.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

/// By MapSize.
constexpr std::array<int, map_size_names.size()> map_cells{0, 256, 512, 1024, 0};

std::optional<std::uint64_t> seed_of(std::string_view digits) {
  const auto seed = number_in<std::uint64_t>(digits);
  if (!seed && !digits.empty())
    throw InputError(fmt::format(R"(The seed "{}" is not a whole number.)", digits));
  return seed;
}

}  // namespace

const TreeVocabulary& bots_vocabulary() { return server::captains_vocabulary(); }

server::ServerSettings settings_for(const LocalMatch& match) {
  const BattleSetup& setup = match.setup;
  server::ServerSettings settings{.name = match.name,
                                  .bind = match.for_friends ? "" : "127.0.0.1",
                                  .port = static_cast<std::uint16_t>(setup.port),
                                  .data_dir = match.data_dir,
                                  .modes = {match.mission},
                                  .team_size = setup.team_size,
                                  .bot_level = setup.bot_level,
                                  .map_cells = map_cells[index(setup.map_size)],
                                  .head_start = match.head_start,
                                  .password = match.password,
                                  .replay_dir = match.replay_dir,
                                  .replay_cap_mb = replay_cap_mb,
                                  .max_matches = 1,
                                  .embedded = true};
  if (setup.map_size != MapSize::file) {
    settings.seed = seed_of(setup.seed);
  } else if (setup.map_file.empty()) {
    throw InputError("Type the path of a map file, or choose a size of map.");
  } else {
    settings.maps = {setup.map_file};
  }
  if (match.for_friends) settings.key_file = inside(state_folder(), server::key_file_name);
  return settings;
}

}  // namespace ironwake::client
