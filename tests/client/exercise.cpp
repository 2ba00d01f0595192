#include "tests/client/exercise.hpp"

namespace ironwake {
namespace {

std::shared_ptr<const Briefing> open_water_briefing(std::vector<Vec2> towns) {
  static const auto rules = std::make_shared<const Rules>(load_rules());
  return std::make_shared<const Briefing>(
      Briefing{.rules = rules,
               .sea = std::make_shared<const Sea>(
                   Coast(256, 256), PerTeam<Vec2>{Vec2{200, 1024}, Vec2{1848, 1024}}, 1, std::move(towns)),
               .team_size = 1,
               .seat = Exercise::seat});
}

}  // namespace

Exercise::Exercise(std::vector<Vec2> towns) : battle(open_water_briefing(std::move(towns))) {
  for (std::size_t id = 0; id < ship_count(1); ++id) snapshot.view.ships.push_back({static_cast<ShipId>(id)});
  snapshot.view.sites.resize(battle.sea().settlements().size());
  const auto launch = [&](ShipId id, ClassId type, Vec2 at) {
    ship(id) = {id, Presence::afloat, type, false, false, false, {at}, full_hull(battle.rules(), type, 1)};
  };
  const auto class_of = [&](std::string_view id) { return find_class(battle.rules(), id).value(); };
  for (const Team team : teams) launch(base_of(team), base_class, battle.sea().base(team));
  launch(ship_of(seat, 0), class_of("patrol"), middle + Vec2{0, -100});
  launch(ship_of(seat, 1), class_of("destroyer"), middle);
  launch(ship_of(seat, 2), class_of("cruiser"), middle + Vec2{0, 100});
  launch(enemy, class_of("destroyer"), middle + Vec2{200, -100});
  play(5);
}

WeaponId Exercise::weapon(std::string_view id) const {
  const auto& weapons = battle.rules().weapons;
  return static_cast<WeaponId>(std::ranges::find(weapons, id, &Weapon::id) - weapons.begin());
}

std::vector<Effect> Exercise::play(Tick count) {
  std::vector<Effect> effects;
  for (Tick tick = 0; tick < count; ++tick) {
    ++snapshot.view.tick;
    battle.receive(snapshot, now += tick_period);
    bridge.handle(events_.next_frame(1), Bindings(), {}, tick_s);
    battle.advance(now);
    bridge.frame_scene(test_screen, 0);
    effects.insert(effects.end(), battle.scene.effects.begin(), battle.scene.effects.end());
  }
  return effects;
}

void Exercise::handle(const InputEvent& event) {
  events_.push(event);
  bridge.handle(events_.next_frame(1), Bindings(), {}, frame_s);
}

void Exercise::hold(Key key, bool down) { handle(KeyEvent{key, down}); }

void Exercise::tap(Key key) {
  hold(key, true);
  hold(key, false);
}

void Exercise::mouse(Vec2 place, MouseButton button, bool down) {
  handle(MouseButtonEvent{button, down, glm::trunc(bridge.lens().project(place))});
}

void Exercise::click(Vec2 place, MouseButton button) {
  mouse(place, button, true);
  mouse(place, button, false);
}

void Exercise::hover(Vec2 place) { handle(MouseMoveEvent{glm::trunc(bridge.lens().project(place))}); }

std::vector<Order> Exercise::orders() {
  std::vector<Order> given;
  for (const Request& request : battle.requests) {
    if (const Order* order = std::get_if<Order>(&request)) given.push_back(*order);
  }
  battle.requests.clear();
  return given;
}

}  // namespace ironwake
