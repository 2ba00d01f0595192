// Replay files. A fuzzer cannot get past checksums, so most inputs are the parts of a chunk, which are packed
// for it. Such a chunk is of today's format, unless the input begins with `format1_mark`.
#include "proto/replay.pb.h"
#include "server/match/match_events.hpp"
#include "server/record/replay_file.hpp"
#include "server/record/replay_inputs.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/protocol.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

constexpr std::size_t ample_bytes = 1U << 20U;
constexpr std::string_view format1_mark = "format 1";

/// A duel's header, and a short chunk of it.
struct ReplaySample {
  ReplaySample() {
    const Scratch folder;
    Match match(bot_match(1, 1));
    ReplayFile file(folder / "r", match.setup(), match.match_info({}));
    header = read_file(folder / "r", ample_bytes);
    ViewTables view_tables(match);
    Recorder recorder(match, view_tables);
    recorder.note(roster_of_bots(match.world()));
    recorder.note(Sinking{ship_of(SeatId{0}, 0), ClassId{1}, owner_at(SeatId{1}), {}, owner_at(SeatId{0})});
    match.take(Handover{SeatId{0}, false});
    match.take(SeatOrder{SeatId{0}, {.verb = Verb::move, .ships = whole_fleet, .point = {900, 900}}});
    match.take(Ping{PingKind::attack, {900, 900}, SeatId{1}});
    while (match.world().tick < 6) {
      match.tick();
      view_tables.record(match);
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

const ReplaySample& replay_sample() {
  static const ReplaySample made;
  return made;
}

void change_parts(wire::ReplayChunk& chunk, const std::function<std::string(const std::string&)>& change) {
  for (std::string& stream : *chunk.mutable_stream()) stream = change(stream);
  chunk.set_log(change(chunk.log()));
  chunk.set_inputs(change(chunk.inputs()));
}

/// Each length in these files takes two bytes.
std::string block_of(const std::string& bytes) {
  return std::string{static_cast<char>(bytes.size() | 0x80U), static_cast<char>(bytes.size() >> 7U)} + bytes;
}

/// A file of format 1, and its blocks: the header, and then the chunks.
struct Format1Sample {
  Format1Sample() {
    for (std::string_view rest = std::string_view(whole).substr(replay_mark.size()); !rest.empty();) {
      const std::size_t size = (static_cast<unsigned char>(rest[0]) & 0x7FU) |
                               std::size_t{static_cast<unsigned char>(rest[1])} << 7U;
      blocks.emplace_back(rest.substr(2, size));
      rest.remove_prefix(2 + size);
    }
  }

  std::string whole =
      read_file(IRONWAKE_SOURCE "/tests/fixtures/0.3.2/replays/mission.iwreplay", ample_bytes);
  std::vector<std::string> blocks;
  Replay kept{whole, "sample"};  ///< Keeps the map unpacked.
};

const Format1Sample& format1_sample() {
  static const Format1Sample made;
  return made;
}

wire::ReplayChunk unpacked_chunk(std::string_view block) {
  auto chunk = parse<wire::ReplayChunk>(block);
  change_parts(chunk, [](const std::string& part) { return expand(part, ample_bytes); });
  return chunk;
}

bool run_replay(std::string_view input) {
  std::string bytes(input);
  bool simulate = false;
  if (!input.starts_with(replay_mark)) {
    const bool is_old = input.starts_with(format1_mark);
    bytes = is_old ? std::string(replay_mark) + block_of(format1_sample().blocks[0]) : replay_sample().header;
    for (const std::string_view piece : pieces_of(input.substr(is_old ? format1_mark.size() : 0))) {
      wire::ReplayChunk chunk;
      if (!chunk.ParseFromString(std::string(piece))) return false;
      change_parts(chunk, [](const std::string& part) { return compress(part, Effort::quick); });
      bytes += block_of(chunk.SerializeAsString());
      simulate = chunk.is_last();
    }
  }
  try {
    Replay replay(bytes, "input");
    for (const Tick tick : {replay.last_tick(), replay.first_tick()}) {
      for (const std::optional<Team> side : {std::optional(Team::red), {}}) replay.view(tick, side);
      insist(replay.match_status(tick).roster.commanders.size() == seat_count(replay.match_info().team_size),
             "every seat is listed");
      insist(replay.intents(tick).size() <= replay.match_info().layout().size(), "a ship has one intent");
    }
    return !simulate || replay.last_tick() > ticks(2) || !find_divergence(replay);
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> replay_seeds() {
  auto chunk =
      unpacked_chunk(std::string_view(replay_sample().whole).substr(replay_sample().header.size() + 2));
  const std::string simulated = chunk.SerializeAsString();
  chunk.set_is_last(false);
  std::vector<std::string> seeds{replay_sample().whole, simulated, chunk.SerializeAsString(),
                                 format1_sample().whole};
  // The first chunk has the roster and dialogue, and the fifth has a fight.
  for (const std::size_t block : {1U, 5U})
    seeds.push_back(std::string(format1_mark) +
                    unpacked_chunk(format1_sample().blocks.at(block)).SerializeAsString());
  return seeds;
}

}  // namespace

constinit const FuzzTarget replay_target{"replays", run_replay, replay_seeds};

}  // namespace ironwake::server
