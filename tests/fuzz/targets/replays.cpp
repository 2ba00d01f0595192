// Replay files. A fuzzer cannot get past checksums, so most inputs are the parts of a reel, which are packed
// for it.
#include "proto/replay.pb.h"
#include "server/match/herald.hpp"
#include "server/record/origin.hpp"
#include "server/record/replay_file.hpp"
#include "shared/net/compression.hpp"
#include "shared/net/protocol.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake {
namespace {

constexpr std::size_t ample_bytes = 1U << 20U;

/// A duel's header, and a short reel of it.
struct Sample {
  Sample() {
    const Scratch folder;
    Match match(bot_match(1, 1));
    ReplayFile file(folder / "r", match.setup(), match.briefing({}));
    header = read_file(folder / "r", ample_bytes);
    Coverage coverage(match);
    Recorder recorder(match, coverage);
    recorder.note(roster_of_bots(match.world()));
    recorder.note(Sinking{ship_of(SeatId{0}, 0), ClassId{1}, ship_of(SeatId{1}, 0)});
    match.take(Handover{SeatId{0}, false});
    match.take(SeatOrder{SeatId{0}, {.verb = Verb::move, .ships = whole_fleet, .point = {900, 900}}});
    match.take(Ping{PingKind::attack, {900, 900}, SeatId{1}});
    while (match.world().tick < 6) {
      match.tick();
      coverage.record(match);
      recorder.record();
    }
    file.append(recorder.cut(), true);
    whole = read_file(folder / "r", ample_bytes);
    kept.emplace(whole, "sample");
  }

  std::string header;
  std::string whole;
  std::optional<Replay> kept;  ///< Keeps the map unpacked.
};

const Sample& sample() {
  static const Sample made;
  return made;
}

void change_parts(wire::Reel& reel, const std::function<std::string(const std::string&)>& change) {
  for (std::string& footage : *reel.mutable_footage()) footage = change(footage);
  reel.set_log(change(reel.log()));
  reel.set_inputs(change(reel.inputs()));
}

/// Each length in these files takes two bytes.
std::string block_of(const std::string& bytes) {
  return std::string{static_cast<char>(bytes.size() | 0x80U), static_cast<char>(bytes.size() >> 7U)} + bytes;
}

bool run(std::string_view input) {
  std::string bytes(input);
  bool simulate = false;
  if (!input.starts_with(replay_mark)) {
    bytes = sample().header;
    for (const std::string_view piece : pieces_of(input)) {
      wire::Reel reel;
      if (!reel.ParseFromString(std::string(piece))) return false;
      change_parts(reel, [](const std::string& part) { return compress(part, Effort::quick); });
      bytes += block_of(reel.SerializeAsString());
      simulate = reel.is_last();
    }
  }
  try {
    Replay replay(bytes, "input");
    for (const Tick tick : {replay.last_tick(), replay.first_tick()}) {
      for (const std::optional<Team> side : {std::optional(Team::red), {}}) replay.view(tick, side);
      insist(replay.situation(tick).roster.commanders.size() == seat_count(replay.briefing().team_size),
             "every seat is listed");
      insist(replay.intents(tick).size() <= ship_count(replay.briefing().team_size), "a ship has one intent");
    }
    return !simulate || replay.last_tick() > ticks(2) || !find_divergence(replay);
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> seeds() {
  auto reel = parse<wire::Reel>(std::string_view(sample().whole).substr(sample().header.size() + 2));
  change_parts(reel, [](const std::string& part) { return expand(part, ample_bytes); });
  const std::string simulated = reel.SerializeAsString();
  reel.set_is_last(false);
  return {sample().whole, simulated, reel.SerializeAsString()};
}

}  // namespace

constinit const FuzzTarget replay_target{"replays", run, seeds};

}  // namespace ironwake
