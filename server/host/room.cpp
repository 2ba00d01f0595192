#include "server/host/room.hpp"

#include <fmt/format.h>

#include "server/host/roster.hpp"
#include "shared/core/warm.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// Nobody else can have a seat until its player has been unheard this long.
constexpr Duration seat_held = 90s;

constexpr std::chrono::seconds intermission = 25s;
constexpr Duration roster_period = 200ms;

bool may_hear(const Player& player, const Announcement& announcement) {
  if (player.in_gallery()) return false;
  const auto* notice = std::get_if<Notice>(&announcement);
  if (notice == nullptr) return true;
  if (player.seat) return is_for(*notice, *player.seat);
  return !std::holds_alternative<Recap>(*notice) &&
         (!player.watched || is_for(*notice, static_cast<SeatId>(*player.watched)));
}

}  // namespace

void advise(Player& player, std::string text) { player.line.dispatch(encode(Chat{std::move(text)})); }

Room::Room(Venue& venue, std::uint64_t seed)
    : venue_(&venue),
      random_(seed),
      doctrine_(venue.doctrine),
      seating_(venue.settings),
      gallery_(std::max(venue.settings.watch_delay_s, least_watch_delay_s) * ticks_per_second) {}

std::shared_ptr<Player> Room::admit(const Greeting& greeting, Time now) {
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->token != greeting.token || player->line.closed()) continue;
    if (std::exchange(player->instance, greeting.instance) != greeting.instance) {
      player->line = Line(now, player->insider);
      player->active = now;
      brief(*player);
    }
    player->household = greeting.household;
    review_watchers(now);
    return player;
  }

  if (retiring_ || greeting.resumes) return nullptr;
  part_with_leavers(now);
  const Joining& joining = greeting.joining;
  auto player = std::make_shared<Player>(
      greeting, joining.watch && greeting.is_local && venue_->settings.embedded, now);
  if (!joining.watch) {
    player->seat = seating_.choose(players_, greeting, now);
    if (!player->seat) return nullptr;
  } else {
    player->asked_to_watch = joining.side;
  }
  player->name = distinct_name(players_, joining.name);
  player->fleet = venue_->rules->match.fleet;
  for (std::size_t slot = 0; slot < joining.fleet.size(); ++slot) {
    player->fleet[slot] = find_class(*venue_->rules, joining.fleet[slot]).value_or(player->fleet[slot]);
  }
  if (fixture_ && player->seat)
    announce(Chat{fmt::format("{} joined the {} fleet.", player->name, name(*player->side()))});
  players_.push_back(player);
  // A watcher is briefed once, with the view that they may have.
  if (player->asked_to_watch && objection_to(*player, now).empty() && has_consent(*player))
    player->watched = player->asked_to_watch;
  fixture_ ? take_seat(*player) : start_match(now);
  if (opening_ && player->seat && !ended_) player->line.dispatch(encode(*opening_));
  if (std::string motd = venue_->rotation()->settings().motd; !motd.empty()) advise(*player, std::move(motd));
  review_watchers(now);
  explain_wait(*player);
  return player;
}

void Room::start_match(Time now) {
  const std::shared_ptr<Rotation> rotation = venue_->rotation();
  std::optional<Bill> bill = rotation->draw(turn_, fixture_ ? bill_.chart.get() : nullptr, now);
  if (!bill) return;
  bill_ = std::move(*bill);
  Showing showing{.venue = venue_, .chart = bill_.chart};
  for (const std::shared_ptr<Player>& player : players_) {
    player->wants_rematch = false;
    if (const std::optional<Team> side = std::exchange(player->next_side, std::nullopt)) {
      const std::optional<SeatId> seat = seating_.free_seat(players_, side);
      if (seat && team_of(*seat) == side) player->seat = seat;
    }
  }
  const ServerSettings& settings = rotation->settings();
  MatchSetup setup{.rules = venue_->rules,
                   .waters = showing.chart->waters,
                   .mission = bill_.mission,
                   .doctrines = {doctrine_, doctrine_, doctrine_, doctrine_},
                   .levels = {settings.bot_level, settings.bot_level},
                   .team_size = settings.team_size,
                   .seed = random_.next()};
  setup.fleets.resize(seat_count(settings.team_size));
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->seat) setup.fleets[index(*player->seat)] = player->fleet;
  }
  const Tick head_start = fixture_ ? 0 : settings.head_start;
  const bool first = !fixture_;
  fixture_.emplace(*venue_, gallery_, std::move(setup), head_start, std::move(showing));
  fixture_->note(roster());

  ended_.reset();
  opening_.reset();
  seating_.start_match();
  refused_views_.clear();
  for (const std::shared_ptr<Player>& player : players_) {
    if (first || !player->in_gallery()) take_seat(*player);
  }
  review_watchers(now);
}

void Room::take_seat(Player& player) {
  if (player.seat) {
    fixture_->match.take(Handover{*player.seat, player.away});
    for (std::size_t slot = 0; slot < ships_per_seat && !(bill_.mission && bill_.mission->fleet); ++slot) {
      fixture_->match.take(SeatOrder{
          *player.seat,
          {.verb = Verb::choose_class, .ships = Slots::only(slot), .ship_class = player.fleet[slot]}});
    }
  }
  roster_changed_ = true;
  brief(player);
}

