#include "server/host/room.hpp"

#include <fmt/format.h>

#include "shared/core/input.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// A bot sails for a player who is unheard or idle this long, and the seat is freed after `seat_held`.
constexpr Duration unheard = 3s;
constexpr Duration idle = 60s;
constexpr Duration seat_held = 90s;

constexpr std::chrono::seconds intermission = 25s;
constexpr Duration roster_period = 200ms;
constexpr Duration side_change_period = 10s;

/// How often objectives and insights are brought up to date.
constexpr Tick news_ticks = 5;

/// Further requests wait for the next tick.
constexpr int requests_a_tick = 8;

/// Chat and pings: one a second, with a few in hand.
constexpr Duration talk_period = 1s;
constexpr Duration talk_in_hand = 5s;

bool may_talk(Player& player, Time now) {
  if (player.quiet_until > now + talk_in_hand) return false;
  player.quiet_until = std::max(player.quiet_until, now) + talk_period;
  return true;
}

void advise(Player& player, std::string text) { player.line.dispatch(encode(Notice{Chat{std::move(text)}})); }

}  // namespace

std::shared_ptr<Player> Room::admit(const Greeting& greeting, Time now) {
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->token != greeting.token || player->line.closed()) continue;
    if (std::exchange(player->instance, greeting.instance) != greeting.instance) {
      player->line = Line(now, !player->seat);
      brief(*player);
    }
    return player;
  }

  part_with_leavers(now);
  auto player = std::make_shared<Player>(greeting, now);
  const Joining& joining = greeting.joining;
  if (!joining.watch) {
    player->seat = free_seat(players_, venue_->settings, joining.side);
    if (!player->seat) return nullptr;
  }
  player->name = distinct_name(players_, joining.name);
  player->fleet = venue_->rules->match.fleet;
  for (std::size_t slot = 0; slot < joining.fleet.size(); ++slot) {
    player->fleet[slot] = find_class(*venue_->rules, joining.fleet[slot]).value_or(player->fleet[slot]);
  }
  if (player->seat)
    tell(Chat{fmt::format("{} joined the {} fleet.", player->name, name(team_of(*player->seat)))});
  players_.push_back(player);
  match_ ? take_seat(*player) : start_match(now);
  return player;
}

void Room::start_match(Time now) {
  std::shared_ptr<const Chart> chart = venue_->atlas.draw(chart_.get(), now);
  if (!chart) return;
  const ServerSettings& settings = venue_->settings;
  MatchSetup setup{.rules = venue_->rules,
                   .waters = {chart, &chart->waters},
                   .mission = venue_->mission,
                   .doctrines = {doctrine_, doctrine_, doctrine_, doctrine_},
                   .levels = {settings.bot_level, settings.bot_level},
                   .team_size = settings.team_size,
                   .seed = random_.next()};
  setup.fleets.resize(seat_count(settings.team_size));
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->seat) setup.fleets[index(*player->seat)] = player->fleet;
  }
  const Tick head_start = match_ ? 0 : settings.head_start;
  if (match_) frame_of_tick_zero_ += static_cast<std::uint32_t>(match_->world().tick) + 1;
  match_.emplace(std::move(setup));
  while (match_->world().tick < head_start && !match_->world().outcome) match_->tick();

  chart_ = std::move(chart);
  ended_.reset();
  objectives_.clear();
  broadcasts_ = {};
  watchers_fog_.reset();
  for (const std::shared_ptr<Player>& player : players_) player->wants_rematch = false;
  for (const std::shared_ptr<Player>& player : players_) take_seat(*player);
}

void Room::take_seat(Player& player) {
  if (player.seat) {
    match_->set_bot(*player.seat, player.away);
    for (std::size_t slot = 0; slot < ships_per_seat && !(venue_->mission && venue_->mission->fleet);
         ++slot) {
      match_->order(
          *player.seat,
          {.verb = Verb::choose_class, .ships = Slots::only(slot), .ship_class = player.fleet[slot]});
    }
  }
  roster_changed_ = true;
  brief(player);
}

void Room::brief(Player& player) {
  FramedBriefing framed{
      match_->briefing(player.seat),
      {frame_of_tick_zero_, frame_of_tick_zero_ + static_cast<std::uint32_t>(match_->world().tick) + 1}};
  framed.briefing.server_name = venue_->settings.name;
  player.line.brief(framed, venue_->packed_rules, chart_->packed);
  player.line.dispatch(encode(roster()));
  if (!objectives_.empty()) player.line.dispatch(encode(objectives_));
  if (ended_) player.line.dispatch(encode(outcome()));
}

