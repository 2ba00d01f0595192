#include "server/sim/steering.hpp"

#include "server/sim/route_following.hpp"

namespace ironwake::server {
namespace {

/// The longer that a ship is held up, the more it does about it: it uses its thrusters, then stops giving
/// way.
constexpr Tick thrusting_ticks = ticks(4);
constexpr Tick insisting_ticks = ticks(5);

/// One that has not moved at all in this long is pinned, and backs off.
constexpr Tick pinned_ticks = ticks(3);
constexpr float pinned_m = 3;

/// How far ahead, in time, a ship looks for others.
constexpr float foresight_s = 6;

/// Something to keep clear of, shaped like a hull.
struct Hazard {
  Motion motion;
  float length_m = 0;
  float beam_m = 0;
};

/// How hard to turn to starboard, from -1 to 1, so as not to meet a hazard. A ship turns to starboard unless
/// the hazard already lies well to that side, and holds back behind one that is going its way.
float avoid(const Unit& ship, const Hazard& hazard, Course& course) {
  const ShipClass& design = *ship.design;
  const Vec2 offset = hazard.motion.position - ship.position();
  if (dot(offset, course.wish) <= 0) return 0;
  const Vec2 own_way =
      course.wish * std::max(5.0F, std::min(course.speed_mps, ship.contact.motion.speed_mps + 4));
  const Vec2 its_heading = direction(hazard.motion.heading);
  const Vec2 its_way = its_heading * hazard.motion.speed_mps;
  const float closing_mps = distance(own_way, its_way);
  const Vec2 along = track(its_way, own_way);
  if (closing_mps < 1 || dot(offset, along) <= 0) return 0;

  const float keels_m = (design.length_m - design.beam_m) * std::abs(cross(along, course.wish)) +
                        (hazard.length_m - hazard.beam_m) * std::abs(cross(along, its_heading));
  const float berth_m = 10 + (design.beam_m + hazard.beam_m + keels_m) / 2;
  const float miss_m = cross(along, offset);
  const float gap_m = dot(offset, along) - (design.length_m + hazard.length_m) / 2;
  const float soon = 1 - std::max(0.0F, gap_m) / (closing_mps * foresight_s);
  if (std::abs(miss_m) >= berth_m || soon <= 0) return 0;

  const float urgency = soon * std::min(1.0F, 2 * (1 - std::abs(miss_m) / berth_m));
  const float its_pace_mps = dot(its_way, course.wish);
  if (its_pace_mps > 2 && gap_m < 15)
    course.speed_mps = std::min(course.speed_mps, mix(course.speed_mps, its_pace_mps + 2, urgency));
  return miss_m > berth_m * (its_pace_mps < -2 ? 0.5F : 0.1F) ? -urgency : urgency;
}

/// Evades the ships and the mines that the team knows of.
void give_way(const World& world, const Unit& ship, Course& course) {
  const bool insists = held_up_ticks(world, ship) > insisting_ticks;
  float to_starboard = 0;
  for (const UnitId id : ship.neighbours) {
    const Unit& other = world[id];
    if (!knows(ship.team, other) ||
        (!other.design->fixed && (insists || other.contact.layer != ship.contact.layer)))
      continue;
    to_starboard += avoid(ship, {other.contact.motion, other.design->length_m, other.design->beam_m}, course);
  }
  for (const Patch& mine : world.mines_found[index(ship.team)]) {
    if (ship.contact.dived() || insists) break;
    const float across_m = 2 * mine.radius_m + ship.design->length_m / 2;
    to_starboard += avoid(ship, {{mine.position}, across_m, across_m}, course);
  }
  course.wish = unit(course.wish + starboard(course.wish) * std::clamp(to_starboard, -0.9F, 0.9F));
}

/// Evades the shore that lies ahead.
void keep_off_land(const World& world, const Unit& ship, Course& course) {
  const Map& map = world.map();
  const Motion& motion = ship.contact.motion;
  const float margin_m = ship.design->beam_m / 2 + 12;
  const float ahead_m = ship.design->length_m / 2 + std::max(0.0F, motion.speed_mps) * 1.6F;
  if (map.has_room(motion.position, ahead_m + margin_m)) return;
  const Vec2 feeler = unit(direction(motion.heading) + course.wish) * ahead_m;
  for (const float share : {0.5F, 1.0F}) {
    const Vec2 probe = motion.position + feeler * share;
    const float danger = map.has_room(probe, margin_m) ? 0 : 1 - map.clearance_m(probe) / margin_m;
    if (danger <= 0) continue;
    // Only the part across the course is used: the rest would turn the ship back from the mouth of a strait.
    const Vec2 abeam = starboard(course.wish);
    course.wish = unit(course.wish + abeam * (dot(map.seaward(probe), abeam) * std::min(danger, 1.5F)));
    if (danger > 1) {
      course.speed_mps = std::min(course.speed_mps, ship.design->speed_mps * share / 2);
      return;
    }
  }
}

float rudder_for(const Unit& ship, Angle error) {
  // Allowing for the swing that is under way stops the ship from weaving about its course.
  constexpr float swing_s = 0.35F;
  constexpr float settling_s = 0.5F;
  const float wanted_rps = (error.radians() - ship.contact.motion.turn_rps * swing_s) / settling_s;
  return std::clamp(wanted_rps / ship.design->turn_rps, -1.0F, 1.0F);
}

/// Notices a ship that is not moving although it means to, and has it go the other way for a moment.
bool is_backing_off(const World& world, Unit& ship) {
  RouteState& route_state = ship.route_state;
  if (world.tick < route_state.backing_until) return true;
  if (route_state.anchored < route_state.backing_until || std::abs(ship.controls.throttle) < 0.3F ||
      !within(ship.position(), route_state.anchor, pinned_m)) {
    route_state.anchor = ship.position();
    route_state.anchored = world.tick;
  }
  if (world.tick - route_state.anchored < pinned_ticks) return false;
  route_state.backing_until = world.tick + ticks(ship.random.between(2, 3.5F));
  return true;
}

/// Whether the ship can come round in a wide turn without meeting land or another ship.
bool has_sea_room(const World& world, const Unit& ship, Angle error) {
  const Motion& motion = ship.contact.motion;
  const float radius_m = std::max(0.0F, motion.speed_mps) / ship.design->turn_rps;
  const Vec2 centre =
      motion.position + starboard(direction(motion.heading)) * std::copysign(radius_m, error.radians());
  const float swept_m = radius_m + ship.design->length_m / 4;
  const auto is_in_the_way = [&](UnitId id) {
    const Unit& other = world[id];
    return knows(ship.team, other) && within(other.position(), centre, swept_m + other.design->length_m / 2);
  };
  return world.map().clears(centre, swept_m + ship.design->beam_m) &&
         std::ranges::none_of(ship.neighbours, is_in_the_way);
}

bool has_room_to_swing(const Map& map, const Unit& ship) {
  const float room_m = ship.design->length_m / 2 + 2;
  return map.clears(ship.position(), room_m) ||
         map.clearance_m(ship.position() + map.seaward(ship.position()) *
                                               (room_m - map.clearance_m(ship.position()) + 4)) > room_m;
}

/// In open water a ship turns in an arc. In close quarters it turns short: astern while the way is behind it
/// and ahead once it has come round, so that it never loses ground.
Controls controls_for(const World& world, const Unit& ship, Course course) {
  constexpr float easy_turn_rad = radians(40);
  const Motion& motion = ship.contact.motion;
  const Angle error = bearing(course.wish) - motion.heading;
  const float top_mps = top_speed_mps(*ship.design, ship.contact.layer);
  const float throttle = std::min(1.0F, course.speed_mps / top_mps);
  const float off_rad = std::abs(error.radians());
  if (off_rad < easy_turn_rad) return {throttle, rudder_for(ship, error)};

  const bool under_way = motion.speed_mps > top_mps * 0.4F && held_up_ticks(world, ship) < insisting_ticks;
  // A ship that is slow to turn would be carried far the wrong way by going about in an arc.
  constexpr float nimble_rps = radians(20);
  const bool suits_arc = off_rad < pi / 2 || ship.design->turn_rps > nimble_rps;
  if (under_way && suits_arc && has_sea_room(world, ship, error))
    return {std::min(throttle, off_rad > pi / 2 ? 0.5F : 1), rudder_for(ship, error)};
  // In a channel that is too narrow to turn in, the way out is stern first.
  const bool stern_first = off_rad > pi / 2 && !has_room_to_swing(world.map(), ship);
  const float along = std::clamp((pi / 2 - off_rad) / (pi / 2 - easy_turn_rad), -1.0F, 1.0F);
  const float rudder = rudder_for(ship, stern_first ? error + half_turn : error);
  // With the way well behind, either way round will do, so the bow is swung away from land.
  const Vec2 swing = starboard(direction(motion.heading)) * std::copysign(ship.design->length_m / 2, rudder);
  const bool other_way = !stern_first && off_rad > radians(125) &&
                         world.map().clearance_m(motion.position + swing) < cell_m &&
                         world.map().clearance_m(motion.position - swing) > 3 * cell_m;
  return {along * (along < 0 ? std::min(1.0F, 2 * throttle) : throttle), other_way ? -rudder : rudder};
}

/// Thrusters nudge a ship at first. Once it is later than any turn would make it, they force a way.
float thrust_mps(Tick held) {
  constexpr float nudging_mps2 = 0.625F;
  constexpr float forcing_mps2 = 2.5F;
  constexpr Tick forcing_ticks = ticks(6);
  constexpr float most_mps = 20;
  if (held <= thrusting_ticks) return 0;
  return std::min(most_mps,
                  nudging_mps2 * seconds(held) + forcing_mps2 * seconds(std::max(0, held - forcing_ticks)));
}

}  // namespace

void set_controls(const World& world, Unit& ship, Course course) {
  ship.thrust = course.wish * thrust_mps(held_up_ticks(world, ship));
  give_way(world, ship, course);
  // A route is clear of land already. Shying from the shore as well would only confuse a ship that is turning
  // short or is wedged.
  const bool turning_short =
      !ship.route_state.route.empty() && dot(course.wish, direction(ship.contact.motion.heading)) < 0;
  if (!turning_short && held_up_ticks(world, ship) <= insisting_ticks) keep_off_land(world, ship, course);
  ship.controls = controls_for(world, ship, course);
  if (held_up_ticks(world, ship) < insisting_ticks && is_backing_off(world, ship))
    ship.controls.throttle = ship.controls.throttle < 0 ? 1 : -1;
}

}  // namespace ironwake::server
