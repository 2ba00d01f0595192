// The sea. COASTAL adds the seabed, the surf and the beach, and FOG_EDGE looks the fog up at each pixel.

VARYING vec4 wave_uv;  // For the swell, then the chop.
VARYING vec4 place;    // On the chart, then the haze and the width of a pixel.
VARYING vec3 ray;
VARYING float sheen;   // Highest along the path of glints.
flat VARYING vec4 steady;  // How well the tile is seen, the phase of the surf, and the strength of glints.

flat VARYING vec2 lit_slope;  // That of the far side of a wave, which mirrors the sky.

const mat2 askew = mat2(0.88, 0.47, -0.47, 0.88);

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 corner_ray;

void main() {
  float depth_m = eye.y / max(-corner_ray.y, 0.02);
  ray = corner_ray.xyz * depth_m;
  vec2 at = eye.xz + ray.xz;
  wave_uv = vec4(askew * at / 610.0 + time_s * vec2(0.002, 0.006), at / 190.0 - time_s * vec2(0.007, 0.011));
  place = vec4(chart_uv(at), haze_at(depth_m), depth_m / focal_px);
  // The glints keep to the upper left of the picture, whichever way the camera faces, and shrink up close.
  sheen = 0.03 * corner.y - 0.025 * corner.x - 0.07 * ramp(0.8, 0.2, place.w);
  steady = vec4(corner_ray.w, fract(time_s * 0.17), flash, 0);
  lit_slope = -0.8 * normalize(ahead.xz + 0.45 * vec2(ahead.z, -ahead.x) + 1e-5);
  gl_Position = vec4(corner, 0, 1) * depth_m;
}
#else
uniform sampler2D swell;

const vec3 trough_colour = vec3(0.01, 0.275, 0.485);
const vec3 crest_colour = vec3(0.02, 0.5, 0.65);
const vec3 mirror_colour = vec3(0.42, 0.78, 0.92);
const vec3 glint_colour = vec3(0.88, 0.98, 1.0);
const vec3 shelf_colour = vec3(0.03, 0.64, 0.73);
const vec3 lagoon_colour = vec3(0.30, 0.86, 0.79);
const vec3 reef_colour = vec3(0.04, 0.46, 0.55);

#ifdef COASTAL
vec3 over_seabed(vec3 water, vec4 charted, float lace, float light) {
  float shallow = charted.g;
  float reef = ramp(0.62, 0.85, charted.b + 0.35 * (0.55 - lace)) * ramp(0.92, 0.74, shallow);
  vec3 bed = mix(shelf_colour, lagoon_colour, ramp(0.4, 0.88, shallow));
  bed = mix(bed, reef_colour, 0.45 * reef);
  bed = mix(bed, sand_colour, 0.55 * ramp(0.84, 1.0, shallow));
  bed += 0.1 * ramp(0.5, 0.7, lace) * shallow + 0.1 * light;
  return mix(water, bed, smoothstep(0.0, 0.62, shallow));
}

// Ripples run in towards every island, break, and wash up its beach.
vec3 with_shore(vec3 water, vec4 charted, float lace, float heave) {
  float off_m = shore_m(charted);
  float phase = fract(off_m * 0.075 + steady.y + heave * 0.55);
  float ripple = ramp(0.0, 0.04 + 0.08 * place.w, phase) * ramp(0.55, 0.0, phase) * ramp(42.0, 8.0, off_m);
  float wash_m = off_m + 2.6 * abs(phase - 0.5) - 0.6;
  float surf = max(ripple, ramp(5.0, 0.0, wash_m));
  water = mix(water, foam_colour, ramp(0.74, 1.05, surf + lace * 0.62) * 0.7 + ripple * 0.3);
  vec3 sand = sand_colour * (mix(vec3(0.85, 0.82, 0.77), vec3(0.98), ramp(-1.5, -5.0, off_m)) + 0.05 * lace);
  vec3 colour = mix(water, sand, ramp(0.3, -0.3 - place.w, wash_m));
  return colour * mix(vec3(0.6, 0.72, 0.84), vec3(1), ramp(0.0, 0.66, charted.a));
}
#endif

void main() {
  vec4 heave = texture(swell, wave_uv.xy);
  vec4 chop = texture(waves, wave_uv.zw + heave.rg * 0.012);
  vec2 slope = (heave.rg - 0.5) * (askew * 0.8) + chop.rg - 0.5;
  float height = 0.6 * heave.b + 0.4 * chop.b;

  float light = dot(slope, lit_slope);
  vec3 colour = mix(trough_colour, crest_colour, saturate(0.14 + height * 0.85 + light * 0.36));
  float grazing = saturate(1.0 + ray.y * inversesqrt(dot(ray, ray)) + light * 0.58);
  colour = mix(colour, mirror_colour, grazing * grazing * grazing * 0.75);

#ifdef FOG_EDGE
  float seen = texture(sight, place.xy).r;
#else
  float seen = steady.x;
#endif
#ifdef COASTAL
  vec4 charted = texture(chart, place.xy);
  colour = over_seabed(colour, charted, chop.a, light);
#endif

  // White on the water means a wake or a splash, so glints are small.
  float sparkle = 0.55 * chop.a + 0.85 * light + sheen + 0.12 * (heave.b - 0.4);
  float glint = ramp(0.66, 0.86, sparkle) * steady.z * seen;
  colour = mix(colour, glint_colour, glint * 0.75);
#ifdef COASTAL
  colour = with_shore(colour, charted, chop.a, heave.b);
#endif
  pixel = vec4(through_air(through_fog(colour, seen), place.z), 1);
}
#endif
