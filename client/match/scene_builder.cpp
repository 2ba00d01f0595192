#include "client/match/scene_builder.hpp"

#include "client/match/camera.hpp"
#include "client/match/interpolate.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake::client {
namespace {

/// Dead reckoning and prediction are both corrected in small jumps, which fade over this long.
constexpr float smoothing_s = 0.16F;

/// A larger jump is a ship that has been placed anew.
constexpr float longest_glide_m = 60;
constexpr float dive_s = 1.6F;
constexpr float leap_s = 0.8F;

/// A ship that vanishes with its drive this far spooled has warped, and not slipped into the fog.
constexpr float spooled = 0.8F;

/// Carries on the picture of an absent ship that is leaping into warp. Returns whether any of it is left.
bool leap(SceneShip& ship, float elapsed_s) {
  if (ship.spool < spooled || ship.sinking > 0) return false;
  ship.warp = approach(ship.warp, 1, elapsed_s / leap_s);
  ship.motion = carried_on(ship.motion, elapsed_s);
  ship.beam_target.reset();
  return ship.warp < 1;
}

/// How far the moment shown lies past the current view: in seconds, and as a share of the way to the next.
struct Between {
  float elapsed_s = 0;
  float share = 0;
};

Between between_views(const SnapshotBuffer& snapshots) {
  const auto past = static_cast<float>(snapshots.tick() - snapshots.current().tick);
  const View* next = snapshots.upcoming();
  return {past * tick_s,
          next != nullptr ? past / static_cast<float>(next->tick - snapshots.current().tick) : 0};
}

Motion motion_of(const Contact& contact, const SnapshotBuffer& snapshots) {
  const Between at = between_views(snapshots);
  if (const View* next = snapshots.upcoming()) {
    const Contact& later = (*next)[contact.id];
    if (later.presence != Presence::absent && within(later.position(), contact.position(), longest_glide_m)) {
      return mix(contact.motion, later.motion, at.share);
    }
  }
  return carried_on(contact.motion, at.elapsed_s);
}

/// Moves as the truth moves and closes the rest of the gap gradually, so smoothing adds no lag.
Motion smoothed(const Motion& shown, const Motion& truth, float elapsed_s) {
  if (!within(shown.position, truth.position, longest_glide_m)) return truth;
  const Motion carried =
      carried_on({shown.position, shown.heading, truth.speed_mps, truth.turn_rps}, elapsed_s);
  return mix(carried, truth, easing(elapsed_s, smoothing_s));
}

/// The nearest enemy of a shot that `suits`.
template <class Suits>
std::optional<UnitId> nearest_enemy(const Shot& shot, const View& view, Suits suits) {
  const Contact* nearest = nullptr;
  const auto gap = [&](const Contact& ship) { return distance(ship.position(), shot.motion.position); };
  for (const Contact& ship : view.units) {
    if (ship.presence == Presence::absent || ship.owner.team == shot.team || !suits(ship, gap(ship)))
      continue;
    if (nearest == nullptr || gap(ship) < gap(*nearest)) nearest = &ship;
  }
  return nearest != nullptr ? std::optional(nearest->id) : std::nullopt;
}

Effect end_of(const Shot& shot, const View& view, const Rules& rules) {
  Effect effect{EffectKind::splashed, in_world(shot.motion.position, shot.height_m), shot.motion.heading,
                shot.weapon};
  if (shot.fate == Fate::hit_land) {
    effect.kind = EffectKind::hit_land;
  } else if (shot.fate == Fate::hit_ship) {
    effect.kind = EffectKind::hit_ship;
    effect.ship = nearest_enemy(shot, view, [&](const Contact& ship, float gap_m) {
      return gap_m < rules[ship.ship_class].length_m;
    });
  } else if (shot.fate == Fate::shot_down) {
    effect.kind = EffectKind::shot_down;
    effect.ship = nearest_enemy(shot, view, [&](const Contact& ship, float gap_m) {
      const ShipClass& type = rules[ship.ship_class];
      return std::ranges::any_of(type.batteries, [&](const Battery& battery) {
        const Weapon& weapon = rules[battery.weapon];
        return weapon.traits().support == Support::intercept && gap_m < weapon.range_m + type.length_m;
      });
    });
  }
  return effect;
}

}  // namespace

