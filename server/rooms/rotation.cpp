#include "server/rooms/rotation.hpp"

#include "server/nav/base_sites.hpp"
#include "server/sim/world.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::server {
namespace {

std::shared_ptr<const LoadedMap> map_for(Map map, const std::string& name, int team_size) {
  auto loaded_map = std::make_shared<const LoadedMap>(std::make_shared<const NavMap>(std::move(map)));
  try {
    check_berths(*loaded_map->nav_map, team_size);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
  return loaded_map;
}

std::vector<RotationEntry> load_modes(const ServerSettings& settings, const Rules& rules,
                                      const Script& script) {
  std::vector<RotationEntry> entries;
  for (const std::string& id : settings.modes) {
    RotationEntry& entry = entries.emplace_back();
    if (is_mode(id)) entry.mode = id;
    if (id.empty() || is_mode(id)) continue;
    entry.mission = std::make_shared<const Mission>(load_mission(settings.data_dir, id, rules, script));
    entry.map_name = entry.mission->heading.id;
    entry.loaded_map = map_for(*entry.mission->map, id, settings.team_size);
  }
  return entries;
}

std::vector<RotationEntry> load_maps(const ServerSettings& settings) {
  std::vector<RotationEntry> entries;
  entries.reserve(settings.maps.size());
  for (const auto& file : settings.maps) {
    entries.push_back(file.empty() ? RotationEntry{.map_name = std::string(generated_map)}
                                   : RotationEntry{nullptr, map_for(load_map(file), file, settings.team_size),
                                                   file.filename()});
  }
  return entries;
}

bool all_loaded(const std::vector<RotationEntry>& entries) {
  return std::ranges::all_of(entries, [](const RotationEntry& entry) { return entry.loaded_map != nullptr; });
}

}  // namespace

Rotation::Rotation(ServerSettings chosen, const Rules& rules, const Script& script, Executor map_maker)
    : settings_(std::move(chosen)), modes_(load_modes(settings_, rules, script)) {
  settings_.name = plain_text(settings_.name, max_server_name_letters);
  if (!all_loaded(modes_)) maps_ = load_maps(settings_);
  if (!all_loaded(maps_)) map_cache_.emplace(settings_, std::move(map_maker));
}

std::optional<RotationEntry> Rotation::draw(Position& position, const LoadedMap* last, Time now) {
  RotationEntry entry = modes_[position.mode % modes_.size()];
  if (!entry.mission) {
    const RotationEntry& next_map = maps_[position.map % maps_.size()];
    entry.loaded_map = next_map.loaded_map;
    entry.map_name = next_map.map_name;
    if (!entry.loaded_map) entry.loaded_map = map_cache_->draw(last, now);
    if (!entry.loaded_map) return std::nullopt;
    ++position.map;
  }
  ++position.mode;
  return entry;
}

void check_modes(const ServerSettings& settings) {
  load_modes(settings, load_rules(settings.data_dir), load_script(data_part(settings.data_dir, "dialogue")));
}

void check_maps(const ServerSettings& settings) { load_maps(settings); }

}  // namespace ironwake::server
