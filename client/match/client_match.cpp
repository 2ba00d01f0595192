#include "client/match/client_match.hpp"

namespace ironwake::client {
namespace {

constexpr std::size_t most_news = 32;
constexpr float recap_s = 10;

template <class News>
void add(std::deque<Recent<News>>& list, const News& news) {
  list.push_back({news});
  if (list.size() > most_news) list.pop_front();
}

template <class News>
void age(std::deque<Recent<News>>& list, float elapsed_s) {
  for (Recent<News>& item : list) item.age_s += elapsed_s;
  while (!list.empty() && list.front().age_s > ClientMatch::news_s) list.pop_front();
}

}  // namespace

ClientMatch::ClientMatch(std::shared_ptr<const MatchInfo> orders)
    : match_info(std::move(orders)), scene_builder(*match_info) {
  roster.commanders.resize(seat_count(match_info->team_size));
}

void ClientMatch::receive(const Snapshot& snapshot, Time arrived) {
  const bool joining = !begun();
  if (seat() && !joining) {
    const Contact* base = find_base(snapshot.view, team_of(*seat()));
    if (base != nullptr && base->hull < latest.view[base->id].hull) base_hit = snapshot.view.tick;
  }
  latest = snapshot;
  snapshots.receive(snapshot.view, arrived);
  if (helm) helm->correct(snapshot);
  for (const std::size_t slot : slots_in(afloat())) last_class_[slot] = own(slot).ship_class;
  if (seat()) inbox.watch(*this);
  // A call for help is reported as it begins, which may have been before the player came.
  for (std::size_t id = 0; joining && id < latest.view.sites.size(); ++id) {
    if (latest.view.sites[id].in_distress)
      receive(Report{.news = News::distress, .site = static_cast<SiteId>(id)});
  }
}

void ClientMatch::receive(const Report& report) {
  if (seat() && begun()) inbox.receive(report, *this);
}

void ClientMatch::pause_for_reading(bool reading) {
  resuming_ = resuming_ && roster.paused;
  if (reading == paused_for_reading_ || (reading && (paused_by_player() || !roster.can_pause))) return;
  paused_for_reading_ = reading;
  resuming_ = !reading;
  requests.emplace_back(Pause{reading});
}

void ClientMatch::receive(const Sinking& sinking) {
  add(sinkings, sinking);
  scene_builder.forget(sinking.ship);
}

void ClientMatch::receive(const Recap& told) { add(recaps, told); }
void ClientMatch::receive(const Ping& ping) { add(pings, ping); }

void ClientMatch::advance(Time now) {
  const auto real_s = static_cast<float>(to_seconds(now - advanced_.value_or(now)));
  const float elapsed_s = roster.paused ? 0 : real_s;
  advanced_ = now;
  if (roster.paused) snapshots.forget_arrivals();
  snapshots.advance(now, elapsed_s);
  compose(elapsed_s);
}

void ClientMatch::cut(std::optional<Team> side) {
  // The renderer takes a gap in time as the sign to clear away smoke and wakes.
  constexpr double gap_s = 5;
  MatchInfo orders = *match_info;
  orders.side = side;
  match_info = std::make_shared<const MatchInfo>(std::move(orders));
  snapshots = {};
  scene_builder = SceneBuilder(*match_info);
  scene.time_s += gap_s;
  conversation = {};
  sinkings.clear();
  pings.clear();
}

void ClientMatch::compose(float elapsed_s) {
  scene.time_s += elapsed_s;
  scene_builder.compose(snapshots, helm ? &*helm : nullptr, elapsed_s, scene);

  age(sinkings, elapsed_s);
  age(pings, elapsed_s);
  if (recaps.empty()) return;
  recaps.front().age_s += elapsed_s;
  if (recaps.front().age_s > recap_s) recaps.pop_front();
}

ClassId ClientMatch::own_class(std::size_t slot) const {
  const ClassId next = latest.fleet[slot].next_class;
  return own(slot).afloat() || in_warp().has(slot) ? last_class_[slot].value_or(next) : next;
}

std::string ClientMatch::name_of(std::size_t slot) const {
  return rules()[own_class(slot)].name + " (" + std::to_string(slot + 1) + ")";
}

Slots ClientMatch::in_warp() const {
  Slots ships;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (latest.fleet[slot].warp.phase == WarpPhase::in_transit) ships.add(slot);
  }
  return ships;
}

Slots ClientMatch::afloat() const {
  Slots ships;
  if (!seat() || !begun()) return ships;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (own(slot).afloat()) ships.add(slot);
  }
  return ships;
}

const SceneShip* ClientMatch::shown(UnitId ship) const {
  const auto found = std::ranges::find(scene.ships, ship, &SceneShip::id);
  return found == scene.ships.end() || !is_present(*found) ? nullptr : &*found;
}

const SceneShip* ClientMatch::shown(std::size_t slot) const {
  return afloat().has(slot) ? shown(ship_of(*seat(), slot)) : nullptr;
}

const SceneShip* ClientMatch::quarry_at(Vec2 mark) const {
  // The mark moves in steps, and a little behind its ship.
  float nearest_m = 70;
  const SceneShip* quarry = nullptr;
  for (const SceneShip& ship : scene.ships) {
    const float gap_m = distance(ship.motion.position, mark);
    if (!is_neutral(ship.owner.team) || !is_present(ship) || gap_m >= nearest_m) continue;
    nearest_m = gap_m;
    quarry = &ship;
  }
  return quarry;
}

bool ClientMatch::is_full(std::size_t slot) const {
  return latest.fleet[slot].passengers >= std::max(1, rules()[own_class(slot)].passengers);
}

std::optional<Vec2> ClientMatch::finale() const {
  if (!outcome || outcome->ending != Ending::base || !outcome->winner) return std::nullopt;
  if (at_end_of_replay || latest.view.tick > outcome->ticks + sinking_ticks) return std::nullopt;
  return map().base(opponent(*outcome->winner));
}

std::string ClientMatch::name_of(Owner owner) const {
  if (owner.commander) return roster.commanders[index(*owner.commander)].name;
  if (is_neutral(owner.team)) return rules()[owner.team].name;
  return owner.team == Team::blue ? "Blue base" : "Red base";
}

std::optional<Vec2> ClientMatch::rally_point(std::size_t slot) const {
  const auto& queued = latest.fleet[slot].queued;
  return seat() && !afloat().has(slot) && !queued.empty() ? std::optional(queued[0]) : std::nullopt;
}

SmallList<std::size_t, ships_per_seat> slots_in(Slots ships) {
  SmallList<std::size_t, ships_per_seat> slots;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (ships.has(slot)) slots.push_back(slot);
  }
  return slots;
}

}  // namespace ironwake::client