SceneBuilder::SceneBuilder(const MatchInfo& match_info)
    : rules_(match_info.rules),
      map_(match_info.map),
      team_size_(match_info.team_size),
      team_(match_info.seat ? team_of(*match_info.seat) : match_info.side),
      shown_(match_info.layout().size()) {}

void SceneBuilder::compose(SnapshotBuffer& snapshots, const Prediction* helm, float elapsed_s, Scene& scene) {
  scene.effects.clear();
  if (snapshots.empty()) return;
  if (noted_.units.empty()) {
    std::vector<Effect> before_joining;
    noted_.units = snapshots.current().units;
    note_shots(snapshots.current(), before_joining);
  }
  while (snapshots.next_view()) {
    note_ships(snapshots.current(), scene.effects);
    note_shots(snapshots.current(), scene.effects);
  }
  for (LostContact& mark : lost_) mark.age_s += elapsed_s;
  std::erase_if(lost_, [](const LostContact& mark) { return mark.age_s >= lost_mark_s; });

  place_ships(snapshots, helm, elapsed_s, scene);
  place_sites(snapshots.current(), scene);
  place_shots(snapshots, scene);
  scene.fogged = team_.has_value();
}

void SceneBuilder::forget(UnitId ship) {
  std::erase_if(lost_, [&](const LostContact& mark) { return mark.last_seen.id == ship; });
}

void SceneBuilder::note_ships(const View& view, std::vector<Effect>& effects) {
  for (const Contact& ship : view.units) {
    const Contact& before = noted_[ship.id];
    if (ship.presence == before.presence) continue;
    forget(ship.id);
    if (!before.afloat()) continue;
    if (ship.presence == Presence::sinking) {
      effects.push_back({EffectKind::destroyed, in_world(ship.position()), ship.motion.heading, {}, ship.id});
    } else if (team_ && team_ != before.owner.team && !before.spooling) {
      lost_.push_back({before});
    }
  }
  noted_.units = view.units;
}

void SceneBuilder::note_shots(const View& view, std::vector<Effect>& effects) {
  noted_.shots.resize(view.shots.size());
  shots_.resize(view.shots.size());
  for (std::size_t id = 0; id < view.shots.size(); ++id) {
    const Shot& shot = view.shots[id];
    const Shot& before = noted_.shots[id];
    if (shot.fate == Fate::gone) continue;
    const bool live = shot.fate == Fate::live;
    const bool is_new = shot.serial != before.serial || (live && before.fate != Fate::live);
    if (is_new) {
      shots_[id] = {++shots_seen_, view.tick};
      if (const std::optional<Effect> firing = firing_of(shot, view)) effects.push_back(*firing);
    }
    if (!live && (is_new || before.fate == Fate::live)) effects.push_back(end_of(shot, view, *rules_));
  }
  noted_.shots = view.shots;
}

std::optional<Effect> SceneBuilder::firing_of(const Shot& shot, const View& view) const {
  if (!shot.shooter) return std::nullopt;
  const Contact& shooter = view[*shot.shooter];
  const std::optional<SceneShip>& shown = shown_[index(shooter.id)];
  // A shot that comes back into sight far from its ship was fired long ago.
  const float near_m = (*rules_)[shooter.ship_class].length_m + shot.motion.speed_mps * seconds(3);
  if (!shown || !within(shot.motion.position, shooter.position(), near_m)) return std::nullopt;
  // A predicted ship is drawn ahead of its place in the view, and the flash belongs on it.
  const Vec2 muzzle = shot.motion.position + shown->motion.position - shooter.position();
  return Effect{EffectKind::fired, in_world(muzzle, shot.height_m), shot.motion.heading, shot.weapon,
                shooter.id};
}

