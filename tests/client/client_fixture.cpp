#include "tests/client/client_fixture.hpp"

#include "client/ui/marks/water_overlay.hpp"

namespace ironwake::client {
namespace {

std::shared_ptr<const MatchInfo> open_water_match_info(std::vector<Vec2> towns) {
  static const auto rules = std::make_shared<const Rules>(load_rules());
  return std::make_shared<const MatchInfo>(
      MatchInfo{.rules = rules,
                .map = std::make_shared<const Map>(
                    Coast(256, 256), PerTeam<Vec2>{Vec2{200, 1024}, Vec2{1848, 1024}}, 1, std::move(towns)),
                .team_size = 1,
                .seat = ClientFixture::seat});
}

}  // namespace

ClientFixture::ClientFixture(std::vector<Vec2> towns) : match(open_water_match_info(std::move(towns))) {
  for (std::size_t id = 0; id < UnitLayout{1}.size(); ++id)
    snapshot.view.units.push_back({static_cast<UnitId>(id)});
  snapshot.view.sites.resize(match.map().settlements().size());
  const auto launch = [&](UnitId id, ClassId type, Vec2 at) {
    ship(id) = {
        id, Presence::afloat, type, Layer::surface, false, false, {at}, full_hull(match.rules(), type, 1)};
  };
  const auto class_of = [&](std::string_view id) { return find_class(match.rules(), id).value(); };
  for (const Team team : teams) launch(base_of(team), base_class, match.map().base(team));
  launch(ship_of(seat, 0), class_of("patrol"), middle + Vec2{0, -100});
  launch(ship_of(seat, 1), class_of("destroyer"), middle);
  launch(ship_of(seat, 2), class_of("cruiser"), middle + Vec2{0, 100});
  launch(enemy, class_of("destroyer"), middle + Vec2{200, -100});
  play(5);
}

WeaponId ClientFixture::weapon(std::string_view id) const {
  const auto& weapons = match.rules().weapons;
  return static_cast<WeaponId>(std::ranges::find(weapons, id, &Weapon::id) - weapons.begin());
}

std::vector<Effect> ClientFixture::play(Tick count) {
  std::vector<Effect> effects;
  for (Tick tick = 0; tick < count; ++tick) {
    ++snapshot.view.tick;
    for (Contact& unit : snapshot.view.units) unit.owner = UnitLayout{1}.owner_of(unit.id);
    match.receive(snapshot, now += tick_period);
    battle_input.handle(events_.next_frame(1), Bindings(), {}, tick_s);
    match.advance(now);
    battle_input.frame_scene(test_screen, 0);
    lay_water_overlay(match, battle_input);
    effects.insert(effects.end(), match.scene.effects.begin(), match.scene.effects.end());
  }
  return effects;
}

void ClientFixture::handle(const InputEvent& event) {
  events_.push(event);
  battle_input.handle(events_.next_frame(1), Bindings(), {}, frame_s);
}

void ClientFixture::hold(Key key, bool down) { handle(KeyEvent{key, down}); }

void ClientFixture::tap(Key key) {
  hold(key, true);
  hold(key, false);
}

void ClientFixture::mouse(Vec2 place, MouseButton button, bool down) {
  handle(MouseButtonEvent{button, down, glm::trunc(battle_input.lens().project(place))});
}

void ClientFixture::click(Vec2 place, MouseButton button) {
  mouse(place, button, true);
  mouse(place, button, false);
}

void ClientFixture::hover(Vec2 place) {
  handle(MouseMoveEvent{glm::trunc(battle_input.lens().project(place))});
}

std::vector<Order> ClientFixture::orders() {
  std::vector<Order> given;
  for (const Request& request : match.requests) {
    if (const Order* order = std::get_if<Order>(&request)) given.push_back(*order);
  }
  match.requests.clear();
  return given;
}

}  // namespace ironwake::client
