#include "server/rooms/room.hpp"

#include "server/rooms/roster.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

/// Nobody else can have a seat until its player has been unheard this long.
constexpr Duration seat_held = 90s;

constexpr std::chrono::seconds intermission = 25s;
constexpr Duration roster_period = 200ms;

bool may_hear(const Player& player, const Announcement& announcement) {
  if (player.is_delayed()) return false;
  const auto* notice = std::get_if<Notice>(&announcement);
  if (notice == nullptr) return true;
  if (player.seat) return is_for(*notice, *player.seat);
  return !std::holds_alternative<Recap>(*notice) &&
         (!player.watched || is_for(*notice, static_cast<SeatId>(*player.watched)));
}

}  // namespace

void send_notice(Player& player, std::string text) {
  player.session.send_message(encode(Chat{std::move(text)}));
}

void send_phrase(Player& player, Phrase phrase) {
  player.session.send_message(encode(Chat{.phrase = std::move(phrase)}));
}

Room::Room(ServerAssets& assets, std::uint64_t seed)
    : assets_(&assets),
      random_(seed),
      tree_set_(assets.tree_set),
      seating_(assets.settings),
      feed_(std::max(assets.settings.watch_delay_s, least_watch_delay_s) * ticks_per_second) {}

std::shared_ptr<Player> Room::admit(const JoinRequest& request, Time now) {
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->token != request.token || player->session.closed()) continue;
    if (std::exchange(player->instance, request.instance) != request.instance) {
      player->session = ServerSession(now, player->is_local_admin);
      player->active = now;
      send_match_info(*player);
    }
    player->address_group = request.address_group;
    review_watchers(now);
    return player;
  }

  if (retiring_ || request.resumes) return nullptr;
  remove_leavers(now);
  const JoinOptions& joining = request.joining;
  auto player =
      std::make_shared<Player>(request, joining.watch && request.is_local && assets_->settings.embedded, now);
  if (!joining.watch) {
    player->seat = seating_.choose(players_, request, now);
    if (!player->seat) return nullptr;
  } else {
    player->asked_to_watch = joining.side;
  }
  player->name = distinct_name(players_, joining.name);
  player->fleet = assets_->rules->match.fleet;
  for (std::size_t slot = 0; slot < joining.fleet.size(); ++slot) {
    player->fleet[slot] = find_class(*assets_->rules, joining.fleet[slot]).value_or(player->fleet[slot]);
  }
  if (hosted_ && player->seat)
    announce(Chat{.phrase = {PhraseId::joined_side, {player->name, std::string(name(*player->side()))}}});
  players_.push_back(player);
  // A watcher is told of the match once, with the view that they may have.
  if (player->asked_to_watch && !objection_to(*player, now) && has_consent(*player))
    player->watched = player->asked_to_watch;
  hosted_ ? take_seat(*player) : start_match(now);
  if (opening_ && player->seat && !ended_) player->session.send_message(encode(*opening_));
  if (std::string motd = assets_->rotation()->settings().motd; !motd.empty())
    send_notice(*player, std::move(motd));
  review_watchers(now);
  explain_wait(*player);
  return player;
}

void Room::start_match(Time now) {
  const std::shared_ptr<Rotation> rotation = assets_->rotation();
  std::optional<RotationEntry> entry =
      rotation->draw(position_, hosted_ ? rotation_entry_.loaded_map.get() : nullptr, now);
  if (!entry) return;
  rotation_entry_ = std::move(*entry);
  JoinInfo join_info{.assets = assets_, .loaded_map = rotation_entry_.loaded_map};
  for (const std::shared_ptr<Player>& player : players_) {
    player->wants_rematch = false;
    if (const std::optional<Team> side = std::exchange(player->next_side, std::nullopt)) {
      const std::optional<SeatId> seat = seating_.free_seat(players_, side);
      if (seat && team_of(*seat) == side) player->seat = seat;
    }
  }
  const ServerSettings& settings = rotation->settings();
  MatchSetup setup{.rules = assets_->rules,
                   .nav_map = join_info.loaded_map->nav_map,
                   .mission = rotation_entry_.mission,
                   .tree_sets = {tree_set_, tree_set_, tree_set_, tree_set_},
                   .levels = {settings.bot_level, settings.bot_level},
                   .team_size = settings.team_size,
                   .seed = random_.next(),
                   .mode = rotation_entry_.mode};
  setup.fleets.resize(seat_count(settings.team_size));
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->seat) setup.fleets[index(*player->seat)] = player->fleet;
  }
  const Tick head_start = hosted_ ? 0 : settings.head_start;
  const bool first = !hosted_;
  hosted_.emplace(*assets_, feed_, std::move(setup), head_start, std::move(join_info));
  hosted_->note(roster());

  ended_.reset();
  opening_.reset();
  seating_.start_match();
  refused_views_.clear();
  for (const std::shared_ptr<Player>& player : players_) {
    if (first || !player->is_delayed()) take_seat(*player);
  }
  review_watchers(now);
}

void Room::take_seat(Player& player) {
  if (player.seat) {
    hosted_->match.take(Handover{*player.seat, player.away});
    for (std::size_t slot = 0;
         slot < ships_per_seat && !(rotation_entry_.mission && rotation_entry_.mission->fleet); ++slot) {
      hosted_->match.take(SeatOrder{
          *player.seat,
          {.verb = Verb::choose_class, .ships = Slots::only(slot), .ship_class = player.fleet[slot]}});
    }
  }
  roster_changed_ = true;
  send_match_info(player);
}

