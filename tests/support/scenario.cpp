#include "tests/support/scenario.hpp"

#include "server/sim/respawn.hpp"
#include "server/sim/sight.hpp"
#include "shared/map/generate.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::server {
namespace {

std::vector<FleetChoice> stock_fleets(const Rules& rules, int team_size) {
  return {seat_count(team_size), rules.match.fleet};
}

}  // namespace

std::shared_ptr<const Rules> stock_rules() {
  static const auto rules = std::make_shared<const Rules>(load_rules());
  return rules;
}

std::shared_ptr<const Rules> rules_with(std::string_view from, std::string_view to) {
  std::string text = stock_rules()->source;
  return std::make_shared<const Rules>(
      parse_rules(text.replace(text.find(from), from.size(), to), "rules.toml"));
}

std::shared_ptr<const NavMap> draw_nav_map(const std::vector<Island>& islands,
                                           std::vector<Vec2> settlements) {
  Coast coast(512, 512);
  coast.each_cell([&](Cell cell) {
    const Vec2 at = centre_of(cell);
    for (const auto& [low, high] : islands) {
      if (at.x > low.x && at.y > low.y && at.x < high.x && at.y < high.y) coast[cell] = Ground::land;
    }
  });
  return std::make_shared<const NavMap>(
      Map(std::move(coast), {Vec2{400, 400}, Vec2{3696, 3696}}, 1, std::move(settlements)));
}

MatchSetup bot_match(std::uint64_t seed, int team_size) {
  const auto tree_set = std::make_shared<const TreeSet>(load_tree_set(*stock_rules()));
  return {.rules = stock_rules(),
          .nav_map = std::make_shared<const NavMap>(generate_map(seed, default_map_cells(team_size))),
          .tree_sets = {tree_set, tree_set, tree_set, tree_set},
          .team_size = team_size,
          .seed = seed};
}

Scenario::Scenario(std::shared_ptr<const NavMap> nav_map, std::shared_ptr<const Rules> rules, int team_size,
                   std::uint64_t seed)
    : world(begin_match(*mode, rules, std::move(nav_map), stock_fleets(*rules, team_size), seed)) {}

Unit& Scenario::place(Team team, std::string_view class_id, Vec2 at, Angle heading) {
  const std::size_t count = placed_[index(team)]++;
  Unit& ship = world[ship_of(static_cast<SeatId>(count / ships_per_seat * teams.size() + index(team)),
                             count % ships_per_seat)];
  ship.status.next_class = find_class(*world.rules, class_id).value();
  launch(world, ship);
  ship.contact.motion = ship.last_motion = {at, heading};
  ship.status.holding_fire = true;
  ship.status.in_harbour = false;
  list_sensors(world);
  return ship;
}

Unit& Scenario::summon(Team faction, std::size_t number, Vec2 at) {
  Unit& ship = world[neutral_ship(faction, number, world.team_size)];
  ship.status.next_class = (*world.rules)[faction].ship;
  ship.respawn_ticks = (*world.rules)[faction].respawn_ticks;
  ship.entry = {at, bearing(world.map().base(Team::blue) - at)};
  launch(world, ship);
  return ship;
}

void Scenario::order(const Unit& ship, Order order) {
  order.ships.add(slot_of(ship.id()));
  orders.push_back({seat_of(ship.id()), order});
}

void Scenario::fire(const Unit& ship, WeaponKind kind, Vec2 point) {
  order(ship, {.verb = Verb::fire,
               .point = point,
               .battery = find_battery(*world.rules, *ship.design, kind).value()});
}

void Scenario::use(const Unit& ship, WeaponKind kind) {
  order(ship, {.verb = Verb::use, .battery = find_battery(*world.rules, *ship.design, kind).value()});
}

void Scenario::step() {
  if (before_step) before_step();
  server::step(world, *mode, orders);
  orders.clear();
  notices.insert(notices.end(), world.notices.begin(), world.notices.end());
  checker.inspect(world);
  for (ViewBuilder& fog : fogs_) fog.update(world);
  for (const Team team : teams) checker.inspect(world, team, view(team));
  if (checker.violations > 0) throw std::logic_error(checker.findings.back());
}

void Scenario::run(float seconds) {
  for (Tick left = ticks(seconds); left > 0; --left) step();
}

bool Scenario::run_until(float seconds, const std::function<bool()>& done) {
  for (Tick left = ticks(seconds); left > 0; --left) {
    step();
    if (done()) return true;
  }
  return false;
}

float Scenario::damage(const Unit& ship) const {
  return full_hull(*world.rules, ship.contact.ship_class, world.team_size) - ship.contact.hull;
}

std::ptrdiff_t Scenario::shots_seen(Team team, WeaponKind kind) const {
  return std::ranges::count_if(view(team).shots, [&](const Shot& shot) {
    return shot.fate == Fate::live && (*world.rules)[shot.weapon].kind == kind;
  });
}

}  // namespace ironwake::server
