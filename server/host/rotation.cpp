#include "server/host/rotation.hpp"

#include "server/nav/base_sites.hpp"
#include "server/sim/world.hpp"
#include "shared/core/input.hpp"
#include "shared/core/names.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

std::shared_ptr<const Chart> chart_for(Sea sea, const std::string& name, int team_size) {
  auto chart = std::make_shared<const Chart>(std::make_shared<const Waters>(std::move(sea)));
  try {
    check_berths(*chart->waters, team_size);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
  return chart;
}

std::vector<Bill> load_modes(const ServerSettings& settings, const Rules& rules, const Script& script) {
  std::vector<Bill> bills;
  for (const std::string& id : settings.modes) {
    Bill& bill = bills.emplace_back();
    if (id.empty()) continue;
    bill.mission = std::make_shared<const Mission>(load_mission(settings.data_dir, id, rules, script));
    bill.map_name = bill.mission->heading.id;
    bill.chart = chart_for(*bill.mission->sea, id, settings.team_size);
  }
  return bills;
}

std::vector<Bill> load_maps(const ServerSettings& settings) {
  std::vector<Bill> bills;
  bills.reserve(settings.maps.size());
  for (const auto& file : settings.maps) {
    bills.push_back(
        file.empty() ? Bill{.map_name = std::string(generated_map)}
                     : Bill{nullptr, chart_for(load_sea(file), file, settings.team_size), file.filename()});
  }
  return bills;
}

bool all_charted(const std::vector<Bill>& bills) {
  return std::ranges::all_of(bills, [](const Bill& bill) { return bill.chart != nullptr; });
}

}  // namespace

Rotation::Rotation(ServerSettings chosen, const Rules& rules, const Script& script)
    : settings_(std::move(chosen)), modes_(load_modes(settings_, rules, script)) {
  settings_.name = plain_text(settings_.name, max_server_name_letters);
  if (!all_charted(modes_)) maps_ = load_maps(settings_);
  if (!all_charted(maps_)) atlas_.emplace(settings_);
}

std::optional<Bill> Rotation::draw(Turn& turn, const Chart* last, Time now) {
  Bill bill = modes_[turn.mode % modes_.size()];
  if (!bill.mission) {
    bill = maps_[turn.map % maps_.size()];
    if (!bill.chart) bill.chart = atlas_->draw(last, now);
    if (!bill.chart) return std::nullopt;
    ++turn.map;
  }
  ++turn.mode;
  return bill;
}

void check_modes(const ServerSettings& settings) {
  load_modes(settings, load_rules(settings.data_dir), load_script(data_part(settings.data_dir, "dialogue")));
}

void check_maps(const ServerSettings& settings) { load_maps(settings); }

}  // namespace ironwake
