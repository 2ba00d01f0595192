#include "shared/protocol/client_session.hpp"

#include <bitset>
#include <utility>

#include "proto/packets.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/core/version.hpp"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/fleet_table.hpp"
#include "shared/protocol/link_quality.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/reliable_channel.hpp"
#include "shared/protocol/secrets.hpp"
#include "shared/protocol/server_messages.hpp"
#include "shared/protocol/snapshot_tables.hpp"
#include "shared/view/match_status.hpp"

namespace ironwake {
namespace {

constexpr std::size_t max_parts = 256;
constexpr std::size_t repeated_helm_inputs = 5;
constexpr Duration snapshot_patience = tick_period * 3 / 2;
constexpr Duration clock_period = std::chrono::milliseconds(500);

/// Wraps every 16 s, which keeps it to two bytes.
constexpr std::uint32_t clock_span_ms = 1U << 14U;

std::uint32_t clock_ms(Time now) {
  return static_cast<std::uint32_t>(now.time_since_epoch() / std::chrono::milliseconds(1)) % clock_span_ms;
}

HelmEcho decode_helm_echo(const wire::HelmEcho& in, const Map& map) {
  const HelmEcho echo{checked<std::uint8_t>(in.slot(), ships_per_seat),
                      {{in.x(), in.y()}, {in.heading()}, in.speed_mps(), in.turn_rps()},
                      {in.throttle(), in.rudder()},
                      in.has_slack() ? std::optional(std::clamp(in.slack(), -1000, 1000)) : std::nullopt};
  const bool sane = map.contains(echo.motion.position) && std::abs(in.speed_mps()) <= 100 &&
                    std::abs(in.turn_rps()) <= pi && std::abs(in.throttle()) <= 1 &&
                    std::abs(in.rudder()) <= 1;
  if (!sane) throw ProtocolError("the ship at the helm is out of range");
  return echo;
}

/// Puts one MatchInfo's snapshots together from their parts.
struct Assembly {
  Assembly(const MatchInfo& match_info, Frames numbering)
      : frames(numbering), tables(match_info), fleet(match_info) {}

  Frames frames;
  SnapshotTables tables;
  FleetTable fleet;
  Tick heard = no_baseline;   ///< The tick of the newest part.
  Tick newest = no_baseline;  ///< That of the newest that could be applied.
  Tick shown = no_baseline;
  Tick whole = no_baseline;
  std::bitset<max_parts> parts;
  Snapshot snapshot;
};

}  // namespace

struct ClientSession::State {
  wire::Hello hello;
  bool greeting = true;
  ReliableChannel channel{max_server_message_bytes};
  std::deque<wire::HelmInput> helm;

  std::shared_ptr<const MatchInfo> match_info;
  std::optional<Assembly> assembly;
  MatchStatus match_status;
  std::optional<Insight> insight;
  std::string refusal;
  PhraseId refusal_id = PhraseId::none;

  std::optional<Duration> round_trip;
  Time clock_sent;
  std::optional<std::uint64_t> path_challenge;

  LinkQuality link_quality;
  Time snapshot_came;
  Time spoke;
  int may_pass = 0;  ///< How many more snapshots the server expects no answer to.

  wire::ServerPacket in;
  wire::ClientPacket out;
  std::string bytes;

