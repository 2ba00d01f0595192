// The sea, found by following each pixel's ray. COASTAL adds the seabed, the surf and the beach.

VARYING vec3 ray;

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 corner_ray;

void main() {
  ray = corner_ray;
  gl_Position = vec4(corner, 0, 1);
}
#else

const vec3 trough_colour = vec3(0.02, 0.33, 0.62);
const vec3 crest_colour = vec3(0.05, 0.53, 0.77);
const vec3 mirror_colour = vec3(0.45, 0.78, 0.95);
const vec3 shelf_colour = vec3(0.04, 0.67, 0.79);
const vec3 lagoon_colour = vec3(0.33, 0.88, 0.81);
const vec3 reef_colour = vec3(0.05, 0.50, 0.58);
const mat2 askew = mat2(0.88, 0.47, -0.47, 0.88);

#ifdef COASTAL
vec3 over_seabed(vec3 water, vec4 charted, float lace, float light) {
  float shallow = charted.g;
  vec3 bed = mix(shelf_colour, lagoon_colour, ramp(0.4, 0.88, shallow));
  bed = mix(bed, reef_colour, 0.5 * ramp(0.6, 0.68, charted.b) * ramp(0.92, 0.7, shallow));
  bed = mix(bed, sand_colour, 0.55 * ramp(0.84, 1.0, shallow));
  bed += 0.09 * ramp(0.45, 0.7, lace) * shallow + 0.09 * light;
  return mix(water, bed, smoothstep(0.0, 0.62, shallow));
}

// Ripples run in towards every island, break, and wash up its beach.
vec3 with_shore(vec3 water, vec4 charted, float lace, float swell, float pixel_m) {
  float off_m = shore_m(charted);
  float phase = fract(off_m * 0.075 + time_s * 0.17 + swell * 0.55);
  float ripple = ramp(0.0, 0.04 + 0.07 * pixel_m, phase) * ramp(0.5, 0.0, phase) * ramp(34.0, 4.0, off_m);
  float wash_m = off_m + 2.6 * abs(phase - 0.5) - 0.6;
  float surf = max(ripple, ramp(5.0, 0.0, wash_m));
  water = mix(water, foam_colour, ramp(0.72, 1.05, surf + lace * 0.62) * 0.8 + ripple * 0.2);
  vec3 sand = sand_colour * mix(vec3(0.86, 0.83, 0.78), vec3(1), ramp(-1.5, -5.0, off_m));
  vec3 colour = mix(water, sand, ramp(0.3, -0.3 - pixel_m, wash_m));
  return colour * mix(vec3(0.62, 0.72, 0.84), vec3(1), charted.a);
}
#endif

void main() {
  float depth_m = eye.y / max(-ray.y, 0.02);
  vec2 at = eye.xz + ray.xz * depth_m;
  vec4 swell = texture(waves, askew * at * (1.0 / 610.0) + time_s * vec2(0.002, 0.006));
  vec4 chop = texture(waves, at * (1.0 / 190.0) + time_s * vec2(-0.007, -0.011) + swell.rg * 0.012);
  vec2 slope = (swell.rg - 0.5) * askew * 0.8 + chop.rg - 0.5;
  float height = 0.6 * swell.b + 0.4 * chop.b;

  vec3 view = ray * inversesqrt(dot(ray, ray));
  float tilt = -dot(slope, view.xz);  // Positive on the far side of a wave, which mirrors the sky.
  float light = -dot(slope, to_sun.xz) + tilt;
  vec3 colour = mix(trough_colour, crest_colour, saturate(0.12 + height * 0.95 + light * 0.55));
  float grazing = saturate(1.0 + view.y + tilt * 0.55);
  colour = mix(colour, mirror_colour, grazing * grazing * grazing * 0.8);

  vec2 uv = chart_uv(at);
  float seen = texture(sight, uv).r;
  float pixel_m = depth_m / focal_px;
#ifdef COASTAL
  vec4 charted = texture(chart, uv + slope * per_extent_m * 1.5);
  colour = over_seabed(colour, charted, chop.a, light);
#endif

  // Glints keep to a path ahead of the camera and to its left, whichever way it faces.
  float path = ramp(0.9, 1.0, dot(view, ahead) + 0.3 * (view.x * ahead.z - view.z * ahead.x));
  float glint = ramp(0.36, 0.5, tilt + 0.12 * path + 0.2 * (chop.a - 0.7));
  float whitecap = ramp(0.93, 1.03, height + 0.45 * chop.a);
  colour = mix(colour, foam_colour, max(glint * flash * seen, whitecap) * 0.75);
#ifdef COASTAL
  colour = with_shore(colour, charted, chop.a, swell.b, pixel_m);
#endif
  pixel = vec4(through_air(through_fog(colour, seen), depth_m), 1);
}
#endif