void Room::send_match_info(Player& player) {
  if (player.is_delayed()) return feed_.send_match_info(player);
  MatchStatus match_status = hosted_->match_status();
  match_status.roster = roster();
  hosted_->join_info.send_match_info(player, hosted_->world().tick, match_status);
}

void Room::announce(const Announcement& announcement) {
  hosted_->note(announcement);
  const std::string message = encode(announcement);
  for (const std::shared_ptr<Player>& player : players_) {
    if (may_hear(*player, announcement)) player->session.send_message(message);
  }
}

/// Some reports are a line of dialogue for one commander. Returns whether this is one.
bool Room::send_as_dialogue(const Announcement& announcement) {
  const auto* report = std::get_if<Report>(std::get_if<Notice>(&announcement));
  if (report == nullptr || (report->news != News::too_far && report->news != News::unscanned)) return false;
  const auto words = assets_->script.find(report->news == News::too_far ? "scan_too_far" : "orbit_unscanned");
  const auto commander = std::ranges::find(players_, std::optional(seat_of(report->ship)), &Player::seat);
  if (words != assets_->script.end() && commander != players_.end())
    (*commander)->session.send_message(encode(words->second));
  return true;
}

void Room::remove_leavers(Time now) {
  const std::size_t departed_before = departed_.size();
  for (std::size_t at = players_.size(); at-- > 0;) {
    if (!players_[at]->session.closed() && now - players_[at]->session.heard() <= seat_held) continue;
    const Player& player = *departed_.emplace_back(players_[at]);
    players_.erase(players_.begin() + static_cast<std::ptrdiff_t>(at));
    seating_.note_leaver(player, now);
    roster_changed_ = true;
    if (!player.seat) continue;
    hosted_->match.take(Handover{*player.seat, true});
    announce(Chat{.phrase = {PhraseId::left, {player.name}}});
  }
  if (departed_.size() > departed_before) review_watchers(now);
}

void Room::play(Time now) {
  for (const Announcement& news : hosted_->tick()) {
    if (const auto* outcome = std::get_if<Outcome>(&news)) {
      Outcome result = *outcome;
      result.next_match_s = assets_->settings.embedded ? 0 : static_cast<int>(intermission.count());
      announce(result);
      ended_ = now;
      outcome_ = std::move(result);
    } else if (!send_as_dialogue(news)) {
      if (const auto* words = std::get_if<Dialogue>(std::get_if<Notice>(&news));
          words != nullptr && !opening_)
        opening_ = *words;
      announce(news);
    }
  }
}

bool Room::is_time_for_rematch(Time now) const {
  if (!ended_) return false;
  if (!assets_->settings.embedded && now >= *ended_ + intermission) return true;
  const auto is_content = [](const auto& player) {
    return player->wants_rematch || player->away || !player->seat;
  };
  return std::ranges::any_of(players_, &Player::wants_rematch) && std::ranges::all_of(players_, is_content);
}

Roster Room::roster() const {
  Roster roster = list_commanders(players_, hosted_->world());
  roster.can_pause = is_private();
  roster.paused = paused_;
  return roster;
}

void Room::deliver(Time now) {
  if (roster_changed_ && now >= roster_sent_ + roster_period) {
    announce(roster());
    roster_changed_ = false;
    roster_sent_ = now;
  }
  if (paused_) {
    for (const std::shared_ptr<Player>& player : players_) player->session.send({}, now);
    return;
  }

  feed_.play(players_, now);
  const World& world = hosted_->world();
  std::array encoders = hosted_->encoders();
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->is_delayed()) continue;
    ServerSession::Delivery delivery{&encoders[view_number(player->side())]};
    if (!player->seat) {
      player->session.send(delivery, now);
      continue;
    }
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      delivery.fleet[slot] = &world[ship_of(*player->seat, slot)].status;
    if (const std::optional<std::uint8_t> slot = slot_at_helm(world, *player->seat)) {
      const Unit& ship = world[ship_of(*player->seat, *slot)];
      delivery.helm = {*slot, ship.contact.motion, ship.controls};
    }
    player->session.send(delivery, now);
  }
}

void Room::tick(Time now) {
  if (!hosted_) return;
  for (const std::shared_ptr<Player>& player : players_) handle_requests(*player, now);
  remove_leavers(now);
  paused_ = paused_ && is_private();
  const auto is_seated = [](const auto& player) { return player->seat.has_value(); };
  if (retiring_ && (is_time_for_rematch(now) || std::ranges::none_of(players_, is_seated)))
    return close({PhraseId::shut_down});
  if (is_time_for_rematch(now)) start_match(now);
  if (!paused_) play(now);
  deliver(now);
}

void Room::say(const std::string& text) {
  for (const std::shared_ptr<Player>& player : players_) send_notice(*player, text);
}

void Room::retire() {
  retiring_ = true;
  for (const std::shared_ptr<Player>& player : players_) send_phrase(*player, {PhraseId::last_match});
}

MatchEntry Room::entry() const {
  MatchEntry entry{
      .mode = rotation_entry_.mission ? rotation_entry_.mission->heading.id : rotation_entry_.mode,
      .map = rotation_entry_.map_name,
      .tick = hosted_->world().tick,
      .over = ended_.has_value()};
  for (const std::shared_ptr<Player>& player : players_) ++(player->seat ? entry.commanders : entry.watchers);
  return entry;
}

void Room::close(const Phrase& why) {
  for (const std::shared_ptr<Player>& player : players_) player->session.refuse(why);
  departed_.insert(departed_.end(), players_.begin(), players_.end());
  players_.clear();
  hosted_.reset();
}

}  // namespace ironwake::server
