#include "server/host/venue.hpp"

#include "server/sim/world.hpp"
#include "shared/core/names.hpp"
#include "shared/net/dispatches.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {

Venue::Venue(ServerSettings chosen)
    : settings(std::move(chosen)),
      rules(std::make_shared<const Rules>(load_rules(settings.data_dir))),
      packed_rules(pack(*rules)),
      doctrine(
          std::make_shared<const Doctrine>(load_doctrine(*rules, TreeShelf::in_data(settings.data_dir)))),
      script(load_script(data_part(settings.data_dir, "dialogue"))),
      mission(settings.mission.empty() ? nullptr
                                       : std::make_shared<const Mission>(load_mission(
                                             settings.data_dir, settings.mission, *rules, script))),
      atlas(settings, mission ? mission->sea.get() : nullptr) {
  constexpr std::size_t max_server_name_letters = 60;
  settings.name = plain_text(settings.name, max_server_name_letters);
  if (mission || !settings.map_file.empty())
    check_berths(atlas.draw(nullptr, {})->waters, settings.team_size);
  if (!settings.replay_dir.empty() && settings.replay_cap_mb > 0)
    archive.emplace(settings.replay_dir, static_cast<std::uintmax_t>(settings.replay_cap_mb) << 20U);
}

}  // namespace ironwake
