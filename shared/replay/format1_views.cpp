#include <bit>

#include "proto/replay_format1.pb.h"
#include "shared/protocol/protocol.hpp"
#include "shared/replay/format1.hpp"

namespace ironwake::format1 {
namespace {

constexpr std::uint64_t poses = std::uint64_t{1} << 42U;
constexpr std::uint64_t rates = (1U << 21U) + 1;
constexpr std::uint64_t amounts = 1U << 26U;

/// A position and its rates, run forward in integers: lengths in 1/2500 m, and speeds in 1/100 m/s.
struct Track {
  Tick stamp = -1;
  Tick tick = -1;
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::uint32_t heading = 0;
  std::int64_t speed = 0;
  std::int64_t turn = 0;
  std::int64_t acceleration = 0;
  std::int64_t height = 0;
  std::int64_t climb = 0;
  std::int64_t gravity = 0;

  static std::int64_t sine(std::uint32_t angle) {
    const bool westward = ((angle + (1U << 30U)) & (1U << 31U)) != 0;
    const std::int64_t t = static_cast<std::int32_t>(westward ? (1U << 31U) - angle : angle) >> 15;
    const std::int64_t s = t * t >> 15;
    return t * (51466 - (s * (21077 - (s * 2383 >> 15)) >> 15)) >> 15;
  }

  Motion run_to(Tick goal) {
    for (; tick < std::min(goal, stamp + 250); ++tick) {
      speed += acceleration;
      heading += static_cast<std::uint32_t>(turn * 238609);
      x += speed * sine(heading + (1U << 30U)) / (1 << 15);
      y += speed * sine(heading) / (1 << 15);
      height += climb - gravity / 2;
      climb -= gravity;
    }
    return {Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0F / 2500),
            {heading},
            static_cast<float>(speed) * (1.0F / 100),
            static_cast<float>(turn) * radians(0.5F)};
  }
};

struct Row {
  std::array<std::uint64_t, 10> cells{};
  Tick stamp = -1;  ///< When column 0 was written.
  Track track;

  [[nodiscard]] std::int64_t rate(std::size_t column) const {
    const auto half = static_cast<std::int64_t>(cells[column] / 2);
    return cells[column] % 2 == 0 ? half : -half - 1;
  }

  /// Returns whether the track had to start again from the row's pose.
  bool restart(Tick tick) {
    if (track.stamp == stamp && track.tick <= tick) return false;
    track = {stamp, stamp, static_cast<std::int64_t>(cells[0] >> 12U & 0x7FFFU) * 625,
             static_cast<std::int64_t>(cells[0] >> 27U) * 625, static_cast<std::uint32_t>(cells[0] << 20U)};
    return true;
  }

  template <class Id>
  [[nodiscard]] std::optional<Id> id(std::size_t column) const {
    return cells[column] == 0 ? std::nullopt : std::optional(static_cast<Id>(cells[column] - 1));
  }
};

/// Each changed row is the count of rows skipped, a mask of its changed columns, and their values. In a key
/// frame a pose is followed by its age.
struct Table {
  std::vector<std::uint64_t> limits;
  std::size_t most_rows = 0;
  std::vector<Row> rows;

  void apply(const google::protobuf::RepeatedField<std::uint64_t>& in, bool is_key, Tick now) {
    int next = 0;
    const auto take = [&](std::uint64_t limit) {
      if (next == in.size()) throw ProtocolError("a snapshot is cut short");
      return checked<std::uint64_t>(in[next++], limit);
    };
    for (std::size_t row = 0; next < in.size(); ++row) {
      row += take(most_rows - row);
      rows.resize(std::max(rows.size(), row + 1));
      for (std::uint64_t mask = take(std::uint64_t{1} << limits.size()); mask != 0; mask &= mask - 1) {
        const auto column = static_cast<std::size_t>(std::countr_zero(mask));
        rows[row].cells[column] = take(limits[column]);
        if (limits[column] != poses) continue;
        rows[row].stamp = now - (is_key && now > 0 ? static_cast<Tick>(take(number(now + 1))) : 0);
      }
    }
  }
};

class Reader {
 public:
  Reader(const MatchInfo& match, const std::string& stream, Tick key_tick)
      : match_(match), stream_(parse<wire::format1::Stream>(stream)), key_tick_(key_tick) {
    const std::size_t ships = ship_count(match);
    const std::size_t sites = match.map->settlements().size();
    ships_ = {
        {poses, rates, rates, rates, amounts, 65, 32, match.rules->classes.size(), ships + 1, sites + 1},
        ships,
        std::vector<Row>(ships)};
    shots_ = {
        {poses, 48, rates, rates, rates, ships + 1, rates, rates, match.rules->weapons.size() * 4, rates},
        16384};
    sites_ = {{8, 3, 3, 101, amounts, amounts}, sites, std::vector<Row>(sites)};
  }

