#include "client/render/renderer.hpp"

#include "client/render/effects/blasts.hpp"
#include "client/render/effects/bursts.hpp"
#include "client/render/effects/trails.hpp"
#include "client/render/effects/warp.hpp"
#include "client/render/layer_cache.hpp"
#include "client/render/models/ships.hpp"
#include "client/render/world/fog_texture.hpp"
#include "client/render/world/land.hpp"
#include "client/render/world/lines.hpp"
#include "client/render/world/night.hpp"
#include "client/render/world/settlements.hpp"
#include "client/render/world/wakes.hpp"
#include "client/render/world/water.hpp"

namespace ironwake::client {

using namespace render;

namespace {

constexpr double clock_wrap_s = 4000;

/// After a longer gap than this, as when a replay seeks, what was in the air or on the water is stale.
constexpr double longest_gap_s = 2;
constexpr double longest_step_s = 0.25;

/// What is built for one match.
struct Theatre {
  Theatre(std::shared_ptr<const Rules> match_rules, std::shared_ptr<const Map> match_map,
          const std::filesystem::path& model_folder)
      : rules(std::move(match_rules)),
        map(std::move(match_map)),
        terrain(*map),
        chart(terrain.chart(), Sampling::clamped),
        fog(*map),
        models(build_models(*rules, model_folder)),
        settlements(terrain, models) {}

  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const Map> map;
  Terrain terrain;
  Texture chart;
  FogTexture fog;
  Models models;
  Settlements settlements;
  ShipPoses poses;
};

}  // namespace

struct Renderer::Layers {
  RenderOptions options;
  std::filesystem::path model_folder;
  std::optional<Theatre> theatre;
  std::optional<double> last_time_s;
  Random random;

  FrameBlock frame_block;
  Water water;
  Wakes wakes;
  Lines lines;
  Land land;
  Ships ships;
  Sprites sprites;
  Particles particles;
  Bursts bursts;
  Night night;
  LayerSchedule schedule;
  LayerCache water_cache{LayerCache::Depth::opaque};
  LayerCache under_water_cache{LayerCache::Depth::flat};
  LayerCache wakes_cache{LayerCache::Depth::flat};
  LayerCache islands_cache{LayerCache::Depth::first};
  LayerCache boats_cache{LayerCache::Depth::shared};
  LayerCache effects_cache{LayerCache::Depth::behind};
  Target picture;
  std::optional<Scene> frozen;  ///< What the picture shows, while time stands still.
  bool sky_shows = false;  ///< Whether the picture to show is the night's, which has that of the sea in it.

  /// The picture at the window's size and upside down, as windows are stored, so that showing it is a copy.
  Target stretched;
  bool stretched_is_stale = true;
  Program stretch_program{"stretch"};
  Geometry stretch_geometry{Field::float2};

  void stretch(glm::ivec2 window_px) {
    if (stretched.size_px() != window_px) stretched = Target(window_px, false);
    stretched.bind();
    (sky_shows ? night.picture() : picture).colour().bind(Unit::picture);
    stretch_program.use();
    stretch_geometry.stream(GL_TRIANGLES, std::array<glm::vec2, 3>{{{0, 0}, {2, 0}, {0, 2}}});
    stretched_is_stale = false;
  }

  /// Moves the clock to the Scene's time, and returns the step.
  float advance_to(double time_s) {
    const double gap_s = time_s - last_time_s.value_or(time_s);
    if (!last_time_s || gap_s < -longest_step_s || gap_s > longest_gap_s) {
      wakes.forget();
      particles.forget();
      bursts.forget();
      schedule.forget();
    }
    last_time_s = time_s;
    return static_cast<float>(std::clamp(gap_s, 0.0, longest_step_s));
  }

  void burst(const Frame& frame, const Vessel* wreck) {
    if (wreck == nullptr || !frame.lens.sees(wreck->centre(), wreck->radius_m())) return;
    bursts.add(frame.lens, take_sprite(frame, ships, *wreck), random);
  }

  /// The sea's life goes on under the sky too.
  void advance(const Frame& frame) {
    theatre->poses.update(frame, theatre->models);
    particles.advance(frame.elapsed_s);
    bursts.advance(frame.elapsed_s);
  }

  void animate(const Frame& frame) {
    const ShipPoses& poses = theatre->poses;
    sprites.start(frame.lens);
    const Emitter emit{frame, particles, random};
    for (const Effect& effect : frame.scene.effects) {
      show_effect(emit, poses, effect);
      if (effect.kind == EffectKind::destroyed) burst(frame, poses.find(effect.ship));
    }
    for (const Vessel& vessel : poses.vessels()) show_vessel(emit, sprites, poses, vessel);
    for (const SceneShot& shot : frame.scene.shots) show_shot(emit, sprites, shot);
    show_warps(emit, sprites, poses);
    theatre->settlements.show(emit, sprites, poses, theatre->fog.map());
    particles.draw(frame, sprites);
  }

