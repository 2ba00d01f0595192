#include "server/sim/pilot.hpp"

#include "server/sim/manoeuvre.hpp"

namespace ironwake {
namespace {

/// A ship is held up until it has made this much ground.
constexpr float making_way_m = 12;

/// A goal that moves no more than this at a time is being chased.
constexpr float chasing_m = 100;

/// The longer that it is held up, the more it does about it: it uses its thrusters, then stops giving way.
constexpr Tick thrusting_ticks = ticks(4);
constexpr Tick insisting_ticks = ticks(5);
constexpr float thrust_mps = 2.5F;
constexpr float creeping_mps = 4;

/// One that has not moved at all in this long is pinned, and backs off.
constexpr Tick pinned_ticks = ticks(3);
constexpr float pinned_m = 3;

/// How far ahead, in time, a ship looks for others.
constexpr float foresight_s = 6;

/// The way that a ship would like to go.
struct Course {
  Vec2 wish;
  float speed_mps = 0;
};

void show_route(Ship& ship) {
  Passage& passage = ship.passage;
  ship.status.route.clear();
  passage.beyond_m = 0;
  for (std::size_t at = passage.route.size(); at-- > 0;) {
    if (!ship.status.route.full()) ship.status.route.push_back(passage.route[at]);
    if (at > 0) passage.beyond_m += distance(passage.route[at], passage.route[at - 1]);
  }
}

void drop_route(Ship& ship) {
  ship.passage.route.clear();
  ship.status.route.clear();
}

void plan(World& world, Ship& ship, Vec2 goal) {
  Passage& passage = ship.passage;
  world.navigator.plan(ship.position(), world.waters->nearest_fairway(goal), passage.route);
  std::ranges::reverse(passage.route);
  show_route(ship);
  passage.asked = goal;
  passage.planned = world.tick;
}

/// A new route from beside a narrow gap may go far round, so the way back to the old one may be better.
void regain_route(World& world, Ship& ship, Vec2 goal) {
  constexpr float detour_m = 100;
  Passage& passage = ship.passage;
  std::vector<Vec2> way_back = passage.route;
  const float back_m = distance(ship.position(), passage.on_route) +
                       distance(passage.on_route, way_back.back()) + passage.beyond_m;
  const bool is_open = world.waters->plain_sailing(ship.position(), passage.on_route, 0) &&
                       world.waters->plain_sailing(passage.on_route, way_back.back(), 0);
  way_back.push_back(passage.on_route);
  plan(world, ship, goal);
  if (!is_open || distance_to_go_m(ship) < back_m + detour_m) return;
  passage.route = std::move(way_back);
  show_route(ship);
}

/// Plans again when the goal has moved, or when the ship has been carried to where land hides its next
/// waypoint.
void keep_route(World& world, Ship& ship, Vec2 goal, bool stop_there) {
  Passage& passage = ship.passage;
  if (passage.route.empty() || ship.task.given == world.tick) {
    if (passage.route.empty() || goal != passage.asked) plan(world, ship, goal);
    return;
  }
  constexpr Tick checking_ticks = 24;
  const float drift_m = stop_there ? 0 : std::max(20.0F, 0.1F * distance_to_go_m(ship));
  if (!within(goal, passage.asked, drift_m)) return plan(world, ship, goal);
  // A manoeuvre was chosen for the route as it stood, so that is left alone until it ends.
  const Tick busy_until = passage.manoeuvre.until;
  if (busy_until > 0 ? world.tick < busy_until : !takes_turn(world, ship, checking_ticks)) return;
  if (!world.waters->plain_sailing(ship.position(), passage.route.back(), 0))
    return regain_route(world, ship, goal);
  passage.on_route = ship.position();
  while (passage.route.size() > 1 &&
         world.waters->plain_sailing(ship.position(), passage.route[passage.route.size() - 2],
                                     1.5F * fairway_clearance_m)) {
    passage.route.pop_back();
    show_route(ship);
  }
}

/// Steers at a point that slides round each corner ahead of the ship, which makes its track an arc.
Course along_route(const World& world, Ship& ship, float speed_mps, bool stop_there) {
  std::vector<Vec2>& route = ship.passage.route;
  const Motion& motion = ship.contact.motion;
  const ShipClass& design = *ship.design;
  const float lead_m = 20 + 0.6F * std::abs(motion.speed_mps) / design.turn_rps;
  const Vec2 ahead = direction(motion.heading);
  while (route.size() > 1) {
    const Vec2 after = route[route.size() - 2];
    const bool past = dot(motion.position - route.back(), after - route.back()) > 0 ||
                      dot(route.back() - motion.position, ahead) < 0;
    if (!within(motion.position, route.back(), past ? design.length_m + 2 * lead_m : lead_m)) break;
    const float margin_m =
        std::min(design.beam_m / 2 + cell_m, world.sea().shore_m(motion.position) - cell_m);
    if (within(motion.position, route.back(), fairway_cell_m)) {
      // Just short of a waypoint, land may still hide the next.
      if (!within(motion.position, route.back(), cell_m / 2) &&
          !world.sea().open_water(motion.position, after))
        return {track(motion.position, route.back()), std::min(speed_mps, creeping_mps)};
    } else if (!world.waters->plain_sailing(motion.position, after, std::max(0.0F, margin_m))) {
      break;
    }
    route.pop_back();
    show_route(ship);
  }

  Vec2 mark = route.back();
  const float to_mark_m = distance(motion.position, mark);
  if (route.size() > 1) {
    const Vec2 next_leg = route[route.size() - 2] - mark;
    // The fastest that the corner can be taken, and so the fastest from which there is room to slow for it.
    const float straightness = (1 + dot(track(motion.position, mark), unit(next_leg))) / 2;
    const float corner_mps = design.speed_mps * std::max(0.3F, square(straightness));
    speed_mps = std::min(speed_mps, std::sqrt(square(corner_mps) + 2 * design.acceleration_mps2 * to_mark_m));
    mark += unit(next_leg) * std::clamp(lead_m - to_mark_m, 0.0F, length(next_leg));
  }
  if (stop_there)
    speed_mps = std::min(speed_mps, std::sqrt(1.6F * design.acceleration_mps2 * distance_to_go_m(ship)));

  const Vec2 wish = track(motion.position, mark);
  if (route.size() > 1) return {wish, speed_mps};
  // A goal inside the turning circle would be circled for ever, so the ship slows until the circle fits.
  const float off = dot(ahead, wish) < 0 ? 1 : std::max(0.05F, std::abs(cross(ahead, wish)));
  return {wish, std::min(speed_mps, std::max(creeping_mps, 0.45F * design.turn_rps * to_mark_m / off))};
}

/// Something to keep clear of, shaped like a hull.
struct Hazard {
  Motion motion;
  float length_m = 0;
  float beam_m = 0;
};

/// How hard to turn to starboard, from -1 to 1, so as not to meet a hazard. A ship turns to starboard unless
/// the hazard already lies well to that side, and holds back behind one that is going its way.
float avoid(const Ship& ship, const Hazard& hazard, Course& course) {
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
void give_way(const World& world, const Ship& ship, Course& course) {
  const bool insists = held_up_ticks(world, ship) > insisting_ticks;
  float to_starboard = 0;
  for (const ShipId id : ship.neighbours) {
    const Ship& other = world[id];
    if (!knows(ship.team, other) || (!is_base(id) && (insists || other.contact.dived != ship.contact.dived)))
      continue;
    to_starboard += avoid(ship, {other.contact.motion, other.design->length_m, other.design->beam_m}, course);
  }
  for (const Patch& mine : world.mines_found[index(ship.team)]) {
    if (ship.contact.dived || insists) break;
    const float across_m = 2 * mine.radius_m + ship.design->length_m / 2;
    to_starboard += avoid(ship, {{mine.position}, across_m, across_m}, course);
  }
  course.wish = unit(course.wish + starboard(course.wish) * std::clamp(to_starboard, -0.9F, 0.9F));
}

/// Evades the shore that lies ahead.
void keep_off_land(const World& world, const Ship& ship, Course& course) {
  const Sea& sea = world.sea();
  const Motion& motion = ship.contact.motion;
  const float margin_m = ship.design->beam_m / 2 + 12;
  const float ahead_m = ship.design->length_m / 2 + std::max(0.0F, motion.speed_mps) * 1.6F;
  if (sea.has_room(motion.position, ahead_m + margin_m)) return;
  const Vec2 feeler = unit(direction(motion.heading) + course.wish) * ahead_m;
  for (const float share : {0.5F, 1.0F}) {
    const Vec2 probe = motion.position + feeler * share;
    const float danger = 1 - sea.clearance_m(probe) / margin_m;
    if (danger <= 0) continue;
    // Only the part across the course is used: the rest would turn the ship back from the mouth of a strait.
    const Vec2 abeam = starboard(course.wish);
    course.wish = unit(course.wish + abeam * (dot(sea.seaward(probe), abeam) * std::min(danger, 1.5F)));
    if (danger > 1) {
      course.speed_mps = std::min(course.speed_mps, ship.design->speed_mps * share / 2);
      return;
    }
  }
}

float rudder_for(const Ship& ship, Angle error) {
  // Allowing for the swing that is under way stops the ship from weaving about its course.
  constexpr float swing_s = 0.35F;
  constexpr float settling_s = 0.5F;
  const float wanted_rps = (error.radians() - ship.contact.motion.turn_rps * swing_s) / settling_s;
  return std::clamp(wanted_rps / ship.design->turn_rps, -1.0F, 1.0F);
}

/// Notices a ship that is not moving although it means to, and has it go the other way for a moment.
bool is_backing_off(const World& world, Ship& ship) {
  Passage& passage = ship.passage;
  if (world.tick < passage.backing_until) return true;
  if (passage.anchored < passage.backing_until || std::abs(ship.controls.throttle) < 0.3F ||
      !within(ship.position(), passage.anchor, pinned_m)) {
    passage.anchor = ship.position();
    passage.anchored = world.tick;
  }
  if (world.tick - passage.anchored < pinned_ticks) return false;
  passage.backing_until = world.tick + ticks(ship.random.between(2, 3.5F));
  return true;
}

/// Whether the ship can come round in a wide turn without meeting land or another ship.
bool has_sea_room(const World& world, const Ship& ship, Angle error) {
  const Motion& motion = ship.contact.motion;
  const float radius_m = std::max(0.0F, motion.speed_mps) / ship.design->turn_rps;
  const Vec2 centre =
      motion.position + starboard(direction(motion.heading)) * std::copysign(radius_m, error.radians());
  const float swept_m = radius_m + ship.design->length_m / 4;
  const auto is_in_the_way = [&](ShipId id) {
    const Ship& other = world[id];
    return knows(ship.team, other) && within(other.position(), centre, swept_m + other.design->length_m / 2);
  };
  return world.sea().clearance_m(centre) > swept_m + ship.design->beam_m &&
         std::ranges::none_of(ship.neighbours, is_in_the_way);
}

bool has_room_to_swing(const Sea& sea, const Ship& ship) {
  const float room_m = ship.design->length_m / 2 + 2;
  return sea.clearance_m(ship.position()) > room_m ||
         sea.clearance_m(ship.position() + sea.seaward(ship.position()) *
                                               (room_m - sea.clearance_m(ship.position()) + 4)) > room_m;
}

/// In open water a ship turns in an arc. In close quarters it turns short: astern while the way is behind it
/// and ahead once it has come round, so that it never loses ground.
Controls controls_for(const World& world, const Ship& ship, Course course) {
  constexpr float easy_turn_rad = radians(40);
  const Motion& motion = ship.contact.motion;
  const Angle error = bearing(course.wish) - motion.heading;
  const float top_mps = top_speed_mps(*ship.design, ship.contact.dived);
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
  const bool stern_first = off_rad > pi / 2 && !has_room_to_swing(world.sea(), ship);
  const float along = std::clamp((pi / 2 - off_rad) / (pi / 2 - easy_turn_rad), -1.0F, 1.0F);
  const float rudder = rudder_for(ship, stern_first ? error + half_turn : error);
  // With the way well behind, either way round will do, so the bow is swung away from land.
  const Vec2 swing = starboard(direction(motion.heading)) * std::copysign(ship.design->length_m / 2, rudder);
  const bool other_way = !stern_first && off_rad > radians(125) &&
                         world.sea().clearance_m(motion.position + swing) < cell_m &&
                         world.sea().clearance_m(motion.position - swing) > 3 * cell_m;
  return {along * (along < 0 ? std::min(1.0F, 2 * throttle) : throttle), other_way ? -rudder : rudder};
}

/// Whether land is holding a ship up. That is plain sooner when its hull touches.
bool is_hampered(const World& world, const Ship& ship) {
  constexpr Tick touching_ticks = ticks(3);
  constexpr Tick inshore_ticks = ticks(7);
  const Sea& sea = world.sea();
  const Tick held = held_up_ticks(world, ship);
  if (held < touching_ticks || sea.clearance_m(ship.position()) > ship.design->length_m / 2 + fairway_cell_m)
    return false;
  if (held > inshore_ticks || ship.passage.manoeuvre.until > 0) return true;
  const Segment line = keel(ship.contact.motion, *ship.design);
  return std::ranges::any_of(std::array{0.0F, 0.25F, 0.5F, 0.75F, 1.0F}, [&](float share) {
    return sea.clearance_m(mix(line.from, line.to, share)) < ship.design->beam_m / 2 + cell_m / 2;
  });
}

void set_controls(const World& world, Ship& ship, Course course) {
  const float need = static_cast<float>(held_up_ticks(world, ship)) / thrusting_ticks;
  ship.thrust = need > 1 ? course.wish * (thrust_mps * std::min(need, 3.0F)) : Vec2{};
  give_way(world, ship, course);
  // A route is clear of land already. Shying from the shore as well would only confuse a ship that is turning
  // short or is wedged.
  const bool turning_short =
      !ship.passage.route.empty() && dot(course.wish, direction(ship.contact.motion.heading)) < 0;
  if (!turning_short && held_up_ticks(world, ship) <= insisting_ticks) keep_off_land(world, ship, course);
  ship.controls = controls_for(world, ship, course);
  if (is_backing_off(world, ship)) ship.controls.throttle = ship.controls.throttle < 0 ? 1 : -1;
}

/// Whether a ship at rest lies on the goal, or between it and this one as the edge of a crowd does.
bool is_crowded_out(const World& world, const Ship& ship, float to_go_m) {
  constexpr float crowd_m = 220;
  if (to_go_m > crowd_m) return false;
  const Vec2 goal = ship.passage.route.front();
  return std::ranges::any_of(ship.neighbours, [&](ShipId id) {
    const Ship& other = world[id];
    if (!knows(ship.team, other) || !other.passage.route.empty() ||
        std::abs(other.contact.motion.speed_mps) > 3)
      return false;
    if (!within(other.position(), goal, distance(ship.position(), goal))) return false;
    const Segment its_keel = keel(other.contact.motion, *other.design);
    const float beams_m = (ship.design->beam_m + other.design->beam_m) / 2;
    const Segment link = shortest_link(keel(ship.contact.motion, *ship.design), its_keel);
    const bool on_goal = within(nearest_point(its_keel, goal), goal, beams_m + ship.design->length_m / 4);
    return (on_goal || held_up_ticks(world, ship) > ticks(3)) && within(link.from, link.to, beams_m + 25);
  });
}

}  // namespace

bool make_for(World& world, Ship& ship, Vec2 goal, float speed_mps, bool stop_there) {
  Passage& passage = ship.passage;
  if (passage.route.empty()) passage.made_way = world.tick;
  const float made_m =
      passage.route.empty() ? 0 : std::max(0.0F, passage.best_to_go_m - distance_to_go_m(ship));
  const std::optional<Vec2> old_end =
      passage.route.empty() ? std::nullopt : std::optional(passage.route.front());
  keep_route(world, ship, goal, stop_there);
  const float to_go_m = distance_to_go_m(ship);
  const float near_enough_m = stop_there ? 6 + ship.design->length_m / 6 : 30 + ship.design->length_m / 4;
  if (to_go_m <= near_enough_m || is_crowded_out(world, ship, to_go_m)) {
    heave_to(world, ship);
    return true;
  }
  const bool new_goal = !old_end || !within(*old_end, passage.route.front(), chasing_m);
  if (new_goal) passage.manoeuvre = {};
  const Course course = along_route(world, ship, speed_mps, stop_there);
  if (is_hampered(world, ship)) {
    work_clear(world, ship);
    show_route(ship);
  } else {
    passage.manoeuvre = {};
    set_controls(world, ship, course);
  }
  // A goal that is chased moves often, so the ground made towards the last one still counts.
  if (old_end != passage.route.front())
    passage.best_to_go_m = distance_to_go_m(ship) + (new_goal ? 0 : made_m);
  if (distance_to_go_m(ship) < passage.best_to_go_m - making_way_m) {
    passage.best_to_go_m = distance_to_go_m(ship);
    passage.made_way = world.tick;
  }
  return false;
}

void steer_by(World& world, Ship& ship, Vec2 wish, float speed_mps) {
  drop_route(ship);
  set_controls(world, ship, {wish, speed_mps});
}

void heave_to(const World& world, Ship& ship) {
  drop_route(ship);
  ship.controls = {};
  ship.thrust = {};
  ship.passage.anchored = world.tick;
  ship.passage.backing_until = 0;
}

Tick held_up_ticks(const World& world, const Ship& ship) {
  return ship.passage.route.empty() ? 0 : world.tick - ship.passage.made_way;
}

float distance_to_go_m(const Ship& ship) {
  return ship.passage.route.empty()
             ? 0
             : distance(ship.position(), ship.passage.route.back()) + ship.passage.beyond_m;
}

}  // namespace ironwake
