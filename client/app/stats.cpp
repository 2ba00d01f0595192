#include "client/app/stats.hpp"

#include <fstream>

#include <nlohmann/json.hpp>

#include "client/platform/platform.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const RateMeter& meter) { return {{"fps", meter.mean_hz()}, {"p99_ms", meter.p99_ms()}}; }

Json describe(const MatchContext& match_context) {
  const ClientMatch& match = match_context.match;
  Json ships = Json::array();
  for (const SceneShip& ship : match.scene.ships) {
    const Point seen = match_context.battle_input.lens().project(ship.motion.position);
    ships.push_back({{"commander", match.name_of(ship.owner)},
                     {"class", match.rules()[ship.ship_class].id},
                     {"team", name(ship.owner.team)},
                     {"health", ship.health},
                     {"sea_m", {ship.motion.position.x, ship.motion.position.y}},
                     {"screen", {seen.x, seen.y}}});
  }
  return {{"tick", match.latest.view.tick},
          {"team", match.seat() ? Json(name(team_of(*match.seat()))) : Json()},
          {"over", match.outcome.has_value()},
          {"paused", match.roster.paused},
          {"sea_m", {match.map().size_m().x, match.map().size_m().y}},
          {"orders_given", match_context.battle_input.orders().orders_given()},
          {"ping_ms", to_seconds(match.round_trip) * 1000},
          {"ships_in_sight", ships}};
}

}  // namespace

void FrameStats::count_world(Time now, float scale, LayerSet drawn, const MatchContext& shown) {
  const ClientMatch& match = shown.match;
  const Lens& lens = shown.battle_input.lens();
  world.count(now);
  for (std::size_t layer = 0; layer < layer_count; ++layer) {
    if (!drawn[layer]) continue;
    layers[layer].count(now);
    ++layer_frames[layer];
  }
  render_scale = scale;
  render_scale_sum += scale;
  ++world_frames;
  extrapolated_frames += match.snapshots.upcoming() == nullptr && !match.roster.paused ? 1 : 0;
  for (const SceneShip& ship : match.scene.ships)
    ships_on_screen_sum += lens.shows(lens.project(ship.motion.position)) ? 1 : 0;
  for (const SceneShot& shot : match.scene.shots)
    shots_on_screen_sum += lens.shows(lens.project(shot.position)) ? 1 : 0;
}

void FrameStats::tell(ui::NetStats& net_stats, Time now) const {
  net_stats.ui_hz = ui.recent_hz(now);
  net_stats.world_hz = world.recent_hz(now);
  for (std::size_t layer = 0; layer < layer_count; ++layer)
    net_stats.layer_hz[layer] = layers[layer].recent_hz(now);
  net_stats.render_scale = render_scale;
}

void write_stats(const std::filesystem::path& path, const FrameStats& stats,
                 const MatchContext* match_context) {
  const double frames = std::max(1, stats.world_frames);
  Json layer_fps;
  for (std::size_t layer = 0; layer < layer_count; ++layer)
    layer_fps[std::string(layer_names[layer].id)] =
        stats.world.mean_hz() * stats.layer_frames[layer] / frames;
  const Json json{{"ui", describe(stats.ui)},
                  {"world", describe(stats.world)},
                  {"layer_fps", layer_fps},
                  {"ships_on_screen", stats.ships_on_screen_sum / frames},
                  {"shots_on_screen", stats.shots_on_screen_sum / frames},
                  {"render_scale", stats.render_scale_sum / frames},
                  {"last_render_scale", stats.render_scale},
                  {"extrapolated_share", stats.extrapolated_frames / frames},
                  {"playable_after_s", stats.playable_after_s ? Json(*stats.playable_after_s) : Json()},
                  {"seeks_ms", stats.seeks_ms},
                  {"peak_memory_mb", peak_memory_mb()},
                  {"match", match_context != nullptr ? describe(*match_context) : Json()}};
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  // Replacing a pipe or a device, such as /dev/stdout, would not write to it.
  if (exists(symlink_status(path)) && !is_regular_file(symlink_status(path))) {
    std::ofstream stream;
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    stream.open(path);
    stream << text << std::flush;
  } else {
    write_file(path, text);
  }
}

}  // namespace ironwake::client
