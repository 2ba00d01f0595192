#include "client/render/world/settlements.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace ironwake::client::render {
namespace {

constexpr glm::vec3 white{1};
constexpr glm::vec3 unclaimed = rgb(0xe4e0d6);
constexpr glm::vec3 flare_red = rgb(0xff3b30);

/// One that the Scene leaves out is at peace and nobody's.
SceneSite state_of(const Scene& scene, std::size_t site) {
  return site < scene.sites.size() ? scene.sites[site] : SceneSite{};
}

/// How far round its loop, from 0 to 1, one of several evenly spaced things is.
float phase_of(const Frame& frame, float per_s, int which, int count) {
  return glm::fract(frame.time_s * per_s + static_cast<float>(which) / static_cast<float>(count));
}

/// Some of the houses smoke. With `flames`, they burn.
void show_fires(const Emitter& emit, const Town& town, bool flames) {
  constexpr std::size_t spacing = 6;
  for (std::size_t at = 1; at < town.houses.size(); at += spacing) {
    const Building& house = town.houses[at];
    const glm::vec3 seat = house.foot + skyward * (flames ? house.height_m : 2);
    for (int puff = emit.puffs(flames ? 6 : 3); puff > 0; --puff) {
      emit.smoke(seat + skyward * 3.0F, emit.jitter(3) + skyward * (flames ? 16.0F : 9.0F), flames ? 12 : 8,
                 3.4F, flames ? tint(rgb(0x434046), 0.8F) : tint(rgb(0x77737a), 0.4F));
    }
    if (!flames) continue;
    for (int tongue = emit.count(14); tongue > 0; --tongue)
      emit.flame(seat + emit.jitter(3), {}, emit.random.between(4, 6.5F));
  }
}

/// Red flares climb from the lighthouse, hang, and burn out.
void show_flares(const Emitter& emit, Sprites& sprites, const glm::vec3& from) {
  constexpr int flares = 3;
  const Frame& frame = emit.frame;
  for (int flare = 0; flare < flares; ++flare) {
    const float age = phase_of(frame, 0.2F, flare, flares);
    const float climb = 1 - square(square(1 - age));
    const Vec2 out = around(0.05F + static_cast<float>(flare) / flares) * (24 * climb + 18 * age);
    const glm::vec3 at = from + in_world(out, 75 * climb - 28 * age * age);
    const float burn = ramp(1, 0.7F, age);
    const float radius_m = std::max(9.0F, 6 * frame.lens.pixel_m(at)) * (0.9F + 0.2F * pulse(frame, 6));
    sprites.face(slot(Picture::glow), at, 2 * radius_m, 0, tint(flare_red, burn));
    sprites.face(slot(Picture::star), at, 2 * radius_m, 0, tint(rgb(0xffe6dc), burn));
    for (int puff = emit.count(26 * burn * (1.1F - climb) + 4); puff > 0; --puff)
      emit.smoke(at, emit.jitter(1), 3.6F, 1.5F, tint(rgb(0xffa79c), 0.6F * burn));
  }
}

/// A cone of light that rakes the town, with hoops that run up it to the harvester.
void show_tractor(const Emitter& emit, Sprites& sprites, const glm::vec3& from, const glm::vec3& to,
                  const glm::vec3& colour) {
  constexpr int rays = 7;
  constexpr int hoops = 4;
  constexpr float mouth_m = 17;
  const Frame& frame = emit.frame;
  const glm::vec3 hot = glm::mix(colour, white, 0.5F);
  for (int ray = 0; ray < rays; ++ray) {
    const glm::vec3 end = from + in_world(around(phase_of(frame, 0.25F, ray, rays)) * mouth_m);
    sprites.link(end, to, 7, tint(colour, 0.2F));
    sprites.link(end, to, 1, glm::vec4(hot, 0.5F) * 0.4F);
  }
  for (int hoop = 0; hoop < hoops; ++hoop) {
    const float along = phase_of(frame, 0.6F, hoop, hoops);
    sprites.hoop(slot(Picture::halo), glm::mix(from, to, along), to - from, mix(1.2F * mouth_m, 3, along),
                 tint(hot, 0.9F * ramp(0, 0.2F, along)));
  }
  sprites.face(slot(Picture::glow), from, 1.7F * mouth_m, 0, glm::vec4(colour, 0.5F) * 0.6F);
  sprites.face(slot(Picture::glow), to, 12 + 3 * pulse(frame, 3), 0, glm::vec4(colour, 0.6F));
  sprites.face(slot(Picture::star), to, 15, 0, tint(white, 0.9F));
  for (int puff = emit.puffs(5); puff > 0; --puff)
    emit.smoke(from + emit.jitter(mouth_m), (to - from) * 0.3F, 8, 1.2F, tint(rgb(0xb59a6e), 0.5F));
}

}  // namespace

Settlements::Settlements(const Terrain& terrain, Models& models)
    : terrain_(terrain), parts_(build_town_parts(models)) {
  for (const Town& town : terrain.towns()) models_.push_back(build_town(models, town));
}