  void take(const ClientSession& session, const ServerMessage& message);
  bool take_part(const ClientSession& session, Time now);
  void show(const ClientSession& session, Time now);
  bool may_stay_silent(Time now);
};

void ClientSession::State::take(const ClientSession& session, const ServerMessage& message) {
  std::visit(Overloaded{[&](const FramedMatchInfo& framed) {
                          match_info = std::make_shared<const MatchInfo>(framed.match_info);
                          assembly.emplace(*match_info, framed.frames);
                          match_status = MatchStatus(*match_info);
                          insight.reset();
                          helm.clear();
                        },
                        [&](const Insight& newer) { insight = newer; },
                        [&](const Announcement& announcement) {
                          match_status.hear(announcement);
                          const auto* notice = std::get_if<Notice>(&announcement);
                          if (notice != nullptr && session.on_notice) session.on_notice(*notice);
                        }},
             message);
}

void ClientSession::State::show(const ClientSession& session, Time now) {
  assembly->shown = assembly->newest;
  assembly->tables.recall(assembly->newest, assembly->snapshot.view);
  assembly->fleet.recall(assembly->snapshot.fleet);
  if (session.on_snapshot) session.on_snapshot(assembly->snapshot, now);
}

/// Snapshots that repeat changes show that the server is waiting for answers.
bool ClientSession::State::may_stay_silent(Time now) {
  return in.frames_skipped() == 0 && helm.empty() && !channel.has_news(now) && may_pass-- > 0;
}

/// Returns whether to answer.
bool ClientSession::State::take_part(const ClientSession& session, Time now) {
  if (!assembly || in.frame() == 0 || in.frame() < assembly->frames.first) return false;
  const auto tick = checked<Tick>(in.frame() - assembly->frames.of_tick_zero, tick_limit);
  const Tick baseline = tick - 1 - checked<Tick>(in.frames_skipped(), static_cast<std::size_t>(tick) + 1);
  if (tick < assembly->newest || tick == assembly->whole) return false;
  if (tick > assembly->heard) {
    link_quality.note(assembly->heard == no_baseline ? 0 : tick - assembly->heard - 1);
    assembly->heard = tick;
  }
  if (baseline > assembly->whole) {
    link_quality.doubt();
    return true;
  }
  if (tick > assembly->newest) {
    // Each part applies alone, so a snapshot that never became whole is still worth showing.
    if (assembly->shown < assembly->newest && assembly->whole != no_baseline) show(session, now);
    assembly->newest = tick;
    assembly->parts.reset();
    assembly->snapshot.helm.reset();
  }
  const auto apply = [&](DeltaTable& table, const auto& cells) {
    table.read({cells.data(), static_cast<std::size_t>(cells.size())}, baseline, tick);
  };
  apply(assembly->tables.units, in.units());
  apply(assembly->tables.shots, in.shots());
  apply(assembly->tables.sites, in.sites());
  apply(assembly->fleet.table, in.fleet());
  if (in.has_helm() && match_info->seat)
    assembly->snapshot.helm = decode_helm_echo(in.helm(), *match_info->map);
  assembly->parts.set(checked<std::size_t>(in.part(), max_parts));
  if (assembly->parts.count() <= in.last_part()) return false;
  assembly->whole = tick;
  snapshot_came = now;
  show(session, now);
  return !may_stay_silent(now);
}

ClientSession::ClientSession(const JoinOptions& joining) : state_(std::make_unique<State>()) {
  wire::Hello& hello = state_->hello;
  hello.set_protocol(protocol_version);
  hello.set_version(std::string(version()));
  hello.set_token(secret_bytes(token_bytes));
  hello.set_instance(secret_number());
  encode(joining, hello);
}

ClientSession::~ClientSession() = default;

const std::shared_ptr<const MatchInfo>& ClientSession::match_info() const { return state_->match_info; }
const Roster& ClientSession::roster() const { return state_->match_status.roster; }
const std::optional<Outcome>& ClientSession::outcome() const { return state_->match_status.outcome; }
const std::vector<Objective>& ClientSession::objectives() const { return state_->match_status.objectives; }
const std::optional<Insight>& ClientSession::insight() const { return state_->insight; }
const std::string& ClientSession::refusal() const { return state_->refusal; }
Duration ClientSession::round_trip() const { return state_->round_trip.value_or(Duration{}); }
float ClientSession::loss() const { return state_->link_quality.loss(); }
PhraseId ClientSession::refusal_id() const { return state_->refusal_id; }
void ClientSession::greet() { state_->greeting = true; }
void ClientSession::set_token(std::string token) { state_->hello.set_token(std::move(token)); }

void ClientSession::set_password(std::string_view password) {
  state_->hello.set_password(std::string(password.substr(0, max_password_bytes + 1)));
}

void ClientSession::send(const Request& request) { state_->channel.send(encode(request)); }

void ClientSession::steer(Tick tick, const Order& helm) {
  if (!state_->assembly) return;
  if (state_->helm.size() == repeated_helm_inputs) state_->helm.pop_front();
  wire::HelmInput& input = state_->helm.emplace_back();
  input.set_frame(state_->assembly->frames.of_tick_zero + static_cast<std::uint32_t>(tick));
  encode(helm, *input.mutable_order());
}

bool ClientSession::receive(std::string_view packet, Time now) {
  State& state = *state_;
  if (!state.refusal.empty()) return false;
  try {
    if (!state.in.ParseFromArray(packet.data(), static_cast<int>(packet.size())))
      throw ProtocolError("a packet cannot be read");
    state.greeting = false;
    state.hello.set_resumes(true);
    if (!state.in.other_protocol().empty() || state.in.has_refusal()) {
      const Phrase why =
          state.in.has_refusal() ? decode(state.in.refusal()) : Phrase{PhraseId::other_protocol};
      state.refusal_id = why.id;
      state.refusal =
          state.in.has_refusal() ? in_words(why) : plain_text(state.in.other_protocol(), max_chat_letters);
      if (state.refusal.empty())
        state.refusal = "The server ended the session. A newer game may be able to say why.";
      return false;
    }
    if (state.in.has_path_challenge()) {
      state.path_challenge = state.in.path_challenge();
      return true;
    }
    if (state.in.has_clock_ms()) {
      const Duration sample =
          std::chrono::milliseconds((clock_ms(now) - state.in.clock_ms() + 1) % clock_span_ms);
      state.round_trip = state.round_trip ? *state.round_trip + (sample - *state.round_trip) / 4 : sample;
    }
    if (state.in.has_reliable()) state.channel.read(state.in.reliable(), now);
    while (const std::optional<std::string> message = state.channel.take()) {
      if (const auto understood = decode_server_message(*message, state.match_info.get()))
        state.take(*this, *understood);
    }
    return state.take_part(*this, now);
  } catch (const ProtocolError& error) {
    state.refusal = std::string("The server sent something that this game cannot use: ") + error.what() + ".";
    return false;
  }
}

bool ClientSession::is_overdue(Time now) const {
  return now - std::max(state_->spoke, state_->snapshot_came) >= snapshot_patience;
}

std::string_view ClientSession::next_packet(Time now) {
  State& state = *state_;
  wire::ClientPacket& out = state.out;
  out.Clear();
  if (state.greeting) *out.mutable_hello() = state.hello;
  if (state.path_challenge) out.set_path_response(*std::exchange(state.path_challenge, std::nullopt));
  out.set_frame(0);
  if (state.assembly && state.assembly->whole != no_baseline) {
    out.set_frame(state.assembly->frames.of_tick_zero + static_cast<std::uint32_t>(state.assembly->whole));
  }
  out.set_trusts(state.link_quality.earns_trust(round_trip()) &&
                 now - state.snapshot_came < snapshot_patience);
  state.may_pass = out.trusts() ? snapshots_an_answer - 1 : 0;
  state.spoke = now;
  // Input for a tick that is long past would only mislead the server about how late input is.
  while (!state.helm.empty() && state.helm.front().frame() + ticks_per_second < out.frame())
    state.helm.pop_front();
  out.mutable_helm()->Add(state.helm.begin(), state.helm.end());
  if (now - state.clock_sent >= clock_period) {
    state.clock_sent = now;
    out.set_clock_ms(clock_ms(now));
  }
  if (state.channel.has_news(now)) {
    const std::size_t room_bytes = max_packet_bytes - out.ByteSizeLong();
    state.channel.write(*out.mutable_reliable(), room_bytes, now);
  }
  out.SerializeToString(&state.bytes);
  return state.bytes;
}

std::string_view ClientSession::farewell() {
  state_->out.Clear();
  state_->out.set_farewell(true);
  state_->out.SerializeToString(&state_->bytes);
  return state_->bytes;
}

}  // namespace ironwake