void Room::brief(Player& player) {
  if (player.in_gallery()) return gallery_.brief(player);
  Situation situation = fixture_->situation();
  situation.roster = roster();
  fixture_->showing.brief(player, fixture_->world().tick, situation);
}

void Room::announce(const Announcement& announcement) {
  fixture_->note(announcement);
  const std::string message = encode(announcement);
  for (const std::shared_ptr<Player>& player : players_) {
    if (may_hear(*player, announcement)) player->line.dispatch(message);
  }
}

/// Some reports are a line of dialogue for one commander. Returns whether this is one.
bool Room::pass_on_officers_word(const Announcement& announcement) {
  const auto* report = std::get_if<Report>(std::get_if<Notice>(&announcement));
  if (report == nullptr || (report->news != News::too_far && report->news != News::unscanned)) return false;
  const auto words = venue_->script.find(report->news == News::too_far ? "scan_too_far" : "orbit_unscanned");
  const auto commander = std::ranges::find(players_, std::optional(seat_of(report->ship)), &Player::seat);
  if (words != venue_->script.end() && commander != players_.end())
    (*commander)->line.dispatch(encode(words->second));
  return true;
}

void Room::part_with_leavers(Time now) {
  const std::size_t departed_before = departed_.size();
  for (std::size_t at = players_.size(); at-- > 0;) {
    if (!players_[at]->line.closed() && now - players_[at]->line.heard() <= seat_held) continue;
    const Player& player = *departed_.emplace_back(players_[at]);
    players_.erase(players_.begin() + static_cast<std::ptrdiff_t>(at));
    seating_.note_leaver(player, now);
    roster_changed_ = true;
    if (!player.seat) continue;
    fixture_->match.take(Handover{*player.seat, true});
    announce(Chat{fmt::format("{} left.", player.name)});
  }
  if (departed_.size() > departed_before) review_watchers(now);
}

void Room::play(Time now) {
  for (const Announcement& news : fixture_->tick()) {
    if (const auto* outcome = std::get_if<Outcome>(&news)) {
      Outcome result = *outcome;
      result.next_match_s = venue_->settings.embedded ? 0 : static_cast<int>(intermission.count());
      announce(result);
      ended_ = now;
      outcome_ = std::move(result);
    } else if (!pass_on_officers_word(news)) {
      if (const auto* words = std::get_if<Dialogue>(std::get_if<Notice>(&news));
          words != nullptr && !opening_)
        opening_ = *words;
      announce(news);
    }
  }
}

bool Room::is_time_for_rematch(Time now) const {
  if (!ended_) return false;
  if (!venue_->settings.embedded && now >= *ended_ + intermission) return true;
  const auto is_content = [](const auto& player) {
    return player->wants_rematch || player->away || !player->seat;
  };
  return std::ranges::any_of(players_, &Player::wants_rematch) && std::ranges::all_of(players_, is_content);
}

Roster Room::roster() const {
  Roster roster = list_commanders(players_, fixture_->world());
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
    for (const std::shared_ptr<Player>& player : players_) player->line.send({}, now);
    return;
  }

  gallery_.play(players_, now);
  const World& world = fixture_->world();
  std::array broadcasts = fixture_->broadcasts();
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->in_gallery()) continue;
    Line::Delivery delivery{&broadcasts[view_number(player->side())]};
    if (!player->seat) {
      player->line.send(delivery, now);
      continue;
    }
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      delivery.fleet[slot] = &world[ship_of(*player->seat, slot)].status;
    if (const std::optional<std::uint8_t> slot = slot_at_helm(world, *player->seat)) {
      const Ship& ship = world[ship_of(*player->seat, *slot)];
      delivery.helm = {*slot, ship.contact.motion, ship.controls};
    }
    player->line.send(delivery, now);
  }
}

void Room::warm() const {
  warm_object(*this);
  for (const std::shared_ptr<Player>& player : players_) warm_object(*player);
  for (const std::shared_ptr<Player>& player : players_) player->line.warm();
  if (fixture_) fixture_->warm();
}

void Room::tick(Time now) {
  if (!fixture_) return;
  for (const std::shared_ptr<Player>& player : players_) attend(*player, now);
  part_with_leavers(now);
  paused_ = paused_ && is_private();
  const auto is_seated = [](const auto& player) { return player->seat.has_value(); };
  if (retiring_ && (is_time_for_rematch(now) || std::ranges::none_of(players_, is_seated)))
    return close(shutdown_words);
  if (is_time_for_rematch(now)) start_match(now);
  if (!paused_) play(now);
  deliver(now);
}

void Room::say(const std::string& text) {
  for (const std::shared_ptr<Player>& player : players_) advise(*player, text);
}

void Room::retire() {
  retiring_ = true;
  say("This server will shut down when this match ends.");
}

MatchEntry Room::entry() const {
  MatchEntry entry{.mode = bill_.mission ? bill_.mission->heading.id : std::string(assault_mode),
                   .map = bill_.map_name,
                   .tick = fixture_->world().tick,
                   .over = ended_.has_value()};
  for (const std::shared_ptr<Player>& player : players_) ++(player->seat ? entry.commanders : entry.watchers);
  return entry;
}

void Room::close(std::string_view why) {
  for (const std::shared_ptr<Player>& player : players_) player->line.refuse(why);
  departed_.insert(departed_.end(), players_.begin(), players_.end());
  players_.clear();
  fixture_.reset();
}

}  // namespace ironwake