void Room::tell(const Notice& notice) {
  const std::string message = encode(notice);
  for (const std::shared_ptr<Player>& player : players_) {
    if (player->seat ? is_for(notice, *player->seat) : !std::holds_alternative<Recap>(notice))
      player->line.dispatch(message);
  }
}

void Room::tell_all(const std::string& message) {
  for (const std::shared_ptr<Player>& player : players_) player->line.dispatch(message);
}

/// Some reports are an officer's word to one commander.
void Room::pass_on(const Notice& notice) {
  const auto* report = std::get_if<Report>(&notice);
  if (report == nullptr || (report->news != News::too_far && report->news != News::unscanned))
    return tell(notice);
  const auto words = venue_->script.find(report->news == News::too_far ? "scan_too_far" : "orbit_unscanned");
  const auto commander = std::ranges::find(players_, std::optional(seat_of(report->ship)), &Player::seat);
  if (words != venue_->script.end() && commander != players_.end())
    (*commander)->line.dispatch(encode(Notice{words->second}));
}

void Room::edit_tree(Player& player, const EditTree& edit) {
  if (player.seat) return;
  try {
    TreeShelf shelf = TreeShelf::in_data(venue_->settings.data_dir);
    shelf.edits = tree_edits_;
    shelf.edits.erase(edit.name);
    if (!edit.text.empty()) shelf.edits[edit.name] = edit.text;
    doctrine_ = std::make_shared<const Doctrine>(load_doctrine(*venue_->rules, shelf));
    tree_edits_ = std::move(shelf.edits);
    match_->set_doctrine(doctrine_);
  } catch (const InputError& error) {
    advise(player, error.what());
  }
}

void Room::change_side(Player& player, Team side, Time now) {
  if (!player.seat || team_of(*player.seat) == side) return;
  const SeatId seat = free_seat(players_, venue_->settings, side).value_or(*player.seat);
  if (team_of(seat) != side) return advise(player, fmt::format("The {} fleet has no free seat.", name(side)));
  if (now < player.changed_side + side_change_period)
    return advise(player, "You have only just changed sides.");
  player.changed_side = now;
  match_->set_bot(*std::exchange(player.seat, seat), true);
  take_seat(player);
  tell(Chat{fmt::format("{} joined the {} fleet.", player.name, name(side))});
}

void Room::handle(Player& player, const Request& request, Time now) {
  const auto give = [&](const Order& order) {
    if (!player.seat) return;
    match_->order(*player.seat, order);
    if (order.verb != Verb::choose_class || !is_sailable(*venue_->rules, order.ship_class)) return;
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      if (order.ships.has(slot)) player.fleet[slot] = order.ship_class;
    }
  };
  const auto mark = [&](const Ping& asked) {
    if (!player.seat || !may_talk(player, now)) return;
    const Ping ping{asked.kind, chart_->waters.sea().clamp(asked.point), *player.seat};
    match_->ping(ping);
    tell(ping);
  };
  const auto say = [&](const Chat& chat) {
    if (!player.seat || chat.text.empty()) return;
    if (!may_talk(player, now)) return advise(player, "That was not sent: you are talking too fast.");
    tell(Chat{chat.text, chat.team_only, player.seat, player.name});
  };
  const auto change = [&](bool& flag, bool value) {
    roster_changed_ = std::exchange(flag, value) != value || roster_changed_;
  };
  std::visit(Overloaded{give, mark, say, [&](ChooseSide choice) { change_side(player, choice.side, now); },
                        [&](Pause pause) { change(paused_, pause.paused && is_private()); },
                        [&](Rematch) { change(player.wants_rematch, ended_.has_value()); },
                        [&](const EditTree& edit) { edit_tree(player, edit); },
                        [&](Study study) { player.studied = player.seat ? std::nullopt : study.ship; },
                        [](Awake) {}},
             request);
}

