#include "server/modes/mode_table.hpp"

#include <fmt/format.h>

#include "shared/files/files.hpp"

namespace ironwake::server {

// Each is in a file of its own.
std::unique_ptr<Mode> make_assault();
std::unique_ptr<Mode> make_patrol(std::shared_ptr<const Mission> mission);

namespace {

struct ModeRow {
  std::string_view name;
  std::unique_ptr<Mode> (*make)();
};

constexpr std::array mode_table{
    ModeRow{assault_mode, make_assault},
};

}  // namespace

bool is_mode(std::string_view name) { return std::ranges::count(mode_table, name, &ModeRow::name) > 0; }

std::unique_ptr<Mode> make_mode(std::string_view name, std::shared_ptr<const Mission> mission) {
  if (mission) return make_patrol(std::move(mission));
  if (!is_mode(name)) throw InputError(fmt::format("there is no mode {:?}", name));
  return std::ranges::find(mode_table, name, &ModeRow::name)->make();
}

}  // namespace ironwake::server
