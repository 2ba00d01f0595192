#include "shared/protocol/client_messages.hpp"

#include "proto/packets.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake {
namespace {

constexpr std::size_t byte_values = 256;
constexpr std::size_t longest_class_id = 64;

/// A code that is read out or retyped should still match.
std::string canonical_code(std::string_view typed) {
  std::string code = fold_case(plain_text(typed, max_room_code_letters));
  std::erase_if(code, [](char letter) { return letter == ' ' || letter == '-'; });
  return code;
}

}  // namespace

void encode(Vec2 point, wire::Point& out) {
  out.set_x(point.x);
  out.set_y(point.y);
}

Vec2 decode(const wire::Point& in) {
  const Vec2 point{in.x(), in.y()};
  if (!is_finite(point)) throw ProtocolError("a point is not finite");
  return point;
}

void encode(const Order& order, wire::Order& out) {
  out.set_verb(static_cast<std::uint32_t>(order.verb));
  out.set_ships(order.ships.bits);
  out.set_queued(order.queued);
  if (order.point != Vec2{}) encode(order.point, *out.mutable_point());
  if (order.target) out.set_target(static_cast<std::uint32_t>(*order.target));
  out.set_battery(order.battery);
  out.set_ship_class(static_cast<std::uint32_t>(order.ship_class));
  out.set_throttle(order.controls.throttle);
  out.set_rudder(order.controls.rudder);
  out.set_triggers(order.triggers.bits);
  if (order.site) out.set_site(static_cast<std::uint32_t>(*order.site));
  out.set_warp_speed(order.warp_speed);
}

Order decode(const wire::Order& in) {
  Order order{.verb = known<Verb>(in.verb(), verb_count),
              .ships = {checked<std::uint8_t>(in.ships(), byte_values)},
              .queued = in.queued(),
              .point = {in.point().x(), in.point().y()},
              .battery = checked<std::uint8_t>(in.battery(), byte_values),
              .ship_class = checked<ClassId>(in.ship_class(), byte_values),
              .controls = {in.throttle(), in.rudder()},
              .triggers = {checked<std::uint8_t>(in.triggers(), byte_values)}};
  order.warp_speed = checked<std::uint8_t>(in.warp_speed(), byte_values);
  if (in.has_site()) order.site = checked<SiteId>(in.site(), byte_values);
  if (in.has_target()) order.target = checked<UnitId>(in.target(), byte_values * byte_values);
  return order;
}

void encode(const Ping& ping, wire::Ping& out) {
  out.set_kind(static_cast<std::uint32_t>(ping.kind));
  encode(ping.point, *out.mutable_point());
  out.set_seat(static_cast<std::uint32_t>(ping.from));
}

Ping decode(const wire::Ping& in, std::size_t seats) {
  return {known<PingKind>(in.kind(), ping_kinds), decode(in.point()), checked<SeatId>(in.seat(), seats)};
}

void encode(const Phrase& phrase, wire::Phrase& out) {
  out.set_id(number(phrase.id));
  for (const std::string& argument : phrase.arguments)
    out.add_arguments(plain_text(argument, max_chat_letters));
}

Phrase decode(const wire::Phrase& in) {
  Phrase phrase{checked<PhraseId>(in.id(), byte_values * byte_values)};
  for (const std::string& argument : in.arguments()) {
    if (phrase.arguments.size() < max_phrase_arguments)
      phrase.arguments.push_back(plain_text(argument, max_chat_letters));
  }
  return phrase;
}

void encode(const Chat& chat, wire::Chat& out) {
  if (chat.phrase) {
    encode(chat.phrase, *out.mutable_phrase());
  } else {
    out.set_text(plain_text(chat.text, max_chat_letters));
  }
  out.set_team_only(chat.team_only);
  if (chat.from) out.set_seat(static_cast<std::uint32_t>(*chat.from));
  out.set_name(chat.name);
}

Chat decode(const wire::Chat& in, std::size_t seats) {
  const Phrase phrase = decode(in.phrase());
  if (phrase && in_words(phrase).empty()) throw NotUnderstood();
  return {plain_text(phrase ? in_words(phrase) : in.text(), max_chat_letters), in.team_only(),
          in.has_seat() ? std::optional(checked<SeatId>(in.seat(), seats)) : std::nullopt,
          plain_text(in.name(), max_name_letters), phrase};
}

void encode(const JoinOptions& joining, wire::Hello& out) {
  out.set_name(plain_text(joining.name, max_name_letters));
  if (joining.side) out.set_side(static_cast<std::uint32_t>(*joining.side));
  for (std::size_t slot = 0; slot < std::min(ships_per_seat, joining.fleet.size()); ++slot) {
    out.add_fleet(joining.fleet[slot].substr(0, longest_class_id));
  }
  out.set_watch(joining.watch);
  out.set_room_code(canonical_code(joining.room_code));
}

JoinOptions decode(const wire::Hello& in) {
  return {plain_text(in.name(), max_name_letters),
          in.has_side() ? std::optional(checked<Team>(in.side(), teams.size())) : std::nullopt,
          {in.fleet().begin(), in.fleet().begin() + std::min<int>(ships_per_seat, in.fleet_size())},
          in.watch(),
          canonical_code(in.room_code())};
}

std::string encode(const Request& request) {
  wire::Request out;
  std::visit(
      Overloaded{[&](const Order& order) { encode(order, *out.mutable_order()); },
                 [&](const Ping& ping) { encode(ping, *out.mutable_ping()); },
                 [&](const Chat& chat) { encode(chat, *out.mutable_chat()); },
                 [&](ChooseSide choice) { out.set_choose_side(static_cast<std::uint32_t>(choice.side)); },
                 [&](Pause pause) { out.set_pause(pause.paused); }, [&](Rematch) { out.set_rematch(true); },
                 [&](Awake) { out.set_awake(true); },
                 [&](Study study) {
                   wire::Study& asked = *out.mutable_study();
                   if (study.ship) asked.set_ship(static_cast<std::uint32_t>(*study.ship));
                 },
                 [&](const EditTree& edit) {
                   out.mutable_edit_tree()->set_name(edit.name);
                   out.mutable_edit_tree()->set_text(edit.text);
                 },
                 [&](const ShareView& answer) {
                   out.mutable_share_view()->set_watcher(answer.watcher);
                   out.mutable_share_view()->set_shared(answer.shared);
                 }},
      request);
  return out.SerializeAsString();
}

Request decode_request(const std::string& bytes) {
  wire::Request in;
  if (!in.ParseFromString(bytes)) throw ProtocolError("a request cannot be read");
  switch (in.kind_case()) {
    case wire::Request::kOrder: return decode(in.order());
    case wire::Request::kPing: return decode(in.ping(), seat_count(max_team_size));
    case wire::Request::kChat: return decode(in.chat(), seat_count(max_team_size));
    case wire::Request::kChooseSide: return ChooseSide{checked<Team>(in.choose_side(), teams.size())};
    case wire::Request::kPause: return Pause{in.pause()};
    case wire::Request::kRematch: return Rematch{};
    case wire::Request::kAwake: return Awake{};
    case wire::Request::kEditTree: return EditTree{in.edit_tree().name(), in.edit_tree().text()};
    case wire::Request::kShareView: return ShareView{in.share_view().watcher(), in.share_view().shared()};
    case wire::Request::kStudy:
      return in.study().has_ship() ? Study{checked<UnitId>(in.study().ship(), max_units)} : Study{};
    default: throw NotUnderstood();
  }
}

}  // namespace ironwake