void Room::attend(Player& player, Time now) {
  // Helm input goes first and never takes the helm, so input that was on its way cannot undo a later order.
  const World& world = match_->world();
  if (const std::optional<Order> helm = player.line.take_helm(world.tick + 1);
      helm && player.seat && !paused_) {
    const std::optional<std::uint8_t> slot = slot_at_helm(world, *player.seat);
    if (slot && helm->ships == Slots::only(*slot)) match_->order(*player.seat, *helm);
  }
  for (int taken = 0; taken < requests_a_tick; ++taken) {
    const std::optional<Request> request = player.line.take_request();
    if (!request) break;
    player.active = now;
    handle(player, *request, now);
  }
  if (player.studied && now >= player.quiet_until) {
    player.quiet_until = now + news_ticks * tick_period;
    if (const std::optional<Insight> insight = match_->insight(*player.studied))
      player.line.dispatch(encode(*insight));
  }
  const bool away = !is_private() && (now - player.line.heard() > unheard || now - player.active > idle);
  if (!player.seat || away == player.away) return;
  player.away = away;
  match_->set_bot(*player.seat, away);
  roster_changed_ = true;
}

void Room::part_with_leavers(Time now) {
  for (std::size_t at = players_.size(); at-- > 0;) {
    if (!players_[at]->line.closed() && now - players_[at]->line.heard() <= seat_held) continue;
    const Player& player = *departed_.emplace_back(players_[at]);
    players_.erase(players_.begin() + static_cast<std::ptrdiff_t>(at));
    if (!player.seat) continue;
    match_->set_bot(*player.seat, true);
    tell(Chat{fmt::format("{} left.", player.name)});
    roster_changed_ = true;
  }
}

void Room::play(Time now) {
  match_->tick();
  for (const Notice& notice : match_->world().notices) pass_on(notice);
  for (const Chat& remark : match_->remarks())
    tell(Chat{remark.text, true, remark.from, bot_name(index(*remark.from))});
  if (match_->world().tick % news_ticks == 0 || match_->world().outcome) {
    if (const std::vector<Objective> latest = match_->objectives(); latest != objectives_)
      tell_all(encode(objectives_ = latest));
  }
  if (ended_ || !match_->world().outcome) return;
  ended_ = now;
  tell_all(encode(outcome()));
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
  return {list_commanders(players_, match_->world().scores), is_private(), paused_};
}

Outcome Room::outcome() const {
  Outcome result = *match_->world().outcome;
  result.next_match_s = venue_->settings.embedded ? 0 : static_cast<int>(intermission.count());
  return result;
}

void Room::deliver(Time now) {
  const World& world = match_->world();
  if (roster_changed_ && now >= roster_sent_ + roster_period) {
    tell_all(encode(roster()));
    roster_changed_ = false;
    roster_sent_ = now;
  }
  if (paused_) {
    for (const std::shared_ptr<Player>& player : players_) player->line.send({}, now);
    return;
  }

  const auto broadcast_for = [&](const Player& player) -> std::optional<Broadcast>& {
    return player.seat ? broadcasts_[index(team_of(*player.seat))] : broadcasts_.back();
  };
  for (const std::shared_ptr<Player>& player : players_) {
    if (!broadcast_for(*player)) broadcast_for(*player).emplace(match_->briefing({}));
  }
  for (const Team team : teams) {
    if (broadcasts_[index(team)]) broadcasts_[index(team)]->record(match_->view(team));
  }
  if (broadcasts_.back()) {
    if (!watchers_fog_) watchers_fog_.emplace(std::nullopt);
    watchers_fog_->update(world);
    broadcasts_.back()->record(watchers_fog_->view());
  }

  for (const std::shared_ptr<Player>& player : players_) {
    Line::Delivery delivery{world.tick, &*broadcast_for(*player)};
    if (!player->seat) {
      player->line.send(delivery, now);
      continue;
    }
    const Fleet fleet = fleet_of(world, *player->seat);
    delivery.fleet = &fleet;
    if (const std::optional<std::uint8_t> slot = slot_at_helm(world, *player->seat)) {
      const Ship& ship = world[ship_of(*player->seat, *slot)];
      delivery.helm = {*slot, ship.contact.motion, ship.controls};
    }
    player->line.send(delivery, now);
  }
}

void Room::tick(Time now) {
  if (!match_) return;
  for (const std::shared_ptr<Player>& player : players_) attend(*player, now);
  part_with_leavers(now);
  paused_ = paused_ && is_private();
  if (is_time_for_rematch(now)) start_match(now);
  if (!paused_) play(now);
  deliver(now);
}

void Room::close(std::string_view why) {
  for (const std::shared_ptr<Player>& player : players_) player->line.refuse(why);
  departed_.insert(departed_.end(), players_.begin(), players_.end());
  players_.clear();
  match_.reset();
}

}  // namespace ironwake