  /// The sea and all that lies on it write no depth, so nothing above can clip into them.
  void compose(const Frame& frame, const PerLayer<LayerUpdate>& turns) {
    const auto turn = [&](WorldLayer layer) { return turns[index(layer)]; };
    picture.bind();
    clear_target();
    water_cache.show(turn(WorldLayer::water), picture,
                     [&](const Target&) { water.draw(frame, theatre->terrain, theatre->fog.map()); });
    under_water_cache.show(turn(WorldLayer::under_water), picture,
                           [&](const Target& target) { ships.draw_submerged(frame, target); });
    wakes_cache.show(turn(WorldLayer::boats), picture, [&](const Target&) {
      wakes.draw(frame, theatre->poses.vessels());
      sprites.draw_laid();
      lines.draw(frame, *theatre->map);
    });
    islands_cache.show(turn(WorldLayer::islands), picture, [&](const Target&) { land.draw(frame); });
    boats_cache.show(turn(WorldLayer::boats), picture,
                     [&](const Target& target) { ships.draw_surfaced(frame, target); });
    effects_cache.show(turn(WorldLayer::effects), picture, [&](const Target&) {
      sprites.draw_airborne();
      bursts.draw();
    });
  }

  LayerSet draw_sea(const Frame& frame) {
    publish(frame_block, frame, theatre->terrain.extent_m());
    theatre->fog.update(frame);
    theatre->chart.bind(Unit::chart);
    animate(frame);
    wakes.follow(frame, theatre->poses.vessels());
    ships.gather(frame, theatre->models, theatre->poses.vessels(), theatre->settlements.props());

    LayerSet occupied = ~LayerSet{};
    occupied[index(WorldLayer::under_water)] = ships.any_submerged();
    occupied[index(WorldLayer::effects)] = sprites.any_airborne() || !bursts.empty();
    const PerLayer<LayerUpdate> turns = schedule.plan(frame, occupied, theatre->fog.map().relit_land());
    compose(frame, turns);
    LayerSet drawn;
    for (std::size_t layer = 0; layer < layer_count; ++layer)
      drawn[layer] = turns[layer] == LayerUpdate::direct || turns[layer] == LayerUpdate::refresh;
    return drawn;
  }
};

Renderer::Renderer() : layers_(std::make_unique<Layers>()) {}

Renderer::~Renderer() = default;

void Renderer::set_options(const RenderOptions& options) {
  if (std::exchange(layers_->options, options) == options) return;
  layers_->schedule.forget();
  layers_->frozen.reset();
}

void Renderer::set_model_folder(std::filesystem::path folder) { layers_->model_folder = std::move(folder); }

void Renderer::set_match(std::shared_ptr<const Rules> rules, std::shared_ptr<const Map> map) {
  const Theatre& theatre = layers_->theatre.emplace(std::move(rules), std::move(map), layers_->model_folder);
  layers_->land.build(theatre.terrain);
  layers_->ships.build(theatre.models);
  layers_->last_time_s.reset();
  layers_->frozen.reset();
}

std::optional<LayerSet> Renderer::draw(const Scene& scene, glm::ivec2 size_px) {
  Layers& layers = *layers_;
  if (!layers.theatre || size_px.x <= 0 || size_px.y <= 0) return std::nullopt;
  if (layers.picture.size_px() != size_px) {
    layers.picture = Target(size_px, true);
  } else if (layers.frozen == scene) {
    return std::nullopt;
  }
  layers.frozen = layers.last_time_s == scene.time_s ? std::optional(scene) : std::nullopt;
  const Frame frame{scene,
                    *layers.theatre->rules,
                    layers.options,
                    Lens(scene.viewpoint, size_px),
                    static_cast<float>(std::fmod(scene.time_s, clock_wrap_s)),
                    layers.advance_to(scene.time_s)};
  layers.advance(frame);
  if (!sea_shows(scene.sky)) layers.schedule.forget();
  const LayerSet drawn = sea_shows(scene.sky) ? layers.draw_sea(frame) : LayerSet{};
  layers.sky_shows = scene.sky.cover > 0 || scene.sky.sea_scale < 1;
  if (layers.sky_shows) layers.night.draw(frame, layers.picture);
  layers.stretched_is_stale = true;
  return drawn;
}

void Renderer::present(glm::ivec2 window_px) {
  Layers& layers = *layers_;
  const bool ready = layers.picture.size_px().x > 0 && window_px.x > 0 && window_px.y > 0;
  begin(Pass::backdrop);
  if (ready && (layers.stretched_is_stale || layers.stretched.size_px() != window_px)) {
    layers.stretch(window_px);
  }
  glActiveTexture(GL_TEXTURE0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, window_px.x, window_px.y);
  if (ready) {
    layers.stretched.copy_flipped();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  } else {
    clear_target();
  }
}

}  // namespace ironwake::client
