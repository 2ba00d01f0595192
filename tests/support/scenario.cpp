#include "tests/support/scenario.hpp"

#include "server/sim/harbour.hpp"
#include "server/sim/sight.hpp"
#include "shared/rules/data.hpp"
#include "shared/sea/generate.hpp"

namespace ironwake {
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

std::shared_ptr<const Waters> draw_waters(const std::vector<Island>& islands, std::vector<Vec2> settlements) {
  Coast coast(512, 512);
  coast.each_cell([&](Cell cell) {
    const Vec2 at = centre_of(cell);
    for (const auto& [low, high] : islands) {
      if (at.x > low.x && at.y > low.y && at.x < high.x && at.y < high.y) coast[cell] = Terrain::land;
    }
  });
  return std::make_shared<const Waters>(
      Sea(std::move(coast), {Vec2{400, 400}, Vec2{3696, 3696}}, 1, std::move(settlements)));
}

MatchSetup bot_match(std::uint64_t seed, int team_size) {
  const auto doctrine = std::make_shared<const Doctrine>(load_doctrine(*stock_rules()));
  return {.rules = stock_rules(),
          .waters = std::make_shared<const Waters>(generate_sea(seed, default_map_cells(team_size))),
          .doctrines = {doctrine, doctrine, doctrine, doctrine},
          .team_size = team_size,
          .seed = seed};
}

Scenario::Scenario(std::shared_ptr<const Waters> waters, std::shared_ptr<const Rules> rules, int team_size,
                   std::uint64_t seed)
    : world(make_world(rules, std::move(waters), stock_fleets(*rules, team_size), seed)) {}

Ship& Scenario::place(Team team, std::string_view class_id, Vec2 at, Angle heading) {
  const std::size_t count = placed_[index(team)]++;
  Ship& ship = world[ship_of(static_cast<SeatId>(count / ships_per_seat * teams.size() + index(team)),
                             count % ships_per_seat)];
  ship.status.next_class = find_class(*world.rules, class_id).value();
  launch(world, ship);
  ship.contact.motion = ship.last_motion = {at, heading};
  ship.status.holding_fire = true;
  ship.status.in_harbour = false;
  post_watches(world);
  return ship;
}

void Scenario::order(const Ship& ship, Order order) {
  order.ships.add(slot_of(ship.id()));
  orders.push_back({seat_of(ship.id()), order});
}

void Scenario::fire(const Ship& ship, WeaponKind kind, Vec2 point) {
  order(ship, {.verb = Verb::fire,
               .point = point,
               .battery = find_battery(*world.rules, *ship.design, kind).value()});
}

void Scenario::use(const Ship& ship, WeaponKind kind) {
  order(ship, {.verb = Verb::use, .battery = find_battery(*world.rules, *ship.design, kind).value()});
}

void Scenario::step() {
  if (before_step) before_step();
  ironwake::step(world, orders);
  orders.clear();
  notices.insert(notices.end(), world.notices.begin(), world.notices.end());
  inspector.inspect(world);
  for (Fog& fog : fogs_) fog.update(world);
  for (const Team team : teams) inspector.inspect(world, team, view(team));
  if (inspector.violations > 0) throw std::logic_error(inspector.findings.back());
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

float Scenario::damage(const Ship& ship) const {
  return full_hull(*world.rules, ship.contact.ship_class, world.team_size) - ship.contact.hull;
}

std::ptrdiff_t Scenario::shots_seen(Team team, WeaponKind kind) const {
  return std::ranges::count_if(view(team).shots, [&](const Shot& shot) {
    return shot.fate == Fate::live && (*world.rules)[shot.weapon].kind == kind;
  });
}

}  // namespace ironwake
