// What a room does about the things that its players ask for.
#include "server/rooms/room.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

/// A bot sails for a player who is unheard or idle this long. It throws their orders away, so only a ship
/// with nobody at its helm is worth that after a short gap.
constexpr Duration unheard_at_helm = 3s;
constexpr Duration unheard = 12s;
constexpr Duration idle = 60s;

/// This early in a match, neither side has anything to hide.
constexpr Tick open_sides_ticks = ticks(20);
constexpr Duration side_change_period = 5s;

/// Further requests wait for the next tick.
constexpr int requests_a_tick = 8;

/// Chat and pings: one a second, with a few in hand.
constexpr Duration talk_period = 1s;
constexpr Duration talk_in_hand = 5s;

bool may_talk(Player& player, Time now) {
  if (player.talk.debt(now) > talk_in_hand) return false;
  player.talk.spend(now, talk_period);
  return true;
}

/// What a watcher has seen must not reach a commander, and is no part of the match's record.
void tell_watchers(Players players, const Chat& chat) {
  const std::string message = encode(chat);
  for (const std::shared_ptr<Player>& player : players) {
    if (!player->seat) player->session.send_message(message);
  }
}

}  // namespace

void Room::edit_tree(Player& player, const EditTree& edit) {
  if (!player.is_local_admin) return;
  try {
    TreeSources sources = TreeSources::in_data(assets_->settings.data_dir);
    sources.edits = tree_edits_;
    sources.edits.erase(edit.name);
    if (!edit.text.empty()) sources.edits[edit.name] = edit.text;
    tree_set_ = std::make_shared<const TreeSet>(load_tree_set(*assets_->rules, sources));
    tree_edits_ = std::move(sources.edits);
    hosted_->match.take(tree_set_);
  } catch (const InputError& error) {
    send_notice(player, error.what());
  }
}

void Room::change_side(Player& player, Team side, Time now) {
  player.next_side.reset();
  if (!player.seat || player.side() == side) return;
  const std::string side_name(name(side));
  const SeatId seat = seating_.free_seat(players_, side).value_or(*player.seat);
  if (team_of(seat) != side) return send_phrase(player, {PhraseId::side_full, {side_name}});
  if (now < player.changed_side + side_change_period)
    return send_phrase(player, {PhraseId::just_changed_sides});
  const bool has_company =
      std::ranges::count_if(players_, [](const auto& one) { return one->seat.has_value(); }) > 1;
  if (has_company && !ended_ && hosted_->world().tick > open_sides_ticks) {
    player.next_side = side;
    return send_phrase(player, {PhraseId::side_change_put_off, {side_name}});
  }
  player.changed_side = now;
  hosted_->match.take(Handover{*std::exchange(player.seat, seat), true});
  take_seat(player);
  announce(Chat{.phrase = {PhraseId::joined_side, {player.name, side_name}}});
  review_watchers(now);
}

void Room::handle(Player& player, const Request& request, Time now) {
  const auto give = [&](const Order& order) {
    if (!player.seat) return;
    hosted_->match.take(SeatOrder{*player.seat, order});
    if (order.verb != Verb::choose_class || !is_sailable(*assets_->rules, order.ship_class)) return;
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      if (order.ships.has(slot)) player.fleet[slot] = order.ship_class;
    }
  };
  const auto mark = [&](const Ping& asked) {
    if (!player.seat || !may_talk(player, now)) return;
    const Ping ping{asked.kind, hosted_->world().map().clamp(asked.point), *player.seat};
    hosted_->match.take(ping);
    announce(ping);
  };
  const auto say = [&](const Chat& chat) {
    if (chat.text.empty()) return;
    if (!may_talk(player, now)) return send_phrase(player, {PhraseId::talking_too_fast});
    if (!player.seat) return tell_watchers(players_, Chat{.text = chat.text, .name = player.name});
    announce(Chat{chat.text, chat.team_only, player.seat, player.name});
  };
  const auto change = [&](bool& flag, bool value) {
    roster_changed_ = std::exchange(flag, value) != value || roster_changed_;
  };
  std::visit(
      Overloaded{give, mark, say, [&](ChooseSide choice) { change_side(player, choice.side, now); },
                 [&](Pause pause) { change(paused_, pause.paused && is_private()); },
                 [&](Rematch) { change(player.wants_rematch, ended_ && !player.is_delayed()); },
                 [&](const EditTree& edit) { edit_tree(player, edit); },
                 [&](Study study) { player.studied = player.is_local_admin ? study.ship : std::nullopt; },
                 [&](const ShareView& answer) { share_view(player, answer, now); }, [](Awake) {}},
      request);
}

void Room::handle_requests(Player& player, Time now) {
  // Helm input goes first and never takes the helm, so input that was on its way cannot undo a later order.
  const World& world = hosted_->world();
  if (const std::optional<Order> helm = player.session.take_helm(world.tick + 1);
      helm && player.seat && !paused_) {
    const std::optional<std::uint8_t> slot = slot_at_helm(world, *player.seat);
    if (slot && helm->ships == Slots::only(*slot)) hosted_->match.take(SeatOrder{*player.seat, *helm});
  }
  for (int taken = 0; taken < requests_a_tick; ++taken) {
    const std::optional<Request> request = player.session.take_request();
    if (!request) break;
    player.active = now;
    handle(player, *request, now);
  }
  if (player.studied && player.talk.debt(now) == Duration::zero()) {
    player.talk.spend(now, news_ticks * tick_period);
    if (const std::optional<Insight> insight = hosted_->match.insight(*player.studied))
      player.session.send_message(encode(*insight));
  }
  if (!player.seat) return;
  const bool pressing = player.away || slot_at_helm(world, *player.seat).has_value();
  const bool silent = now - player.session.heard() > (pressing ? unheard_at_helm : unheard);
  const bool away = !is_private() && (silent || now - player.active > idle);
  if (away == player.away) return;
  player.away = away;
  hosted_->match.take(Handover{*player.seat, away});
  roster_changed_ = true;
}

}  // namespace ironwake::server
