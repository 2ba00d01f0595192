// Assault: sink the other side's base. When time runs out, the healthier base wins.
#include "server/modes/mode.hpp"
#include "server/sim/respawn.hpp"

namespace ironwake::server {
namespace {

/// They come in pairs, from far out on either flank, so as to trouble both sides alike.
void add_neutral_ships(World& world, Team faction) {
  const FactionRules& rules = (*world.rules)[faction];
  const Vec2 voyage = world.map().base(Team::red) - world.map().base(Team::blue);
  const Vec2 middle = world.map().base(Team::blue) + voyage / 2;
  const float pairs = rules.ships_per_settlement * static_cast<float>(world.settlements.size()) / 2;
  for (Tick pair = 0; pair < Tick{ships_per_neutral / 2} && static_cast<float>(pair) + 0.5F <= pairs;
       ++pair) {
    for (const float flank : {1.0F, -1.0F}) {
      const Vec2 outward = starboard(voyage) * (faction == Team::harvesters ? 0.65F : -0.65F) * flank;
      add_unit(world, {.owner = {faction},
                       .ship_class = rules.ship,
                       .entry = {middle + outward, bearing(-outward)},
                       .arrives = rules.first_ticks + pair * rules.respawn_ticks / 2,
                       .respawn_ticks = rules.respawn_ticks});
    }
  }
}

class Assault : public Mode {
 public:
  [[nodiscard]] ModeInfo info() const override {
    return {.id = std::string(assault_mode), .attrition = true};
  }

  void set_up(World& world) override {
    for (const Team side : teams) bases_[index(side)] = add_base(world, side);
    for (const Team faction : neutrals) add_neutral_ships(world, faction);
  }

  void tick(World& world) override {
    const Contact& blue = world[bases_[index(Team::blue)]].contact;
    const Contact& red = world[bases_[index(Team::red)]].contact;
    const bool base_sunk = !blue.afloat() || !red.afloat();
    if (!base_sunk && world.tick < world.time_limit_ticks) return;
    std::optional<Team> winner;
    if (blue.hull != red.hull) winner = blue.hull > red.hull ? Team::blue : Team::red;
    conclude(world, winner, base_sunk ? Ending::base : Ending::time);
  }

  [[nodiscard]] std::vector<Objective> objectives(const World& /*world*/) const override {
    return {{.side = Team::blue, .unit = bases_[0]}, {.side = Team::red, .unit = bases_[1]}};
  }

 private:
  PerTeam<UnitId> bases_{};
};

}  // namespace

std::unique_ptr<Mode> make_assault() { return std::make_unique<Assault>(); }

}  // namespace ironwake::server