  void operator()(Tick tick, View& view) {
    for (; applied_ <= tick - key_tick_; ++applied_) {
      if (applied_ >= stream_.frames_size()) throw ProtocolError("a stream of snapshots is cut short");
      const auto& frame = stream_.frames(applied_);
      ships_.apply(frame.ships(), applied_ == 0, key_tick_ + applied_);
      shots_.apply(frame.shots(), applied_ == 0, key_tick_ + applied_);
      sites_.apply(frame.sites(), applied_ == 0, key_tick_ + applied_);
    }
    view = {tick, std::vector<Contact>(match_.layout().size())};
    for (std::size_t row = 0; row < view.units.size(); ++row) view.units[row].id = static_cast<UnitId>(row);
    for (std::size_t row = 0; row < ships_.rows.size(); ++row)
      read_ship(ships_.rows[row], tick, view.units[index(unit_numbered(row, match_))]);
    for (Contact& ship : view.units) {
      if (ship.beam_target && view[*ship.beam_target].presence == Presence::absent) ship.beam_target.reset();
    }
    for (Row& row : shots_.rows) view.shots.push_back(read_shot(row, tick));
    for (const Row& row : sites_.rows) {
      enum : std::size_t { flags, owner, claimant, claim, people, stores };
      view.sites.push_back({(row.cells[flags] & 1U) != 0, (row.cells[flags] & 2U) != 0,
                            (row.cells[flags] & 4U) != 0, row.id<Team>(owner), row.id<Team>(claimant),
                            static_cast<int>(row.cells[claim]), static_cast<int>(row.cells[people]),
                            static_cast<int>(row.cells[stores])});
    }
  }

 private:
  [[nodiscard]] std::optional<UnitId> unit_in(std::uint64_t cell) const {
    return cell == 0 ? std::nullopt : std::optional(unit_numbered(cell - 1, match_));
  }

  void read_ship(Row& row, Tick tick, Contact& ship) const {
    enum : std::size_t { pose, speed, turn, acceleration, hull, aim, state, ship_class, beam, working };
    const std::uint64_t flags = row.cells[state];
    ship.presence =
        std::array{Presence::absent, Presence::afloat, Presence::sinking, Presence::arriving}[flags & 3U];
    if (ship.presence == Presence::absent) return;
    ship.owner = match_.layout().owner_of(ship.id);
    ship.ship_class = static_cast<ClassId>(row.cells[ship_class]);
    ship.layer = (flags & 4U) != 0 ? Layer::submerged : Layer::surface;
    ship.shielded = (flags & 8U) != 0;
    ship.spooling = (flags & 16U) != 0;
    ship.hull = static_cast<float>(row.cells[hull]);
    if (row.cells[aim] != 0) ship.aim = Angle{static_cast<std::uint32_t>((row.cells[aim] - 1) << 26U)};
    ship.beam_target = unit_in(row.cells[beam]);
    ship.working = row.id<SiteId>(working);
    if (row.restart(tick)) {
      row.track.speed = row.rate(speed) * 25;
      row.track.turn = row.rate(turn);
      row.track.acceleration = row.rate(acceleration);
    }
    ship.motion = row.track.run_to(tick);
  }

  Shot read_shot(Row& row, Tick tick) const {
    enum : std::size_t { pose, state, life, speed, climb, shooter, height, turn, weapon, gravity };
    using enum Fate;
    Shot shot{std::array{gone, live, splashed, hit_ship, hit_land, shot_down}[row.cells[state] % 6],
              static_cast<std::uint8_t>(row.cells[state] / 6)};
    if (shot.fate == gone) return shot;
    shot.weapon = static_cast<WeaponId>(row.cells[weapon] / 4);
    shot.team = std::array{Team::blue, Team::red, Team::harvesters, Team::raiders}[row.cells[weapon] % 4];
    shot.shooter = unit_in(row.cells[shooter]);
    shot.ends = row.stamp + static_cast<Tick>(row.cells[life]);
    if (row.restart(std::min(tick, shot.ends))) {
      row.track.speed = row.rate(speed) * 25;
      row.track.turn = row.rate(turn);
      row.track.height = row.rate(height) * 2500;
      row.track.climb = row.rate(climb) * 100;
      row.track.gravity = row.rate(gravity);
    }
    shot.motion = row.track.run_to(std::min(tick, shot.ends));
    shot.height_m = static_cast<float>(std::max<std::int64_t>(row.track.height, 0)) / 2500;
    shot.climb_mps = static_cast<float>(row.track.climb) / 100;
    return shot;
  }

  MatchInfo match_;
  wire::format1::Stream stream_;
  Tick key_tick_;
  int applied_ = 0;  ///< Frames so far.
  Table ships_;
  Table shots_;
  Table sites_;
};

}  // namespace

ViewReader read_views(const MatchInfo& match, const std::string& stream, Tick key_tick) {
  return Reader(match, stream, key_tick);
}

}  // namespace ironwake::format1
