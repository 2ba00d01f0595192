// The plane under a boat: its shadow, the foam at its waterline, its bow wave, and rings that spread from it.

VARYING vec2 at;
VARYING vec4 place;        // Metres ahead and to starboard, how much of the boat is afloat, and its pace.
flat VARYING vec4 hull;    // Half its length and beam, one over the ripples' reach, and whether it has a bow.
// How far its shadow falls ahead and to starboard, the phase of its rings, and the water's darkness.
flat VARYING vec4 shadow;

#ifdef VERTEX
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 place_in;
layout(location = 2) in vec4 hull_in;
layout(location = 3) in vec4 shadow_in;

void main() {
  at = position * (1.0 / 150.0) + time_s * 0.004;
  place = place_in;
  hull = hull_in;
  gl_Position = to_clip * vec4(position.x, 0, position.y, 1);
  float darkness = mix(0.42, 0.85, ramp(0.8, 2.0, gl_Position.w / focal_px));
  shadow = vec4(shadow_in.xy, fract(shadow_in.z - time_s * 0.45), darkness);
}
#else

const vec3 shadow_colour = vec3(0.0, 0.1, 0.26);

float off_hull_m(vec2 point) {
  float along = point.x / hull.x;
  float bow = saturate(along * 1.15 - 0.1) * hull.w;
  float radius_m = hull.y * (1.0 - 0.92 * bow * bow);
  return length(vec2(max(abs(point.x) - hull.x + radius_m, 0.0), point.y)) - radius_m;
}

void main() {
  float lace = texture(waves, at).a;
  float off_m = off_hull_m(place.xy);
  float out_share = off_m * hull.z;
  float pace = place.w;

  float phase = fract(out_share * 2.2 + shadow.z + lace * 0.14);
  float rings = ramp(0.55, 0.88, phase) * ramp(1.0, 0.88, phase) * ramp(1.0, 0.1, out_share);
  rings *= 0.5 - 0.28 * pace;

  float astern_m = hull.x + 1.5 - place.x;
  float crest_m = pace * min(astern_m * 0.5, 1.6 + astern_m * 0.05);
  float bow_wave = ramp(crest_m + 2.0, crest_m - 0.5, off_m) * pace * ramp(hull.x * 2.6, 0.0, astern_m);
  float stir = max(ramp(mix(6.0, 3.0, hull.w), 0.4, off_m) * 0.85, bow_wave) * ramp(-3.5, -1.5, off_m);
  float foam = max(ramp(0.75, 1.2, stir + lace * 0.8) * saturate(stir * 3.0) * 0.92, rings);

  float off_shadow_m = min(off_hull_m(place.xy - shadow.xy), off_hull_m(place.xy - 0.5 * shadow.xy));
  float shade = 0.5 * ramp(1.5, -1.5, off_shadow_m);
  // The water darkens all round a hull, so that a ship of any colour stands out from the sea.
  vec4 water = vec4(shadow_colour, 1) * max(shade, shadow.w * hull.w * ramp(0.75, 0.0, out_share));
  pixel = mix(water, vec4(foam_colour * (1.0 - 0.5 * shade), 1), foam) * place.z;
}
#endif
