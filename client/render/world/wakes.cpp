#include "client/render/world/wakes.hpp"

namespace ironwake::client::render {
namespace {

constexpr float mark_interval_s = 0.3F;
constexpr float wake_life_s = 6.5F;
constexpr float track_life_s = 3.2F;

/// A maker that moves further than this between frames has been put somewhere else.
constexpr float longest_stride_m = 45;
constexpr float half_wake_mps = 11;
constexpr std::uint64_t first_shot_key = std::uint64_t{1} << 32U;

float presence(const SceneShip& ship) {
  return (1 - ship.depth) * ramp(0.8F, 0.3F, ship.sinking) * ramp(0.6F, 0.2F, ship.warp);
}
float pace(const SceneShip& ship) {
  return std::min(
      1.15F, 1.55F * std::abs(ship.motion.speed_mps) / (std::abs(ship.motion.speed_mps) + half_wake_mps));
}

}  // namespace

void Wakes::extend(std::uint64_t key, const Mark& mark, float life_s, float arms) {
  Trail& trail = trails_[key];
  trail.life_s = life_s;
  trail.arms = arms;
  std::deque<Mark>& marks = trail.marks;
  if (!marks.empty() && !within(marks.back().at, mark.at, longest_stride_m)) marks.clear();
  if (marks.size() >= 2 && marks.back().time_s - marks[marks.size() - 2].time_s < mark_interval_s)
    marks.pop_back();
  marks.push_back(mark);
  // A trail starts from nothing, so that it has no square end.
  if (marks.size() == 1) marks.front().strength = 0;
}

void Wakes::follow(const Frame& frame, std::span<const Vessel> vessels) {
  const double now_s = frame.scene.time_s;
  for (const Vessel& vessel : vessels) {
    const SceneShip& ship = vessel.ship;
    if (ship.fixed) continue;
    const Vec2 ahead = direction(ship.motion.heading);
    const float strength = pace(ship) * mix(0.12F, 1, presence(ship)) * (1 - ship.sinking);
    // A wake that spread faster than its ship turns about it would fold over itself.
    const float spread_mps =
        0.16F * std::abs(ship.motion.speed_mps) / (1 + 1.5F * std::abs(ship.motion.turn_rps));
    extend(index(ship.id),
           {ship.motion.position - ahead * (0.36F * vessel.kind.length_m), starboard(ahead), now_s,
            0.72F * vessel.kind.beam_m, spread_mps, strength},
           wake_life_s, 1);
  }
  for (const SceneShot& shot : frame.scene.shots) {
    if (style_of(frame.rules[shot.weapon]).trail != TrailStyle::wake) continue;
    const Vec2 ahead = unit(on_chart(shot.velocity));
    extend(first_shot_key + shot.key,
           {on_chart(shot.position) - ahead * 5, starboard(ahead), now_s, 2.2F, 1.1F, 1.3F}, track_life_s, 0);
  }
  for (auto& [key, trail] : trails_) {
    while (trail.marks.size() > 1 && now_s - trail.marks[1].time_s > trail.life_s) trail.marks.pop_front();
  }
  std::erase_if(trails_, [&](const auto& entry) {
    return now_s - entry.second.marks.back().time_s > entry.second.life_s;
  });
}

void Wakes::add_wake(const Frame& frame, const Trail& trail) {
  constexpr float faintest = 0.04F;
  const auto age_s = [&](const Mark& mark) { return static_cast<float>(frame.scene.time_s - mark.time_s); };
  const auto half_width_m = [&](const Mark& mark) {
    return mark.half_width_m + mark.spread_mps * age_s(mark);
  };
  const auto add_corner = [&](const Mark& mark, float side) {
    const Vec2 at = mark.at + mark.aside * (side * half_width_m(mark));
    const float left = saturate(1 - age_s(mark) / trail.life_s);
    const float track = mix(1, 0.72F * mark.half_width_m / half_width_m(mark) + 0.16F, trail.arms);
    wake_vertices_.push_back({{at.x, at.y}, {side, mark.strength * left, 1 / track, trail.arms}});
  };
  for (std::size_t at = 0; at + 1 < trail.marks.size(); ++at) {
    const Mark& older = trail.marks[at];
    const Mark& newer = trail.marks[at + 1];
    if (std::max(older.strength, newer.strength) < faintest) continue;
    if (!frame.lens.sees(in_world(older.at), half_width_m(older) + distance(older.at, newer.at))) continue;
    add_corner(older, -1);
    add_corner(older, 1);
    add_corner(newer, 1);
    add_corner(newer, -1);
  }
}

void Wakes::add_ripple(const Vessel& vessel) {
  const SceneShip& ship = vessel.ship;
  if (presence(ship) <= 0) return;
  const Vec2 ahead = direction(ship.motion.heading);
  const Vec2 half{vessel.kind.length_m / 2, vessel.kind.beam_m / 2};
  const float reach_m = 7 + 0.1F * vessel.kind.length_m;
  const Vec2 cast = on_chart(to_sun) * (-std::min(0.5F * reach_m, 0.42F * vessel.model.high.y) / to_sun.y);
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
    const Vec2 local{corner.x * (half.x + reach_m), corner.y * (half.y + reach_m)};
    const Vec2 at = ship.motion.position + ahead * local.x + starboard(ahead) * local.y;
    ripple_vertices_.push_back(
        {{at.x, at.y},
         {local.x, local.y, presence(ship), ship.motion.speed_mps > 0 ? pace(ship) : 0},
         {half.x, half.y, 1 / reach_m, ship.fixed ? 0 : 1},
         {dot(cast, ahead), cross(ahead, cast), static_cast<float>(ship.id) * 0.37F, 0}});
  }
}

void Wakes::draw(const Frame& frame, std::span<const Vessel> vessels) {
  wake_vertices_.clear();
  ripple_vertices_.clear();
  for (const auto& [key, trail] : trails_) add_wake(frame, trail);
  for (const Vessel& vessel : vessels) {
    if (frame.lens.sees(vessel.centre(), 1.5F * vessel.radius_m())) add_ripple(vessel);
  }
  begin(Pass::overlay);
  wake_program_.use();
  wake_geometry_.stream_quads(wake_vertices_);
  ripple_program_.use();
  ripple_geometry_.stream_quads(ripple_vertices_);
}

}  // namespace ironwake::client::render
