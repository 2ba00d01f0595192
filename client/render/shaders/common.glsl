// What every shader starts with: the frame's uniforms, the shared textures, and the light.

#ifdef VERTEX
// A software rasteriser reads a uniform four times slower than a varying, so pixels get none.
layout(std140) uniform Frame {
  mat4 to_clip;
  vec3 eye;
  float time_s;
  vec3 to_sun;
  float flash;  // 1, or less for players who want less flashing.
  vec3 ahead;
  float focal_px;
  vec2 per_extent_m;  // With chart_origin, maps the sea on to `chart` and `sight`.
  vec2 chart_origin;
  float haze_from_m;
  float haze_per_m;
};

vec2 chart_uv(vec2 at) { return at * per_extent_m + chart_origin; }
float haze_at(float depth_m) { return (depth_m - haze_from_m) * haze_per_m; }

#define VARYING out
#else
#define VARYING in
out vec4 pixel;
#endif

// Red and green: the slope east and south, about 0.5. Blue: the height. Alpha: a lace of foam.
uniform sampler2D waves;

// Red: the distance from the shore. Green: shallowness. Blue: reefs, or woods on land. Alpha: direct sun.
uniform sampler2D chart;

// Red: 0 in the fog of war, 1 in sight.
uniform sampler2D sight;

const vec3 haze_colour = vec3(0.55, 0.78, 0.92);
const vec3 foam_colour = vec3(0.96, 0.99, 1.0);
const vec3 sand_colour = vec3(0.97, 0.89, 0.68);
const vec3 sun_colour = vec3(0.62, 0.55, 0.42);
const vec3 sky_colour = vec3(0.56, 0.63, 0.74);

float saturate(float value) { return clamp(value, 0.0, 1.0); }

// From 0 at `from` to 1 at `to`, which may be the smaller.
float ramp(float from, float to, float value) { return saturate((value - from) * (1.0 / (to - from))); }

// Positive on water. Only good near the shore.
float shore_m(vec4 charted) { return charted.r * 72.0 - 28.0; }

vec3 through_air(vec3 colour, float haze) { return mix(colour, haze_colour, clamp(haze, 0.0, 0.85)); }

vec3 through_fog(vec3 colour, float seen) {
  vec3 dusk = colour * vec3(0.47, 0.5, 0.54) + dot(colour, vec3(0.05, 0.1, 0.02)) + vec3(0.0, 0.01, 0.04);
  return mix(dusk, colour, seen);
}