void Settlements::add_town(const Frame& frame, std::size_t site, float seen) {
  const SceneSite state = state_of(frame.scene, site);
  const TownModel& model = models_[site];
  const Finish finish{.team_colour = state.owner ? frame.scene.team_colours[index(*state.owner)] : unclaimed,
                      .seen = seen};
  Prop& prop = props_.emplace_back(
      Prop{{glm::mat4(1), model.low, model.high, finish}, {{state.razed ? model.ruined : model.whole}}});
  if (state.razed) return;
  glm::vec3 hoist = model.masthead;
  for (int strip = 0; strip < flag_strips; ++strip) {
    const auto along = static_cast<float>(strip);
    const float flutter_rad = (0.25F + 0.1F * along) * std::sin(1.3F * along - 5 * frame.time_s);
    const glm::mat4 placed = turned(pointing(hoist, wind_mps), 0.3F + flutter_rad);
    prop.pieces.push_back({parts_.flag_strip, placed});
    hoist += glm::vec3(placed[0]) * flag_strip_m;
  }
  if (const std::optional<Building>& mill = terrain_.towns()[site].mill) {
    prop.pieces.push_back({parts_.sails, glm::rotate(pointing(model.hub, in_world(mill->ahead)),
                                                     0.8F * frame.time_s, {1, 0, 0})});
  }
}

/// Planks, tiles and masonry tumble up a beam, faster as they go.
void Settlements::add_debris(const Frame& frame, const glm::vec3& from, const glm::vec3& to) {
  constexpr int pieces = 18;
  constexpr float spread_m = 14;
  const float length_m = glm::distance(from, to);
  const glm::vec3 room(spread_m + 5);
  Prop& stream =
      props_.emplace_back(Prop{{pointing(from, to - from), -room, {length_m, room.y, room.z}, {}}, {}});
  Random random;
  for (int piece = 0; piece < pieces; ++piece) {
    const float age = phase_of(frame, 0.4F, piece, pieces);
    const float along = age * (0.4F + 0.55F * age);
    const Vec2 out =
        around(random.fraction() + 0.8F * age) * (random.between(0.4F, 1) * spread_m * (1 - along));
    const glm::mat4 placed = glm::translate(stream.to_world, {along * length_m, out.x, out.y});
    const glm::mat4 tumbled = glm::rotate(placed, 11 * age, in_world(around(random.fraction()), 0.5F));
    const glm::vec3 size(0.05F + 1.3F * ramp(0, 0.1F, age) * ramp(1.05F, 0.75F, age));
    stream.pieces.push_back({parts_.debris[random.below(parts_.debris.size())], glm::scale(tumbled, size)});
  }
}

/// Boats put out from the shore nearest to the ship, and follow it as it circles.
void Settlements::add_lifeboats(const Emitter& emit, const Town& town, const Vessel& rescuer) {
  constexpr int boats = 4;
  const Vec2 site = on_chart(town.lighthouse.foot);
  const Motion& motion = rescuer.ship.motion;
  const Vec2 out = track(site, motion.position);
  const Vec2 start = site + out * distance(site, town.landing);
  for (int boat = 0; boat < boats; ++boat) {
    const float age = phase_of(emit.frame, 0.2F, boat, boats);
    const Vec2 bend = mix(start, motion.position, 0.5F) + starboard(out) * (boat % 2 == 0 ? 22.0F : -22.0F);
    const Vec2 first = mix(start, bend, age);
    const Vec2 second = mix(bend, motion.position, age);
    const Vec2 at = mix(first, second, age);
    if (terrain_.shore_m(at) < 0) continue;
    const float size =
        1.3F * ramp(-1, 5, terrain_.shore_m(at)) * ramp(-0.02F, 0.08F, age) * ramp(1.02F, 0.88F, age);
    const glm::mat4 placed = glm::scale(
        pointing(in_world(at, 0.2F * std::sin(30 * age)), in_world(second - first)), glm::vec3(size));
    props_.push_back({{placed, {-6, 0, -3}, {6, 3, 3}, {}}, {{parts_.lifeboat, placed}}});
    for (int patch = emit.puffs(8); patch > 0; --patch) emit.foam(at - track(first, second) * 5, 3.6F, 1.1F);
  }
}

void Settlements::show(const Emitter& emit, Sprites& sprites, const ShipPoses& poses, const SightMap& sight) {
  const Frame& frame = emit.frame;
  props_.clear();
  for (std::size_t site = 0; site < terrain_.towns().size(); ++site) {
    const Town& town = terrain_.towns()[site];
    const glm::vec3& lantern = models_[site].lantern;
    if (!frame.lens.sees(lantern, frame.rules.settlement.orbit_m + drift_m)) continue;
    const SceneSite state = state_of(frame.scene, site);
    add_town(frame, site, mix(0.3F, 1, sight.seen_at(on_chart(lantern))));
    if (state.razed || state.in_distress) show_fires(emit, town, !state.razed);
    if (state.razed) continue;
    sprites.face(slot(Picture::glow), lantern, 8 + 2 * pulse(frame, 0.4F), 0, light(rgb(0xffe08a), 0.6F));
    if (state.in_distress) show_flares(emit, sprites, lantern);
    for (const Vessel& vessel : poses.vessels()) {
      if (vessel.ship.working != static_cast<SiteId>(site)) continue;
      if (is_neutral(vessel.ship.owner.team)) {
        const glm::vec3 eye = vessel.place(vessel.model.emitter);
        const glm::vec3 prey =
            town.lighthouse.foot + in_world(track(on_chart(lantern), on_chart(eye)) * 18, 8);
        show_tractor(emit, sprites, prey, eye, vessel.finish.team_colour);
        add_debris(frame, prey, eye);
      } else if (state.in_distress) {
        add_lifeboats(emit, town, vessel);
      }
    }
  }
}

}  // namespace ironwake::client::render
