// A View that a test lays out by hand for a bot, with no simulation behind it.
#pragma once

#include "tests/support/scenario.hpp"

namespace ironwake::server {

/// Blue's first commander, 100 s into a match on open water. Only the bases are afloat.
struct BotFixture {
  static constexpr Vec2 home{400, 2048};
  static constexpr Vec2 enemy_home{3696, 2048};
  static constexpr Vec2 town{2048, 1500};
  static constexpr Vec2 far_town{2048, 3600};

  static std::shared_ptr<const Map> map_of(Coast coast) {
    return std::make_shared<const Map>(std::move(coast), PerTeam<Vec2>{home, enemy_home}, 1,
                                       std::vector{town, far_town});
  }
  static UnitId own(std::size_t slot) { return ship_of(SeatId{0}, slot); }
  static UnitId enemy(std::size_t slot) { return ship_of(SeatId{1}, slot); }

  explicit BotFixture(int team_size = 1) {
    static const std::shared_ptr<const Map> open_sea = map_of(Coast(512, 512));
    match_info = {"", stock_rules(), open_sea, team_size, SeatId{0}};
    view.tick = ticks(100);
    view.sites.resize(open_sea->settlements().size());
    for (std::size_t id = 0; id < match_info.layout().size(); ++id)
      view.units.push_back({static_cast<UnitId>(id)});
    for (const Team team : teams) launch(base_of(team, team_size), "base", open_sea->base(team));
  }

  /// Puts a ship on the sea, whole and fully armed.
  Contact& launch(UnitId id, std::string_view class_id, Vec2 at) {
    const Rules& rules = *match_info.rules;
    const auto type = std::ranges::find(rules.classes, class_id, &ShipClass::id);
    if (seat_of(id) == match_info.seat) {
      ShipStatus& status = fleet[slot_of(id)] = {.energy = type->energy};
      for (std::size_t slot = 0; slot < type->batteries.size(); ++slot)
        status.batteries[slot].ammo = rules[type->batteries[slot].weapon].ammo;
    }
    return view.units[index(id)] = {.id = id,
                                    .presence = Presence::afloat,
                                    .ship_class = static_cast<ClassId>(type - rules.classes.begin()),
                                    .motion = {at},
                                    .hull = type->hull,
                                    .owner = match_info.layout().owner_of(id)};
  }

  MatchInfo match_info;
  View view;
  Fleet fleet;
};

}  // namespace ironwake::server