void SceneBuilder::place_ships(const SnapshotBuffer& snapshots, const Prediction* helm, float elapsed_s,
                               Scene& scene) {
  scene.ships.clear();
  scene.lookouts.clear();
  for (const Contact& contact : snapshots.current().units) {
    std::optional<SceneShip>& shown = shown_[index(contact.id)];
    if (shown && (contact.presence == Presence::absent || contact.presence == Presence::arriving) &&
        leap(*shown, elapsed_s)) {
      scene.ships.push_back(*shown);
      continue;
    }
    if (contact.presence == Presence::absent) {
      shown.reset();
      continue;
    }
    const bool predicted = helm != nullptr && helm->ship() == contact.id;
    const Motion truth = predicted ? helm->motion() : motion_of(contact, snapshots);
    if (!shown || shown->ship_class != contact.ship_class || (shown->sinking > 0 && contact.afloat())) {
      shown = SceneShip{contact.id, contact.ship_class, truth, 1, contact.dived() ? 1.0F : 0.0F};
    } else {
      shown->motion = smoothed(shown->motion, truth, elapsed_s);
    }
    animate(*shown, contact, predicted ? bearing(helm->helm().point - truth.position) : contact.aim,
            elapsed_s);
    scene.ships.push_back(*shown);
    if (team_ == contact.owner.team && contact.afloat()) {
      scene.lookouts.push_back({shown->motion.position, (*rules_)[contact.ship_class].sight_m});
    }
  }
}

void SceneBuilder::animate(SceneShip& ship, const Contact& contact, std::optional<Angle> aim,
                           float elapsed_s) const {
  ship.health = std::clamp(contact.hull / full_hull(*rules_, contact.ship_class, team_size_), 0.0F, 1.0F);
  ship.depth = approach(ship.depth, contact.dived() ? 1 : 0, elapsed_s / dive_s);
  ship.owner = contact.owner;
  ship.fixed = (*rules_)[contact.ship_class].fixed;
  ship.shielded = contact.shielded;
  ship.beam_target = contact.beam_target;
  ship.working = contact.working;
  ship.arriving = contact.presence == Presence::arriving;
  ship.warp = ship.arriving ? 1 : approach(ship.warp, 0, elapsed_s / leap_s);
  const float spool_s = seconds(std::max(1, rules_->warp.spool_ticks));
  ship.spool = contact.spooling ? approach(ship.spool, 1, elapsed_s / spool_s) : 0;
  if (contact.presence == Presence::sinking) {
    ship.sinking = approach(ship.sinking, 1, elapsed_s / seconds(sinking_ticks));
    return;
  }
  const auto& batteries = (*rules_)[contact.ship_class].batteries;
  for (std::size_t slot = 0; slot < batteries.size(); ++slot) {
    const Battery& battery = batteries[slot];
    for (std::size_t mount = 0; mount < battery.mounts.size(); ++mount) {
      float& train_rad = ship.train_rad[slot][mount];
      train_rad =
          train(train_rad, ship.motion, battery.mounts[mount], (*rules_)[battery.weapon], aim, elapsed_s);
    }
  }
}

void SceneBuilder::place_sites(const View& view, Scene& scene) const {
  scene.sites.clear();
  for (std::size_t id = 0; id < view.sites.size(); ++id) {
    const Site& site = view.sites[id];
    scene.sites.push_back({site.owner, site.in_distress, site.razed});
    if (team_ && site.owner == team_)
      scene.lookouts.push_back({map_->settlements()[id], rules_->settlement.sight_m});
  }
}

void SceneBuilder::place_shots(const SnapshotBuffer& snapshots, Scene& scene) const {
  scene.shots.clear();
  const View& view = snapshots.current();
  const View* next = snapshots.upcoming();
  const Between at = between_views(snapshots);
  for (std::size_t id = 0; id < std::min(view.shots.size(), shots_.size()); ++id) {
    const Shot& shot = view.shots[id];
    if (shot.fate != Fate::live) continue;
    glm::vec3 speed = in_world(velocity(shot.motion), shot.climb_mps);
    const glm::vec3 start = in_world(shot.motion.position, shot.height_m);
    if (next != nullptr && id < next->shots.size()) {
      const Shot& later = next->shots[id];
      if (later.fate != Fate::gone && later.serial == shot.serial) {
        speed = (in_world(later.motion.position, later.height_m) - start) / seconds(next->tick - view.tick);
      }
    }
    scene.shots.push_back({shots_[id].key, shot.weapon, shot.team, start + speed * at.elapsed_s, speed,
                           seconds(view.tick - shots_[id].first_seen) + at.elapsed_s,
                           std::max(0.0F, seconds(shot.ends - view.tick) - at.elapsed_s)});
  }
}

}  // namespace ironwake::client
